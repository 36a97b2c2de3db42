package call

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"net/http"
	"strings"
)

// Trace is a caller's W3C trace context.
type Trace struct{ Parent, State string }

// id returns the trace id, or "" if the context is malformed.
func (t Trace) id() string {
	if len(t.Parent) != 55 {
		return ""
	}
	parts := strings.Split(t.Parent, "-")
	if len(parts) != 4 || parts[0] == "ff" || strings.Trim(t.Parent, "0123456789abcdef-") != "" {
		return ""
	}
	for i, length := range []int{2, 32, 16, 2} {
		if len(parts[i]) != length || (length > 2 && strings.Trim(parts[i], "0") == "") {
			return ""
		}
	}
	return parts[1]
}

// passOn adds a well-formed context to a request. nw records no span of its own.
func (t Trace) passOn(header http.Header) {
	if t.id() == "" {
		return
	}
	header.Set("Traceparent", t.Parent)
	if t.State != "" && len(t.State) <= 512 && !strings.ContainsFunc(t.State, func(r rune) bool { return r < ' ' || r > '~' }) {
		header.Set("Tracestate", t.State)
	}
}

// newID has the form of a trace id. It is a label, not a secret.
func newID() string {
	var id [16]byte
	binary.LittleEndian.PutUint64(id[:], rand.Uint64())
	binary.LittleEndian.PutUint64(id[8:], rand.Uint64())
	return hex.EncodeToString(id[:])
}
