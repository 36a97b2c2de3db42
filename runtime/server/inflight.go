package server

import (
	"context"
	"slices"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/nw/nw/runtime/auth"
)

// inflight lets a cancellation find its call. Calls are keyed by caller, so
// that nobody can cancel another's.
type inflight struct {
	mu    sync.Mutex
	calls map[inflightKey][]*context.CancelFunc
}

type inflightKey struct {
	caller auth.Identity
	id     string
}

func keyOf(caller *auth.Caller, id []byte) inflightKey {
	return inflightKey{caller.Identity(), string(id)}
}

// track returns a call's context, and a function to call when it has ended.
func (f *inflight) track(ctx context.Context, x *exchange) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	key := keyOf(x.caller, x.id)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.calls == nil {
		f.calls = map[inflightKey][]*context.CancelFunc{}
	}
	f.calls[key] = append(f.calls[key], &cancel)
	return ctx, func() {
		cancel()
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.calls[key] = slices.DeleteFunc(f.calls[key], func(c *context.CancelFunc) bool { return c == &cancel }); len(f.calls[key]) == 0 {
			delete(f.calls, key)
		}
	}
}

// cancel stops the call that a notification names. When clients that share a
// credential have several with that id, there is no telling which, so none stops.
func (f *inflight) cancel(x *exchange) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if calls := f.calls[keyOf(x.caller, x.cancels)]; len(calls) == 1 {
		(*calls[0])()
	}
}

// isCancellation reports whether the message is for inflight rather than for
// mcp-go, which without sessions would cancel any caller's request with the id.
func (m *message) isCancellation() bool {
	return m.id == nil && m.method == mcp.MethodNotificationCancelled
}
