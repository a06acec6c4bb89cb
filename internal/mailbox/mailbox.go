// Package mailbox is the queue through which every subsystem gets its work.
package mailbox

import (
	"context"
	"errors"
	"sync"
)

// ErrClosed is what a receiver gets from a mailbox that is closed and empty.
var ErrClosed = errors.New("mailbox closed")

// Mailbox is a first-in, first-out queue with no limit, for any number of senders and receivers. Sending never
// blocks, and once the queue has grown to its working size nothing allocates.
type Mailbox[T any] struct {
	mu     sync.Mutex
	queue  []T
	head   int
	closed bool
	wake   chan struct{} // holds a token while there may be something to find
}

// New returns an empty mailbox.
func New[T any]() *Mailbox[T] { return &Mailbox[T]{wake: make(chan struct{}, 1)} }

// Send adds a message and wakes a receiver. It reports false, and drops the message, if the mailbox is closed.
func (m *Mailbox[T]) Send(message T) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return false
	}
	if len(m.queue) == cap(m.queue) && m.head > len(m.queue)/2 {
		n := copy(m.queue, m.queue[m.head:])
		clear(m.queue[n:])
		m.queue, m.head = m.queue[:n], 0
	}
	m.queue = append(m.queue, message)
	m.signal()
	return true
}

// Receive returns the oldest message, sleeping until there is one. It fails with the context's error, or with
// [ErrClosed] once the messages sent before Close have been taken.
func (m *Mailbox[T]) Receive(ctx context.Context) (T, error) {
	var none T
	for ctx.Err() == nil {
		if message, ok, err := m.take(); ok || err != nil {
			return message, err
		}
		select {
		case <-m.wake:
		case <-ctx.Done():
		}
	}
	m.signal() // the token that this receiver may have taken belongs to another
	return none, ctx.Err()
}

func (m *Mailbox[T]) take() (message T, ok bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.head < len(m.queue) {
		message, m.queue[m.head] = m.queue[m.head], message
		m.head++
		ok = true
	} else if m.closed {
		err = ErrClosed
	}
	if m.head < len(m.queue) || m.closed {
		m.signal()
	}
	return message, ok, err
}

// Drain appends all waiting messages to dst, oldest first, without waiting for any.
func (m *Mailbox[T]) Drain(dst []T) []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	dst = append(dst, m.queue[m.head:]...)
	clear(m.queue)
	m.queue, m.head = m.queue[:0], 0
	return dst
}

// Close refuses further messages and wakes every receiver. It may be called more than once.
func (m *Mailbox[T]) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
	m.signal()
}

func (m *Mailbox[T]) signal() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}
