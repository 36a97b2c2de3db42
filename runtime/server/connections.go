package server

import (
	linked "container/list"
	"net"
	"net/http"
	"sync"
)

// maxWaitingConnections is how many may be open without a request to answer.
const maxWaitingConnections = 1024

// waitingRoom bounds the memory that slow and idle connections take. It closes
// the one that has waited longest, where a plain cap would let a flood keep
// everyone else out.
type waitingRoom struct {
	mu     sync.Mutex
	queue  linked.List // of net.Conn, the longest waiting first
	places map[net.Conn]*linked.Element
}

func newWaitingRoom() *waitingRoom { return &waitingRoom{places: map[net.Conn]*linked.Element{}} }

func (r *waitingRoom) track(conn net.Conn, state http.ConnState) {
	r.mu.Lock()
	if place := r.places[conn]; place != nil {
		r.queue.Remove(place)
		delete(r.places, conn)
	}
	if state == http.StateNew || state == http.StateIdle {
		r.places[conn] = r.queue.PushBack(conn)
	}
	var oldest net.Conn
	if r.queue.Len() > maxWaitingConnections {
		oldest = r.queue.Remove(r.queue.Front()).(net.Conn)
		delete(r.places, oldest)
	}
	r.mu.Unlock()
	if oldest != nil {
		_ = oldest.Close()
	}
}
