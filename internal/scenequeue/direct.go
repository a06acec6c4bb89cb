package scenequeue

import "context"

// Direct is the Sink of single-thread mode: it has one list and no swap, and calls the consumer on the spot.
type Direct struct {
	consumer Consumer
	list     Frame
	err      error
}

// NewDirect returns a sink that leads straight to c.
func NewDirect(c Consumer) *Direct { return &Direct{consumer: c} }

func (d *Direct) Inactive() *Frame { return &d.list }

func (d *Direct) Upload(u Upload) {
	if d.err == nil {
		d.err = d.consumer.Upload(u)
	}
}

func (d *Direct) Free(id ID) {
	if d.err == nil {
		d.consumer.Free(id)
	}
}

func (d *Direct) Submit(context.Context) error {
	if d.err == nil {
		d.err = d.consumer.Draw(&d.list)
	}
	d.list.Reset()
	return d.err
}

func (d *Direct) Call(f func() error) error {
	if d.err != nil {
		return d.err
	}
	return f()
}

func (d *Direct) Close() error { return d.err }
