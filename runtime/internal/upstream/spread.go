package upstream

import (
	"net/url"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/args"
	"github.com/nw/nw/runtime/internal/value"
)

// checkSpread keeps the members of an exploded object from standing in for a
// value that the server or the path fixes, or that is hidden.
func checkSpread(tool *connector.Tool, values []value.Value) error {
	for i := range tool.Args {
		spread, v := &tool.Args[i], values[i]
		isJSONField := spread.In == connector.InField && spread.Style == ""
		if v.Kind != value.Object || spread.Fixed != "" || spread.MediaType != "" || isJSONField {
			continue
		}
		fixed := fixedNames(tool, spread.In)
		if fixed == nil {
			continue
		}
		for _, p := range pairs(spread, v, verbatim) {
			if root, _, _ := strings.Cut(p.name, "["); slices.Contains(fixed, p.name) || slices.Contains(fixed, root) {
				return args.Faultf("%s cannot set %s, which this server controls", spread.Name, p.name)
			}
		}
	}
	return nil
}

// fixedNames are those that a caller cannot set among the pairs of a location.
func fixedNames(tool *connector.Tool, in connector.Location) (names []string) {
	if in != connector.InQuery && in != connector.InCookie && in != connector.InField {
		return nil
	}
	if _, query, has := strings.Cut(tool.Path, "?"); has && in == connector.InQuery {
		fixed, _ := url.ParseQuery(query) // what it cannot read, an API cannot either
		for name := range fixed {
			names = append(names, name)
		}
	}
	for i := range tool.Args {
		if arg := &tool.Args[i]; arg.In == in && arg.Fixed != "" {
			names = append(names, arg.WireName())
		}
	}
	for i := range tool.Hidden {
		if tool.Hidden[i].In == in {
			names = append(names, tool.Hidden[i].Name)
		}
	}
	return names
}
