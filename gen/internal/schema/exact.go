package schema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
)

// Exact writes schemas as JSON Schema 2020-12 for requests: oneOf becomes
// anyOf, since real variants overlap, and read-only properties are left out.
// Named objects are written once, as definitions.
type Exact struct {
	builder *Builder
	// forClients adds descriptions, and makes refs point into $defs.
	forClients bool

	names       map[*Shape]string
	definitions map[string]string
	pending     []*Shape
	written     map[*Schema]string
}

// NewExact starts a set of schemas that share definitions.
func NewExact(builder *Builder, forClients bool) *Exact {
	return &Exact{
		builder: builder, forClients: forClients,
		names: map[*Shape]string{}, definitions: map[string]string{}, written: map[*Schema]string{},
	}
}

// Write returns a schema's text, which is empty if it allows anything.
func (e *Exact) Write(s *Schema) string {
	text, known := e.written[s]
	if !known {
		if text = string(e.schema(nil, s)); text == "{}" {
			text = ""
		}
		e.written[s] = text
	}
	return text
}

// Definitions are those that the written schemas refer to, sorted by name.
func (e *Exact) Definitions() []connector.Definition {
	for len(e.pending) > 0 {
		shape := e.pending[0]
		e.pending = e.pending[1:]
		w := newObject(nil)
		e.keywords(w, shape, false)
		e.definitions[e.names[shape]] = string(w.close())
	}
	var list []connector.Definition
	for _, name := range slices.Sorted(maps.Keys(e.definitions)) {
		list = append(list, connector.Definition{Name: name, Schema: e.definitions[name]})
	}
	return list
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_.]+|^\.+`)

func (e *Exact) ref(shape *Shape) string {
	name := e.names[shape]
	if name == "" {
		base := notInName.ReplaceAllString(shape.name, "_")
		name = base
		for n := 2; ; n++ {
			if _, taken := e.definitions[name]; !taken {
				break
			}
			name = base + "_" + strconv.Itoa(n)
		}
		e.names[shape], e.definitions[name], e.pending = name, "", append(e.pending, shape)
	}
	if e.forClients {
		return "#/$defs/" + name
	}
	return name
}

// isShared reports whether a shape is worth a definition, or needs one to recurse.
func isShared(s *Shape) bool {
	return s.name != "" && (s.Properties != nil || s.Items != nil || s.Prefix != nil || s.Additional != nil ||
		s.PatternProperties != nil || s.Unions != nil || s.rules != nil || len(s.Enum) > 8)
}

func (e *Exact) schema(out []byte, s *Schema) []byte {
	if !e.builder.spend(1) {
		return append(out, "{}"...)
	}
	w := newObject(out)
	switch {
	case !isShared(s.Shape) && s.rules == nil && s.Unions == nil:
		e.keywords(w, s.Shape, s.Nullable)
	case s.Nullable: // it beats whatever else the schema says
		w.key("anyOf")
		w.out = append(e.schema(append(w.out, '['), &Schema{Shape: s.Shape}), `,{"type":"null"}]`...)
	case isShared(s.Shape):
		w.text("$ref", e.ref(s.Shape))
	default:
		e.keywords(w, s.Shape, false)
	}
	if e.forClients && s.Description != "" {
		w.text("description", Clean(s.Description, maxDescription))
	}
	return w.close()
}

func (e *Exact) keywords(w *object, s *Shape, nullable bool) {
	view := e.builder.View(&Schema{Shape: s})
	if s.Types == 0 && !nullable {
		w.raw("not", "{}")
	} else if s.Types != Any && !view.conflict {
		writeTypes(w, s.Types, nullable || view.Nullable)
	}
	if s.Enum != nil {
		values := tree.NewArray(slices.Clone(s.Enum)...)
		if nullable {
			values.Kids = append(values.Kids, &tree.Node{})
		}
		w.raw("enum", values.JSON())
	}
	if s.Format != "" && e.forClients {
		w.text("format", s.Format)
	}
	for _, limit := range s.Limits {
		w.raw(limit.Key, limit.JSON())
	}
	e.children(w, s)

	// An object has one place for each keyword, so further uses go under allOf.
	var clauses []func(*object)
	for _, pattern := range s.Patterns {
		clauses = append(clauses, func(w *object) { w.text("pattern", pattern) })
	}
	for i, branches := range s.Unions {
		if !slices.Contains(view.void, i) {
			clauses = append(clauses, func(w *object) { e.list(w, "anyOf", branches) })
		}
	}
	for _, r := range s.rules {
		clauses = append(clauses, func(w *object) { e.rule(w, r) })
	}
	if len(clauses) == 1 {
		clauses[0](w)
	} else if len(clauses) > 1 {
		w.list("allOf", len(clauses), func(out []byte, i int) []byte {
			clause := newObject(out)
			clauses[i](clause)
			return clause.close()
		})
	}
}

func writeTypes(w *object, types Types, nullable bool) {
	names := tree.NewArray()
	for _, t := range types.each() {
		names.Kids = append(names.Kids, tree.NewString(t.name()))
	}
	if nullable {
		names.Kids = append(names.Kids, tree.NewString("null"))
	}
	if len(names.Kids) == 1 {
		names = names.Kids[0]
	}
	w.raw("type", names.JSON())
}

func (e *Exact) children(w *object, s *Shape) {
	child := func(keyword string, s *Schema) {
		if s != nil && s.Shape != e.builder.anything.Shape {
			w.key(keyword)
			w.out = e.schema(w.out, s)
		}
	}
	if s.Prefix != nil {
		e.list(w, "prefixItems", s.Prefix)
	}
	child("items", s.Items)
	properties, required := Writable(s)
	if len(properties) > 0 {
		w.members("properties", properties, e.schema)
	}
	if s.PatternProperties != nil {
		w.members("patternProperties", s.PatternProperties, e.schema)
	}
	w.names("required", required)
	if s.Closed {
		w.raw("additionalProperties", "false")
	}
	child("additionalProperties", s.Additional)
}

func (e *Exact) list(w *object, keyword string, schemas []*Schema) {
	w.list(keyword, len(schemas), func(out []byte, i int) []byte { return e.schema(out, schemas[i]) })
}

func (e *Exact) rule(w *object, r rule) {
	if r.literal != nil {
		w.raw(r.literal.Key, r.literal.JSON())
	}
	for _, part := range r.schemas {
		w.key(part.Name)
		w.out = e.schema(w.out, part.Schema)
	}
}

// Writable returns an object's properties that a request may hold, and those
// of them that it must.
func Writable(s *Shape) (properties []Property, required []string) {
	isReadOnly := func(p Property) bool { return p.Schema.ReadOnly }
	if !slices.ContainsFunc(s.Properties, isReadOnly) {
		return s.Properties, s.Required
	}
	readOnly := map[string]bool{}
	for _, p := range s.Properties {
		readOnly[p.Name] = isReadOnly(p)
	}
	return slices.DeleteFunc(slices.Clone(s.Properties), isReadOnly),
		slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return readOnly[name] })
}

// ExactInput is a tool's input schema in full, with its own definitions.
func ExactInput(builder *Builder, input Input) string {
	e := NewExact(builder, true)
	w := newObject(nil)
	w.text("type", "object")
	w.members("properties", input.Properties, e.schema)
	w.names("required", input.Required)
	if definitions := e.Definitions(); definitions != nil {
		w.key("$defs")
		defs := newObject(w.out)
		for _, d := range definitions {
			defs.raw(d.Name, d.Schema)
		}
		w.out = defs.close()
	}
	return string(w.close())
}
