package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
)

const (
	// endMark closes every answer, and outlasts trimming.
	endMark = "end-of-items"
	// lastItem does not, so a reply which has it is whole.
	lastItem = "last-item"
)

// api is the upstream of items.json.
type api struct {
	*httptest.Server
	requests atomic.Int64
	bodies   sync.Map // by size
}

func newAPI() *api {
	a := &api{}
	mux := http.NewServeMux()
	answer := func(w http.ResponseWriter, body []byte) {
		a.requests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	}
	mux.HandleFunc("GET /items/{size}", func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.PathValue("size"))
		page, _ := strconv.Atoi(r.URL.Query().Get("page"))
		key := [2]int{size, page}
		body, known := a.bodies.Load(key)
		if !known {
			body = items(size, page)
			a.bodies.Store(key, body)
		}
		if r.URL.Query().Get("note") == "chunked" {
			w.Header().Set("Content-Type", "application/json")
			_ = http.NewResponseController(w).Flush()
		}
		answer(w, body.([]byte))
	})
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		n, _ := io.Copy(io.Discard, r.Body)
		answer(w, fmt.Appendf(nil, `{"bytes":%d,"last":%q}`, n, endMark))
	})
	a.Server = httptest.NewServer(mux)
	return a
}

// items is JSON of about this size, shaped as APIs commonly answer. Pages have
// equally many items, since nw takes a shorter one for the last.
func items(size, page int) []byte {
	body := []byte(`{"items":[`)
	for i := 0; len(body) < size-200; i++ {
		body = fmt.Appendf(body, `{"id":%d,"name":"Item number %d","price":%d.25,"active":true,"tags":["red","large"],`+
			`"owner":{"login":"user%d","url":"https://example.com/users/%d"},"note":"A line of plain text about the item."},`, 1000+100*page+i, i, i%90, i%7, i%7)
	}
	return fmt.Appendf(body, `{"id":0,"name":%q}],"last":%q}`, lastItem, endMark)
}
