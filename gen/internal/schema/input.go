package schema

import (
	"cmp"
	"slices"
	"strings"
)

// MaxListedBytes bounds a tool's listed schema.
const MaxListedBytes = 16 << 10

// runtimeRoom is kept free for the argument that a server adds under multi-tenancy.
const runtimeRoom = 256

// Input is a tool's arguments as they are listed.
type Input struct {
	Properties []Property
	Required   []string
	// Note describes the arguments together.
	Note string
}

// Portable writes the listed schemas of one spec. Tools share most of their
// arguments, so each is written once for each depth.
type Portable struct {
	builder   *Builder
	fragments map[fragmentKey]fragment
	cleaned   map[cleanKey]string
}

type fragmentKey struct {
	schema       *Schema
	style, depth int
}

type fragment struct {
	text string
	// cut says that there is more below.
	cut bool
}

type cleanKey struct {
	text  string
	limit int
}

// NewPortable starts on a spec.
func NewPortable(builder *Builder) *Portable {
	return &Portable{builder, map[fragmentKey]fragment{}, map[cleanKey]string{}}
}

func (p *Portable) clean(text string, limit int) string {
	if text == "" || limit <= 0 {
		return ""
	}
	key := cleanKey{text, limit}
	cleaned, known := p.cleaned[key]
	if !known {
		// Without back quotes, generated code can hold the schema as a raw string.
		cleaned = strings.ReplaceAll(Clean(text, limit), "`", "'")
		p.cleaned[key] = cleaned
	}
	return cleaned
}

func (p *Portable) fragment(s *Schema, style, depth int) fragment {
	key := fragmentKey{s, style, depth}
	f, known := p.fragments[key]
	if !known {
		writer := portable{Portable: p, style: styles[style]}
		f.text = string(writer.schema(nil, s, depth))
		f.cut = writer.cut
		p.fragments[key] = f
	}
	return f
}

// Input writes a tool's listed schema within MaxListedBytes, cutting from the
// deepest level.
func (p *Portable) Input(input Input) string {
	fragments := make([]fragment, len(input.Properties))
	assemble := func() []byte {
		w := newObject(nil)
		w.text("type", "object")
		w.key("properties")
		members := newObject(w.out)
		for i, property := range input.Properties {
			members.raw(property.Name, fragments[i].text)
		}
		w.out = members.close()
		w.names("required", input.Required)
		if input.Note != "" {
			w.text("description", input.Note)
		}
		return w.close()
	}
	room := MaxListedBytes - runtimeRoom - len(assemble())
	for style := range styles {
		left := room
		for i, property := range input.Properties {
			fragments[i] = p.fragment(property.Schema, style, 0)
			left -= len(fragments[i].text)
		}
		if left >= 0 {
			p.deepen(input, fragments, style, left)
			return string(assemble())
		}
	}
	return p.Input(input.shortened())
}

// deepen adds level after level. Where a whole level does not fit, the
// arguments that need least get it, and it is the last.
func (p *Portable) deepen(input Input, fragments []fragment, style, room int) {
	for depth, fits := 1, true; fits; depth++ {
		var wanting []int
		deeper := func(i int) fragment { return p.fragment(input.Properties[i].Schema, style, depth) }
		growth := func(i int) int { return len(deeper(i).text) - len(fragments[i].text) }
		for i, f := range fragments {
			if f.cut {
				wanting = append(wanting, i)
			}
		}
		slices.SortStableFunc(wanting, func(a, b int) int { return cmp.Compare(growth(a), growth(b)) })
		fits = len(wanting) > 0
		for _, i := range wanting {
			if fits = growth(i) <= room; !fits {
				break
			}
			room -= growth(i)
			fragments[i] = deeper(i)
		}
	}
}

// shortened is for a tool with hundreds of arguments, whose names alone do not
// fit. It drops a third of them from the end, the optional ones first. The
// server still accepts them all.
func (input Input) shortened() Input {
	required := map[string]bool{}
	for _, name := range input.Required {
		required[name] = true
	}
	rank := func(p Property) int {
		if required[p.Name] {
			return 0
		}
		return 1
	}
	kept := slices.Clone(input.Properties)
	slices.SortStableFunc(kept, func(a, b Property) int { return rank(a) - rank(b) })
	shorter := Input{Properties: kept[:len(kept)*2/3], Note: "The API takes more arguments than can be listed here."}
	for _, p := range shorter.Properties {
		if required[p.Name] {
			shorter.Required = append(shorter.Required, p.Name)
		}
	}
	return shorter
}

// Output writes the schema of a tool's results, given that of the API's answer.
// It names fields and says their types in words only, so that neither drift nor
// trimming can fail a call.
func (p *Portable) Output(answer *Schema) string {
	var loose func(out []byte, s *Schema, depth int) []byte
	loose = func(out []byte, s *Schema, depth int) []byte {
		w := newObject(out)
		view := p.builder.View(s)
		var kinds []string
		for _, v := range view.Variants {
			kinds = append(kinds, v.Types.name())
		}
		if view.Types() == Any || kinds == nil {
			kinds = []string{"any"}
		}
		w.text("description", strings.TrimSpace("("+strings.Join(kinds, " or ")+") "+p.clean(Description(s), 80)))
		below := func(out []byte, s *Schema) []byte { return loose(out, s, depth-1) }
		if depth > 0 && len(w.out) <= MaxListedBytes {
			if v := view.Variant(Object); v != nil && v.Properties != nil {
				w.members("properties", slices.DeleteFunc(slices.Clone(v.Properties), func(p Property) bool { return p.Schema.WriteOnly }), below)
			}
			if v := view.Only(Array); v != nil {
				w.key("items")
				w.out = below(w.out, p.builder.ItemsOf(v))
			}
		}
		return w.close()
	}
	key := "data"
	if p.builder.View(answer).Only(Array) != nil {
		key = "items"
	}
	for depth := 4; ; depth-- {
		text := loose([]byte(`{"type":"object","properties":{"status":{"type":"integer"},"`+key+`":`), answer, depth)
		if len(text) <= MaxListedBytes/2 || depth == 0 {
			return string(text) + `},"required":["status"]}`
		}
	}
}
