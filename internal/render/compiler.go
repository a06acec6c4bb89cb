package render

import (
	"sync"
	"sync/atomic"

	"github.com/kodiak3d/kodiak/internal/gpu"
)

// compiler makes pipelines ahead of need, in order, on a goroutine that exists while there are some to make.
// A frame then waits only for those that it draws with. Its methods belong to the render thread.
type compiler struct {
	orders  map[pipelineKey]order // placed, and not collected yet
	running sync.WaitGroup
	stopped atomic.Bool

	mu    sync.Mutex
	queue []order // the first is being made
}

// order makes one pipeline. Whoever calls it first does the work, and others wait for that.
type order func() (gpu.Pipeline, error)

func (c *compiler) place(key pipelineKey, create order) {
	if c.orders == nil {
		c.orders = map[pipelineKey]order{}
	}
	c.orders[key] = sync.OnceValues(func() (gpu.Pipeline, error) {
		if c.stopped.Load() {
			return nil, nil
		}
		return create()
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.queue = append(c.queue, c.orders[key]); len(c.queue) == 1 {
		first := c.queue[0]
		c.running.Go(func() { c.work(first) })
	}
}

func (c *compiler) work(next order) {
	for next != nil {
		_, _ = next() // the result stays in the order
		c.mu.Lock()
		if c.queue, next = c.queue[1:], nil; len(c.queue) > 0 {
			next = c.queue[0]
		}
		c.mu.Unlock()
	}
}

// collect takes the order for a key out of the compiler's hands, or returns nil.
func (c *compiler) collect(key pipelineKey) order {
	o := c.orders[key]
	delete(c.orders, key)
	return o
}

// stop drops the orders that have not begun, and returns the pipelines that were made and never collected.
func (c *compiler) stop() (made []gpu.Pipeline) {
	c.stopped.Store(true)
	c.running.Wait()
	for _, o := range c.orders {
		if p, _ := o(); p != nil {
			made = append(made, p)
		}
	}
	c.orders = nil
	return made
}
