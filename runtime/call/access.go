package call

import (
	"iter"

	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

// Visible yields the tools that a caller may see, by name.
func (p *Pipeline) Visible(caller *auth.Caller) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for i := range p.entries {
			if entry := &p.entries[i]; p.Access(caller, entry) == Allowed && !yield(entry) {
				return
			}
		}
	}
}

// Verdict is whether a caller may use a tool.
type Verdict int

// The verdicts. A caller who lacks the scope does not learn of a block.
const (
	Allowed Verdict = iota
	MissingScope
	Blocked
)

// Access is the one decision behind listing, searching and calling.
func (p *Pipeline) Access(caller *auth.Caller, entry *Entry) Verdict {
	switch {
	case !p.options.Policy.Allows(caller, entry.Connector.ID, entry.Action(), entry.Kind):
		return MissingScope
	case entry.Blocked:
		return Blocked
	default:
		return Allowed
	}
}

// Unknown is the error for a name that is no tool of the caller's.
func (p *Pipeline) Unknown(caller *auth.Caller, name string) *connector.Error {
	names := func(yield func(string) bool) {
		for entry := range p.Visible(caller) {
			if !yield(entry.Name) {
				return
			}
		}
	}
	return connector.Business.Errorf(CodeUnknownTool, "there is no tool %q%s", words.Clip(name, 80), words.Suggest(name, names))
}
