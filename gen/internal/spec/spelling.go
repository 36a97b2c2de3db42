package spec

import (
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/words"
)

// The keys of the objects in which one that is overlooked would change the request.
var (
	operationKeys = strings.Fields(`operationId summary description tags parameters requestBody responses security servers
		deprecated externalDocs callbacks consumes produces schemes`)
	parameterKeys = strings.Fields(`name in description required schema type format example examples content style explode
		allowReserved collectionFormat deprecated items enum default`)
	bodyKeys = strings.Fields("content required description schema")
)

// respell mends keys that differ from a known one only in case or punctuation,
// and warns of those that merely resemble one.
func (d *Document) respell(n *tree.Node, known []string) {
	for _, member := range n.Members() {
		if slices.Contains(known, member.Key) || strings.HasPrefix(member.Key, "x-") {
			continue
		}
		switch meant := words.Nearest(member.Key, slices.Values(known)); {
		case meant == "" || n.Get(meant) != nil:
		case words.Fold(meant) == words.Fold(member.Key):
			d.diags.Warnf("key-case", member.Pos, "%s is read as %s", member.Key, meant)
			member.Key = meant
		case len(member.Key) >= len(meant)-1 && len(member.Key) <= len(meant)+1:
			d.diags.Warnf("key-unknown", member.Pos, "the key %s is unknown; ignored", member.Key).WithFix("did you mean %s?", meant)
		}
	}
}
