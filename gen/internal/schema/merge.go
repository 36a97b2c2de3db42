package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nw/nw/gen/internal/tree"
)

// named is a name's nodes from each part, the most derived first.
type named struct {
	name  string
	nodes []*tree.Node
}

type namedNodes struct {
	list  []named
	index map[string]int
}

func (c *namedNodes) add(members []*tree.Node) {
	if c.index == nil {
		c.index = make(map[string]int, len(members))
	}
	for _, member := range members {
		if i, seen := c.index[member.Key]; seen {
			c.list[i].nodes = slices.Insert(c.list[i].nodes, 0, member)
		} else {
			c.index[member.Key], c.list = len(c.list), append(c.list, named{member.Key, []*tree.Node{member}})
		}
	}
}

func (g *gathering) build(c namedNodes) []Property {
	var properties []Property
	for _, n := range c.list {
		properties = append(properties, Property{n.name, g.Of(n.nodes...)})
	}
	return properties
}

// fill merges the parts. It must not look into other shapes, which in a cycle
// are not filled yet.
func (g *gathering) fill(s *Shape) {
	var properties, patterned namedNodes
	var items, additional []*tree.Node
	var unions [][]*tree.Node
	typed := false
	for _, part := range g.parts {
		if part.False() {
			*s = Shape{id: s.id, name: s.name} // nothing is allowed, whatever the other parts say
			return
		}
		for _, keyword := range part.Kids {
			switch keyword.Key {
			case "type":
				s.Types, typed = narrow(s.Types, typesNamed(keyword)), true
			case "properties":
				properties.add(keyword.Kids)
			case "patternProperties":
				patterned.add(keyword.Kids)
			case "required":
				s.Required = append(s.Required, tree.NewArray(keyword.Items()...).Strings()...)
			case "additionalProperties", "unevaluatedProperties":
				if s.Closed = keyword.False(); !s.Closed {
					additional = append(additional, keyword)
				}
			case "items":
				items = slices.Insert(items, 0, keyword)
			case "prefixItems":
				s.Prefix = g.each(keyword.Kids)
			case "anyOf", "oneOf":
				unions = append(unions, keyword.Kids)
			case "discriminator":
				if part == g.parts[len(g.parts)-1] { // an inherited one would list siblings
					s.discriminated = part
				}
			default:
				s.addValueKeyword(part, keyword)
			}
		}
		g.addRules(s, part)
	}
	s.Properties, s.PatternProperties = g.build(properties), g.build(patterned)
	for _, branches := range unions {
		g.addUnion(s, branches)
	}
	if items != nil {
		s.Items = g.Of(items...)
	}
	if additional != nil && !s.Closed {
		s.Additional = g.Of(additional...)
	}
	s.Closed = s.Closed && s.Unions == nil // the branches' fields are meant to pass
	g.completeRequired(s, properties.index)
	if !typed {
		s.inferTypes()
	}
}

func (g *gathering) each(nodes []*tree.Node) []*Schema {
	schemas := make([]*Schema, len(nodes))
	for i, node := range nodes {
		schemas[i] = g.Of(node)
	}
	return schemas
}

// addUnion leaves out a union that the value is already one branch of, as when
// Pet is oneOf Cat and Dog, and Cat is allOf Pet and more.
func (g *gathering) addUnion(s *Shape, branches []*tree.Node) {
	for _, branch := range branches {
		if target, _ := g.document.Target(branch); slices.Contains(g.visited, branch) || (target != nil && slices.Contains(g.visited, target)) {
			return
		}
	}
	union := g.each(branches)
	for i, branch := range union {
		// A branch may require a field that only its parent knows to be read-only.
		readOnly := tree.NewObject()
		for _, p := range s.Properties {
			if p.Schema.ReadOnly && slices.Contains(branch.Required, p.Name) {
				readOnly.Set(p.Name, tree.NewObject().Set("readOnly", tree.NewBool(true)))
			}
		}
		if readOnly.Kids != nil {
			union[i] = g.Of(branches[i], tree.NewObject().Set("properties", readOnly))
		}
	}
	s.Unions = append(s.Unions, union)
}

func (g *gathering) addRules(s *Shape, part *tree.Node) {
	for _, keywords := range [][]string{{"not"}, {"if", "then", "else"}, {"propertyNames"}, {"contains"}} {
		if part.Get(keywords[0]) == nil || (keywords[0] == "contains" && part.Get("minContains").String() == "0") {
			continue
		}
		var r rule
		for _, keyword := range keywords {
			if node := part.Get(keyword); node != nil {
				r.schemas = append(r.schemas, Property{keyword, g.Of(node)})
			}
		}
		// Under not and if, a check that was dropped would refuse more, not less.
		if test := r.schemas[0].Schema; (keywords[0] != "not" && keywords[0] != "if") || test.Shape != g.anything.Shape || len(part.Get(keywords[0]).Kids) == 0 {
			s.rules = append(s.rules, r)
		}
	}
	for _, dependency := range part.Get("dependentSchemas").Members() {
		present := tree.NewObject().Set("required", tree.NewArray(tree.NewString(dependency.Key)))
		s.rules = append(s.rules, rule{schemas: []Property{{"if", g.Of(present)}, {"then", g.Of(dependency)}}})
	}
	if dependencies := part.Get("dependentRequired"); len(dependencies.Members()) > 0 {
		literal := &tree.Node{Kind: tree.Object, Key: dependencies.Key}
		for _, dependency := range dependencies.Kids {
			names := tree.NewArray()
			for _, name := range slices.Compact(slices.Sorted(slices.Values(dependency.Strings()))) {
				names.Kids = append(names.Kids, tree.NewString(name))
			}
			literal.Set(dependency.Key, names)
		}
		s.rules = append(s.rules, rule{literal: literal})
	}
}

// completeRequired removes repeats, and declares what is required but not
// described, which could otherwise never be sent.
func (g *gathering) completeRequired(s *Shape, declared map[string]int) {
	seen := map[string]bool{}
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool {
		repeat := seen[name]
		seen[name] = true
		if _, ok := declared[name]; !ok && !repeat {
			s.Properties = append(s.Properties, Property{name, cmp.Or(g.readOnlyInBranch(s, name), s.Additional, g.anything)})
		}
		return repeat
	})
}

// readOnlyInBranch returns a read-only schema if a branch of a union declares the field so.
func (g *gathering) readOnlyInBranch(s *Shape, name string) *Schema {
	for _, branch := range slices.Concat(s.Unions...) {
		if slices.ContainsFunc(branch.Properties, func(p Property) bool { return p.Name == name && p.Schema.ReadOnly }) {
			return &Schema{Shape: g.anything.Shape, ReadOnly: true}
		}
	}
	return nil
}

func typesNamed(keyword *tree.Node) Types {
	var types Types
	for _, name := range keyword.Strings() {
		for _, named := range typeNames {
			if named.name == name {
				types |= named.types
			}
		}
	}
	return types
}

// narrow intersects types. Where parts contradict each other, the later one is
// an override, as their authors meant.
func narrow(types, by Types) Types { return cmp.Or(types&by, by) }

func (s *Shape) addValueKeyword(part, keyword *tree.Node) {
	switch keyword.Key {
	case "enum":
		s.narrowEnum(keyword.Kids)
	case "const":
		s.narrowEnum([]*tree.Node{keyword})
	case "format":
		s.Format = keyword.String()
		s.Binary = s.Binary || s.Format == "binary"
	case "contentMediaType":
		s.MediaType = keyword.String()
		s.Binary = s.Binary || (part.Get("contentEncoding") == nil && !strings.HasSuffix(keyword.String(), "json"))
	case "contentEncoding":
		if s.Binary = keyword.String() == "binary"; keyword.String() == "base64" {
			s.Format = "byte"
		}
	case "pattern":
		if !slices.Contains(s.Patterns, keyword.Text) {
			s.Patterns = append(s.Patterns, keyword.Text)
		}
	case "minimum", "maximum":
		// OpenAPI 3.0 makes a bound exclusive with a boolean beside it.
		if exclusive := "exclusiveM" + keyword.Key[1:]; part.Get(exclusive).True() {
			keyword = &tree.Node{Kind: tree.Number, Key: exclusive, Text: keyword.Text}
		}
		s.Limits = tighten(s.Limits, keyword)
	case "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		if keyword.Kind == tree.Number {
			s.Limits = tighten(s.Limits, keyword)
		}
	case "uniqueItems":
		if keyword.True() {
			s.Limits = tighten(s.Limits, keyword)
		}
	}
}

// tighten adds a limit, unless there is a stricter one.
func tighten(limits []*tree.Node, limit *tree.Node) []*tree.Node {
	i := slices.IndexFunc(limits, func(other *tree.Node) bool { return other.Key == limit.Key })
	if i < 0 {
		return append(slices.Clip(limits), limit)
	}
	if isLowerBound := strings.Contains(strings.ToLower(limit.Key), "min"); isLowerBound == (Float(limit) > Float(limits[i])) {
		limits = slices.Clone(limits)
		limits[i] = limit
	}
	return limits
}

// Float is a number's value, near enough to compare.
func Float(n *tree.Node) float64 {
	f, _ := strconv.ParseFloat(n.String(), 64)
	return f
}

func (s *Shape) narrowEnum(values []*tree.Node) {
	earlier := map[string]bool{}
	for _, v := range s.Enum {
		earlier[v.JSON()] = true
	}
	values = distinct(slices.DeleteFunc(slices.Clone(values), isNull))
	if s.Enum = slices.DeleteFunc(slices.Clone(values), func(v *tree.Node) bool { return !earlier[v.JSON()] }); len(s.Enum) == 0 {
		s.Enum = values
	}
	if len(s.Enum) == 0 {
		s.Enum, s.Types = nil, 0 // null was the only value
	}
}

func distinct(values []*tree.Node) []*tree.Node {
	seen := make(map[string]bool, len(values))
	return slices.DeleteFunc(values, func(v *tree.Node) bool {
		text := v.JSON()
		repeat := seen[text]
		seen[text] = true
		return repeat
	})
}

// inferTypes reads the type that a schema leaves unsaid from its other keywords.
func (s *Shape) inferTypes() {
	switch {
	case s.Types == 0:
	case s.Enum != nil:
		s.Types = 0
		for _, v := range s.Enum {
			s.Types |= typeOf(v)
		}
	case s.Unions != nil:
	case s.Properties != nil || s.Additional != nil || s.PatternProperties != nil || s.Closed:
		s.Types = Object
	case s.Items != nil || s.Prefix != nil:
		s.Types = Array
	case s.Binary:
		s.Types = String
	}
}
