// Package auth says who is calling and which tools they may use.
package auth

import (
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
)

// Caller is whoever authenticated.
type Caller struct {
	Principal string
	Scopes    []string
}

// Local is the caller on stdio: whoever started the process may use every tool.
func Local() *Caller { return &Caller{Principal: "local", Scopes: []string{"*"}} }

// Policy decides which scopes a tool needs. The zero value denies by default.
type Policy struct {
	// AllowByDefault opens tools to callers without a scope.
	AllowByDefault bool
}

// Scope is the narrowest scope that opens a tool.
func Scope(connectorID, action string) string { return "mcp:" + connectorID + "." + action }

// Allows reports whether the caller's scopes cover a tool.
func (p Policy) Allows(caller *Caller, connectorID, action string, kind connector.Kind) bool {
	return p.AllowByDefault || slices.ContainsFunc(caller.Scopes, func(scope string) bool {
		switch scope {
		case "*", "mcp:invoke":
			return true
		case "mcp:read":
			return kind == connector.Read
		}
		rest, ok := strings.CutPrefix(scope, "mcp:")
		id, granted, _ := strings.Cut(rest, ".")
		return ok && id == connectorID && (granted == "*" || granted == action)
	})
}
