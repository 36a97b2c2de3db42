package call

import (
	"context"
	"sync/atomic"

	"github.com/nw/nw/runtime/connector"
)

// MaxWaiting is how many calls may queue for a slot before more are refused.
const MaxWaiting = 1024

// slots bounds the calls that run at once.
type slots struct {
	taken   chan struct{}
	waiting atomic.Int64
}

func newSlots(count int) *slots { return &slots{taken: make(chan struct{}, count)} }

func (s *slots) acquire(ctx context.Context) error {
	select {
	case s.taken <- struct{}{}:
		return nil
	default:
	}
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > MaxWaiting {
		return connector.Retryable.Errorf("RATE_LIMIT_EXCEEDED", "too many calls are waiting for a slot (NW_MAX_CONCURRENT_CALLS); nothing was sent")
	}
	select {
	case s.taken <- struct{}{}:
		return nil
	case <-ctx.Done():
		return connector.Retryable.Errorf("CANCELLED", "the call was cancelled while it waited; nothing was sent")
	}
}

func (s *slots) release() { <-s.taken }
