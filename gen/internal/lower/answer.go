package lower

import (
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/words"
)

// answer is the little that a tool needs to know of its responses. Their
// schemas are most of a spec, so they are only glanced at.
type answer struct {
	// schema is that of the first JSON success, and fields its top levels.
	schema *tree.Node
	fields []answerField

	mayBeJSON, hasLink bool
}

type answerField struct {
	path, name, kind, format string
	depth                    int
	required                 bool
}

// readAnswers sets what a tool accepts, and whether it can fail under status 200.
func (l *lowering) readAnswers(tool *Tool) answer {
	var a answer
	var jsonTypes, others []string
	for _, response := range l.Document.Successes(tool.Operation) {
		for _, header := range response.Node.Get("headers").Members() {
			a.hasLink = a.hasLink || strings.EqualFold(header.Key, "link")
		}
		for _, media := range response.Content {
			mediaType := strings.TrimSpace(media.Type)
			if !isMediaType(mediaType) {
				continue
			}
			if !isJSON(mediaType) {
				others = append(others, mediaType)
			} else {
				jsonTypes = append(jsonTypes, mediaType)
			}
			if a.schema == nil && (isJSON(mediaType) || mediaType == "*/*") {
				a.schema = media.Schema
			}
		}
	}
	a.mayBeJSON = jsonTypes != nil || others == nil || slices.Contains(others, "*/*")
	switch {
	case slices.ContainsFunc(jsonTypes, func(t string) bool { return essence(t) == jsonType }):
	case jsonTypes != nil:
		tool.Accept = jsonTypes[0]
	case a.mayBeJSON:
		tool.Accept = jsonType + ", */*;q=0.8"
	default:
		slices.Sort(others)
		tool.Accept = strings.Join(slices.Compact(others), ", ")
	}
	root := l.Document.Peek(a.schema)
	if _, known := l.answers[root]; !known {
		g := glance{document: l.Document, steps: 2000}
		g.object(root, "", 0, 0)
		l.answers[root] = g.fields
	}
	a.fields = l.answers[root]
	tool.OKField = slices.ContainsFunc(a.fields, func(f answerField) bool { return f.path == "ok" && f.kind == "boolean" && f.required })
	return a
}

// glance lists the fields near the top of a response, within a budget of steps.
type glance struct {
	document *spec.Document
	fields   []answerField
	steps    int
}

// pagingHolders are the objects in which APIs keep cursors and links.
var pagingHolders = words.Set("meta metadata responsemetadata paging pagination pageinfo page pages links cursors resultinfo next")

func (g *glance) object(n *tree.Node, prefix string, depth, nesting int) {
	if n == nil || nesting > 8 {
		return
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, part := range n.Get(keyword).Items() {
			if g.steps--; g.steps > 0 {
				g.object(g.document.Peek(part), prefix, depth, nesting+1)
			}
		}
	}
	required := n.Get("required").Strings()
	for _, property := range n.Get("properties").Members() {
		if g.steps--; g.steps < 0 {
			return
		}
		target := g.document.Peek(property)
		field := answerField{prefix + property.Key, words.Fold(property.Key), g.kind(target, 0), target.Get("format").String(), depth, slices.Contains(required, property.Key)}
		if g.fields = append(g.fields, field); depth < 2 && pagingHolders[field.name] {
			g.object(target, field.path+".", depth+1, 0)
		}
	}
}

// kind is the first type other than null that a schema names.
func (g *glance) kind(n *tree.Node, nesting int) string {
	for _, name := range n.Get("type").Strings() {
		if name != "null" {
			return name
		}
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, part := range n.Get(keyword).Items() {
			if g.steps--; nesting < 4 && g.steps > 0 {
				if kind := g.kind(g.document.Peek(part), nesting+1); kind != "" {
					return kind
				}
			}
		}
	}
	return ""
}
