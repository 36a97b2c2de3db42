package connector

import (
	"fmt"
	"strings"
)

// Header is a fixed request header.
type Header struct{ Name, Value string }

// Check says why a header cannot be fixed for every request.
func (h Header) Check() error {
	switch name := strings.ToLower(h.Name); {
	case !IsToken(name):
		return fmt.Errorf("%q cannot be the name of a header", h.Name)
	case name == "authorization" || name == "proxy-authorization" || name == "cookie":
		return fmt.Errorf("the header %s carries a credential, so set it with auth or --auth", h.Name)
	case IsTransportHeader(name):
		return fmt.Errorf("the header %s is set by nw itself", h.Name)
	case strings.ContainsFunc(h.Value, func(r rune) bool { return r < ' ' && r != '\t' }):
		return fmt.Errorf("the value of the header %s holds a control character", h.Name)
	}
	return nil
}

// IsToken reports whether text can be a method's or a header's name.
func IsToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) })
}

// IsTransportHeader reports whether a header, in lower case, follows from the
// request itself.
func IsTransportHeader(name string) bool {
	switch name {
	case "host", "content-type", "content-length", "transfer-encoding", "connection", "accept-encoding", "upgrade", "te", "trailer", "keep-alive":
		return true
	}
	return false
}
