package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

// Place is where an argument goes, as a scope says it: all of a body is one place.
func Place(arg connector.Arg) connector.Location {
	if arg.In == connector.InField {
		return connector.InBody
	}
	return arg.In
}

// keepListed applies a tool's list of arguments, and hides the others.
func (l *lowering) keepListed(tool *Tool, arguments []*argument) {
	listed := map[*argument]bool{}
	for _, override := range tool.override.Arguments {
		if a := l.findListed(tool, arguments, override); listed[a] {
			l.diags.Errorf(override.Node.Pos, "%s is listed twice", override.Node.Key)
		} else if a != nil {
			listed[a] = true
			l.overrideArgument(a, override, true)
		}
	}
	sendsBody := tool.Body != nil && (!tool.Body.Optional || slices.ContainsFunc(arguments, func(a *argument) bool { return listed[a] && Place(a.Arg) == connector.InBody }))
	for _, a := range arguments {
		switch place := Place(a.Arg); {
		case listed[a]:
		case !a.Required, place == connector.InBody && !sendsBody:
			a.hidden = true
		case place != connector.InHeader && place != connector.InCookie: // a scope cannot list those, so they stay
			l.diags.Errorf(tool.override.Node.Pos, "%s needs %s in the %s, which is not among its parameters", tool.Operation, cmp.Or(a.Wire, a.Name), place)
		}
	}
}

func (l *lowering) findListed(tool *Tool, arguments []*argument, override *project.Argument) *argument {
	key := override.Node.Key
	var elsewhere *argument
	var names []string
	for _, a := range arguments {
		if names = append(names, cmp.Or(a.Wire, a.Name)); a.Wire != key && a.Name != key {
			continue
		}
		if Place(a.Arg) == override.In {
			return a
		}
		elsewhere = a
	}
	switch {
	case elsewhere != nil:
		l.diags.Errorf(override.Node.Pos, "%s takes %s in the %s, not the %s", tool.Operation, key, Place(elsewhere.Arg), override.In)
	case slices.Contains(tool.Credentials, key):
		l.diags.Warnf("listed-credential", override.Node.Pos, "%s carries the credential, so it is no argument", key)
	case override.In == connector.InBody && slices.ContainsFunc(arguments, func(a *argument) bool { return a.In == connector.InBody }):
		l.diags.Errorf(override.Node.Pos, "%s takes its body as one argument, so %s cannot be listed by itself", tool.Operation, key).
			WithFix("list one parameter named body, which lets callers send any field")
	default:
		l.diags.Errorf(override.Node.Pos, "%s has no parameter %s%s", tool.Operation, key, words.Suggest(key, slices.Values(names))).
			WithFix("it has: %s", cmp.Or(words.Clip(strings.Join(names, ", "), 300), "none"))
	}
	return elsewhere
}
