package integration_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// api is a loopback API that records requests, and echoes their credentials.
type api struct {
	*httptest.Server
	mu   sync.Mutex
	seen []*http.Request
}

// newAPI takes a function that gives each request its status, or nil for 200.
func newAPI(t testing.TB, status func(*http.Request) int) *api {
	a := unstartedAPI(t, status)
	a.Start()
	return a
}

func unstartedAPI(t testing.TB, status func(*http.Request) int) *api {
	a := &api{}
	a.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		a.seen = append(a.seen, r)
		a.mu.Unlock()
		code := http.StatusOK
		if status != nil {
			code = status(r)
		}
		echo(w, r, code)
	}))
	t.Cleanup(a.Close)
	return a
}

func echo(w http.ResponseWriter, r *http.Request, status int) {
	writeJSON(w, status, map[string]string{"authorization": r.Header.Get("Authorization"), "cookie": r.Header.Get("Cookie"), "query": r.URL.RawQuery})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// take returns the requests that came since it was last called.
func (a *api) take() []*http.Request {
	a.mu.Lock()
	defer a.mu.Unlock()
	seen := a.seen
	a.seen = nil
	return seen
}

// sent takes the requests, and returns one header of each.
func (a *api) sent(header string) (texts []string) {
	for _, r := range a.take() {
		texts = append(texts, r.Header.Get(header))
	}
	return texts
}

// holder makes requests wait until the test lets them go.
type holder struct {
	arrived chan struct{}
	release func()
	open    chan struct{}
	ended   <-chan struct{}
}

func newHolder(t testing.TB) *holder {
	h := &holder{arrived: make(chan struct{}, 4096), open: make(chan struct{}), ended: t.Context().Done()}
	h.release = sync.OnceFunc(func() { close(h.open) })
	return h
}

func (h *holder) hold(r *http.Request) int {
	h.arrived <- struct{}{}
	select {
	case <-h.open:
	case <-h.ended:
	case <-r.Context().Done():
	}
	return http.StatusOK
}
