package auth

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
)

// Policy decides which scopes a tool needs. The zero value denies by default.
type Policy struct {
	// AllowByDefault opens the tools that Scopes does not name to every caller.
	AllowByDefault bool
	// Scopes gives tools, by name, a scope of the operator's choice, which opens
	// them beside nw's own scopes.
	Scopes map[string]string
}

// Scope is the narrowest scope that opens a tool.
func (p Policy) Scope(c *connector.Connector, tool *connector.Tool) string {
	return cmp.Or(p.Scopes[tool.Name], "mcp:"+c.ID+"."+c.Action(tool))
}

// Allows reports whether the caller's scopes cover a tool.
func (p Policy) Allows(caller *Caller, c *connector.Connector, tool *connector.Tool) bool {
	own, named := p.Scopes[tool.Name]
	return (p.AllowByDefault && !named) || slices.ContainsFunc(caller.Scopes, func(scope string) bool {
		switch {
		case scope == "*", scope == "mcp:invoke", named && scope == own:
			return true
		case scope == "mcp:read":
			return tool.Kind == connector.Read
		}
		rest, ok := strings.CutPrefix(scope, "mcp:")
		id, action, _ := strings.Cut(rest, ".")
		return ok && id == c.ID && (action == "*" || action == c.Action(tool))
	})
}
