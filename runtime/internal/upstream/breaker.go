package upstream

import (
	"sync"
	"time"
)

// breaker spares a failing API, and its callers the wait. Each account has one,
// so one tenant's broken address stops nobody else.
type breaker struct {
	mu       sync.Mutex
	failures int
	// reopens is when the next call may try.
	reopens time.Time
}

// admit returns how long calls are still refused. After a pause it lets one
// through, whose outcome decides for the rest.
func (b *breaker) admit(options Options) (wait time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if options.BreakerFailures == 0 || b.failures < options.BreakerFailures {
		return 0
	}
	if wait = time.Until(b.reopens); wait <= 0 {
		b.reopens = time.Now().Add(options.BreakerPause)
	}
	return wait
}

func (b *breaker) observe(options Options, healthy bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if healthy {
		b.failures = 0
	} else if b.failures++; b.failures == options.BreakerFailures {
		b.reopens = time.Now().Add(options.BreakerPause)
	}
}
