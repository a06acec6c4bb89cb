package scenequeue

import (
	"context"
	"errors"

	"github.com/kodiak3d/kodiak/internal/mailbox"
)

// Consumer is the renderer. An error from it is final.
type Consumer interface {
	Upload(Upload) error
	Free(ID)
	Draw(*Frame) error
	// Flush follows uploads and frees that no frame has followed.
	Flush() error
}

// Sink is the game thread's end of the way to a Consumer.
type Sink interface {
	Resources
	// Inactive returns the list to fill, which is empty after each Submit.
	Inactive() *Frame
	// Submit hands the filled list over.
	Submit(context.Context) error
	// Call runs f where the consumer runs, after all that was sent before, and waits for it.
	Call(f func() error) error
	// Close lets the consumer finish what was sent. It returns the consumer's error, if there was one.
	Close() error
}

// Queue is the Sink that leads to a render thread: the game fills one list while the other is drawn.
type Queue struct {
	lists    [2]Frame
	inactive int
	mail     *mailbox.Mailbox[message]
	drawn    chan struct{} // holds a token while the active list is not in use
	stopped  chan struct{} // closed, after err is set, when Serve returns
	err      error
}

// message is one of a frame, a call, an upload, and a resource to free.
type message struct {
	frame  *Frame
	call   func()
	upload Upload
	free   ID
}

// NewQueue returns a queue for which some goroutine must call Serve.
func NewQueue() *Queue {
	q := &Queue{mail: mailbox.New[message](), drawn: make(chan struct{}, 1), stopped: make(chan struct{})}
	q.drawn <- struct{}{}
	return q
}

func (q *Queue) Inactive() *Frame { return &q.lists[q.inactive] }

func (q *Queue) Upload(u Upload) { q.mail.Send(message{upload: u}) }

func (q *Queue) Free(id ID) { q.mail.Send(message{free: id}) }

// Submit waits until the active list has been drawn, and swaps the two.
func (q *Queue) Submit(ctx context.Context) error {
	select {
	case <-q.drawn:
	case <-q.stopped:
		return q.failure()
	case <-ctx.Done():
		q.Inactive().Reset()
		return ctx.Err()
	}
	if !q.mail.Send(message{frame: q.Inactive()}) {
		return q.failure()
	}
	q.inactive ^= 1
	return nil
}

func (q *Queue) Call(f func() error) error {
	result := make(chan error, 1)
	q.mail.Send(message{call: func() { result <- f() }})
	select {
	case err := <-result:
		return err
	case <-q.stopped:
		return q.failure()
	}
}

func (q *Queue) Close() error {
	q.mail.Close()
	<-q.stopped
	return q.err
}

func (q *Queue) failure() error {
	if <-q.stopped; q.err != nil {
		return q.err
	}
	return mailbox.ErrClosed
}

// Serve is the render thread. It sleeps while there is nothing to do, and returns after Close or an error.
func (q *Queue) Serve(c Consumer) {
	defer close(q.stopped)
	defer q.mail.Close()
	var batch []message
	for q.err == nil {
		first, err := q.mail.Receive(context.Background())
		if errors.Is(err, mailbox.ErrClosed) {
			return
		}
		batch = q.mail.Drain(append(batch[:0], first))
		q.err = q.handle(c, batch)
		clear(batch)
	}
}

func (q *Queue) handle(c Consumer, batch []message) (err error) {
	for _, m := range batch {
		switch {
		case m.frame != nil:
			if err = c.Draw(m.frame); err == nil {
				m.frame.Reset()
				q.drawn <- struct{}{}
			}
		case m.call != nil:
			m.call()
		case m.free != 0:
			c.Free(m.free)
		default:
			err = c.Upload(m.upload)
		}
		if err != nil {
			return err
		}
	}
	if batch[len(batch)-1].frame == nil {
		return c.Flush()
	}
	return nil
}
