package schema

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/words"
)

// Limits on what one spec's schemas may expand to. Microsoft Graph needs about
// 15,000 shapes and 200,000 steps.
const (
	MaxShapes = 500_000
	MaxSteps  = 20_000_000
	// maxDepth bounds a chain of schemas that each lead to a new one.
	maxDepth = 10_000
)

// constraints are the keywords that make a node part of a Shape.
var constraints = words.Set(`type enum const format pattern contentMediaType contentEncoding minimum maximum
	exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minProperties
	maxProperties items prefixItems properties required additionalProperties unevaluatedProperties patternProperties
	anyOf oneOf not if propertyNames contains dependentRequired dependentSchemas discriminator`)

// Builder makes the schemas of one spec, each once.
type Builder struct {
	document *spec.Document
	ids      map[*tree.Node]uint32
	schemas  map[*tree.Node]*Schema
	shapes   map[string]*Shape
	anything *Schema
	file     *Schema

	count, steps, depth int
	overflowed          bool
}

// NewBuilder starts on a spec.
func NewBuilder(document *spec.Document) *Builder {
	b := &Builder{document: document, ids: map[*tree.Node]uint32{}, schemas: map[*tree.Node]*Schema{}, shapes: map[string]*Shape{}}
	b.anything = &Schema{Shape: b.newShape()}
	b.shapes[""] = b.anything.Shape
	return b
}

// Overflowed reports whether a limit was passed. The schemas are then incomplete.
func (b *Builder) Overflowed() bool { return b.overflowed }

func (b *Builder) newShape() *Shape {
	b.count++
	return &Shape{id: b.count, Types: Any}
}

// spend reports whether there is room for more work.
func (b *Builder) spend(steps int) bool {
	b.steps += steps
	b.overflowed = b.overflowed || b.steps > MaxSteps || b.count > MaxShapes || b.depth > maxDepth
	return !b.overflowed
}

// Of returns the schema that holds when all the nodes do. With none, it allows anything.
func (b *Builder) Of(nodes ...*tree.Node) *Schema {
	if len(nodes) == 0 || nodes[0] == nil || !b.spend(1) {
		return b.anything
	}
	if s := b.schemas[nodes[0]]; s != nil && len(nodes) == 1 {
		return s
	}
	b.depth++
	defer func() { b.depth-- }()
	s := &Schema{}
	g := gathering{Builder: b, schema: s}
	for _, node := range nodes {
		g.visit(node)
	}
	if len(nodes) == 1 {
		b.schemas[nodes[0]] = s
	}

	// A shape is known by the set of nodes that it merges. Such sets are
	// finite, so recursion through allOf ends.
	ids := make([]uint32, len(g.parts))
	for i, part := range g.parts {
		if b.ids[part] == 0 {
			b.ids[part] = uint32(len(b.ids) + 1)
		}
		ids[i] = b.ids[part]
	}
	slices.Sort(ids)
	key, _ := binary.Append(nil, binary.LittleEndian, ids)
	var known bool
	if s.Shape, known = b.shapes[string(key)]; !known {
		s.Shape = b.newShape()
		b.shapes[string(key)] = s.Shape
	}
	s.name = cmp.Or(s.name, s.RefName)
	if !known {
		g.fill(s.Shape)
	}
	return s
}

// gathering collects the nodes that apply to one value, through refs and allOf.
type gathering struct {
	*Builder
	schema  *Schema
	visited []*tree.Node
	// parts are those that constrain, bases before what extends them.
	parts []*tree.Node
}

func (g *gathering) visit(n *tree.Node) {
	if n == nil || !g.spend(1+len(g.visited)/16) || slices.Contains(g.visited, n) {
		return
	}
	g.visited = append(g.visited, n)
	g.document.Repair(n)
	g.annotate(n)
	if target, name := g.document.Target(n); target != nil {
		g.schema.RefName = cmp.Or(g.schema.RefName, name)
		g.visit(target)
	}
	for _, part := range n.Get("allOf").Items() {
		g.visit(part)
	}
	if n.False() || slices.ContainsFunc(n.Kids, func(keyword *tree.Node) bool { return constraints[keyword.Key] }) {
		g.parts = append(g.parts, n)
	}
}

// annotate lets the outermost node describe, and any node allow null.
func (g *gathering) annotate(n *tree.Node) {
	s := g.schema
	for _, keyword := range n.Kids {
		switch keyword.Key {
		case "title":
			s.Title = cmp.Or(s.Title, keyword.String())
		case "description":
			s.Description = cmp.Or(s.Description, keyword.String())
		case "default":
			s.Default = cmp.Or(s.Default, keyword)
		case "example":
			s.Example = cmp.Or(s.Example, keyword)
		case "examples":
			s.Example = cmp.Or(s.Example, keyword.Child("0"))
		case "xml":
			s.XML = cmp.Or(s.XML, keyword)
		case "nullable", "x-nullable":
			s.Nullable = s.Nullable || keyword.True()
		case "readOnly":
			s.ReadOnly = s.ReadOnly || keyword.True()
		case "writeOnly":
			s.WriteOnly = s.WriteOnly || keyword.True()
		case "deprecated":
			s.Deprecated = s.Deprecated || keyword.True()
		case "type":
			s.Nullable = s.Nullable || keyword.Text == "null" || slices.ContainsFunc(keyword.Kids, func(name *tree.Node) bool { return name.Text == "null" })
		case "enum", "const":
			s.Nullable = s.Nullable || keyword.Is(tree.Null) || (keyword.Key == "enum" && slices.ContainsFunc(keyword.Kids, isNull))
		}
	}
}

func isNull(n *tree.Node) bool { return n.Is(tree.Null) }
