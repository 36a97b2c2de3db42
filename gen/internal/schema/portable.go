package schema

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/words"
)

// anyScalar and anyValue stand for a schema without a type, which some clients refuse.
const (
	anyScalar = `{"type":"string"},{"type":"number"},{"type":"boolean"},{"type":"object"}`
	anyValue  = `[` + anyScalar + `,{"type":"array","items":{"anyOf":[` + anyScalar + `]}}]`
)

// style is how many bytes a portable schema spends on each kind of text.
type style struct{ description, nestedDescription, enum, fieldNames int }

// styles go from the fullest to the barest. A later one is used only when the
// arguments alone, with nothing below them, do not fit.
var styles = []style{{600, 200, 2000, 240}, {200, 80, 600, 120}, {60, 0, 200, 0}, {0, 0, 0, 0}}

// portable writes one argument in the subset of JSON Schema that every known
// client takes. What the subset cannot say goes into descriptions.
type portable struct {
	*Portable
	style style
	// open has the shapes that are being written, to find recursion.
	open []*Shape
	// cut says that more depth would show more.
	cut bool
}

func (p *portable) schema(out []byte, s *Schema, depth int) []byte {
	if len(out) > MaxListedBytes {
		return out // the caller will not use it
	}
	view := p.builder.View(s)
	recursive := slices.Contains(p.open, s.Shape)
	limit := p.style.description
	if len(p.open) > 0 {
		limit = p.style.nestedDescription
	}
	p.open = append(p.open, s.Shape)
	defer func() { p.open = p.open[:len(p.open)-1] }()

	w := newObject(out)
	var notes []string
	nullable := s.Nullable || view.Nullable
	switch {
	case s.Types == Any && s.Unions == nil && s.Limits == nil, view.Types() == Any:
		w.raw("anyOf", anyValue)
	case len(view.Variants) == 0:
		w.text("type", "null")
	case len(view.Variants) == 1 && !nullable:
		notes = p.variant(w, view.Variants[0], depth, recursive)
	default:
		w.list("anyOf", len(view.Variants), func(out []byte, i int) []byte {
			branch := newObject(out)
			notes = append(notes, p.variant(branch, view.Variants[i], depth, recursive)...)
			return branch.close()
		})
		if nullable {
			w.out = append(w.out[:len(w.out)-1], `,{"type":"null"}]`...)
		}
	}
	if text := p.describe(s, notes, limit); text != "" {
		w.text("description", text)
	}
	return w.close()
}

// describe puts the notes last but never cuts them for the prose, since they
// stand in for keywords.
func (p *portable) describe(s *Schema, notes []string, limit int) string {
	if limit > 0 && s.Default != nil && !s.Default.Is(tree.Null) {
		if text := s.Default.JSON(); len(text) <= 80 && text != `""` {
			notes = append(notes, "Default: "+text+".")
		}
	}
	rest := words.Clip(strings.Join(notes, " "), maxDescription-200)
	text := p.clean(Description(s), min(limit, maxDescription-len(rest)-len("Deprecated. . ")))
	if s.Deprecated && limit > 0 {
		text = strings.TrimSpace("Deprecated. " + text)
	}
	if text != "" && rest != "" && !strings.ContainsAny(text[len(text)-1:], ".!?:") && !strings.HasSuffix(text, "…") {
		text += "."
	}
	return strings.TrimSpace(text + " " + rest)
}

func (p *portable) variant(w *object, v *Variant, depth int, recursive bool) (notes []string) {
	w.text("type", v.Types.name())
	if v.Enum != nil && v.Types&(Array|Object) == 0 {
		return p.enum(w, v)
	}
	for _, limit := range v.Limits {
		if worthListing(v.Types, limit) {
			w.raw(limit.Key, limit.JSON())
		}
	}
	switch v.Types {
	case String:
		notes = p.stringNotes(w, v)
	case Array:
		if w.key("items"); recursive {
			w.out = append(w.out, `{"anyOf":`+anyValue+`}`...)
		} else {
			w.out = p.schema(w.out, p.builder.ItemsOf(v), depth)
		}
		if v.Prefix != nil {
			notes = []string{"A tuple: the order matters."}
		}
	case Object:
		notes = p.object(w, v, depth, recursive)
	}
	if v.Enum != nil {
		notes = append(notes, p.enum(w, v)...)
	}
	return notes
}

// worthListing leaves out limits that no sane value reaches. They are still validated.
func worthListing(t Types, limit *tree.Node) bool {
	n := Float(limit)
	switch limit.Key {
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		return t&Number != 0 && math.Abs(n) < math.MaxInt32
	case "minLength", "maxLength":
		return t == String && n > 1 && n <= 4096
	case "minItems", "maxItems":
		return t == Array && n > 0
	default:
		return false
	}
}

func (p *portable) stringNotes(w *object, v *Variant) (notes []string) {
	switch {
	case v.Format == "date-time": // the one format that all clients know
		w.text("format", v.Format)
	case p.style.description == 0:
		return nil
	case v.Format == "byte":
		notes = append(notes, "In base64.")
	case v.Format != "" && v.Format != "string" && len(v.Format) <= 32:
		notes = append(notes, "Format: "+Clean(v.Format, 32)+".")
	}
	if len(v.Patterns) > 0 && len(v.Patterns[0]) <= 100 && notes == nil {
		notes = append(notes, "Pattern: "+v.Patterns[0])
	}
	return notes
}

// enum lists strings as a keyword. Other values, and the empty string, which
// one client refuses there, go into a note.
func (p *portable) enum(w *object, v *Variant) []string {
	var texts, shown []string
	size, portable := 0, v.Types == String
	for _, value := range v.Enum {
		text := value.JSON()
		size += len(text) + 1
		portable = portable && value.Text != ""
		if label := v.labels[text]; label != "" && v.Types != String {
			text += " (" + Clean(label, 40) + ")"
		}
		texts, shown = append(texts, value.Text), append(shown, text)
	}
	switch {
	case portable && size <= p.style.enum:
		w.names("enum", texts)
		return nil
	case p.style.enum == 0:
		return nil
	case len(shown) == 1:
		return []string{"As " + article(v.Types) + ", only " + words.Clip(shown[0], 100) + "."}
	case size <= min(p.style.enum, 500):
		return []string{"One of: " + strings.Join(shown, ", ") + "."}
	default:
		return []string{"One of " + strconv.Itoa(len(shown)) + " values, such as " + words.Clip(strings.Join(shown, ", "), 120)}
	}
}

func article(t Types) string {
	if t == Integer || t == Array || t == Object {
		return "an " + t.name()
	}
	return "a " + t.name()
}

func (p *portable) object(w *object, v *Variant, depth int, recursive bool) (notes []string) {
	properties, required := Writable(&v.Shape)
	values := v.Additional
	if values == nil && len(v.PatternProperties) == 1 {
		values = v.PatternProperties[0].Schema
	}
	if values != nil && p.builder.View(values).Types() == Any {
		values = nil
	}
	if depth == 0 || recursive {
		p.cut = p.cut || (!recursive && (len(properties) > 0 || values != nil))
		return p.nameFields(properties, required)
	}
	below := func(out []byte, s *Schema) []byte { return p.schema(out, s, depth-1) }
	if len(properties) > 0 {
		w.members("properties", properties, below)
		w.names("required", required)
	}
	if values != nil {
		w.key("additionalProperties")
		w.out = below(w.out, values)
	}
	if note := v.Choices(); note != "" && p.style.fieldNames > 0 {
		notes = append(notes, note)
	}
	return notes
}

// nameFields stands in for the properties of an object that is cut.
func (p *portable) nameFields(properties []Property, required []string) []string {
	if len(properties) == 0 || p.style.fieldNames == 0 {
		return nil
	}
	var names []string
	for _, name := range required {
		names = append(names, name+" (required)")
	}
	for _, property := range properties[:min(len(properties), p.style.fieldNames/4)] {
		if !slices.Contains(required, property.Name) {
			names = append(names, property.Name)
		}
	}
	return []string{"Fields: " + Clean(strings.Join(names, ", ")+".", p.style.fieldNames)}
}

// Choices says which fields go together in an object that merges variants.
func (v *Variant) Choices() string {
	if len(v.choices) < 2 {
		return ""
	}
	var choices []string
	for _, choice := range v.choices {
		choices = append(choices, strings.Join(choice, " and "))
	}
	return Clean("Needs one of: "+strings.Join(choices, "; ")+".", 300)
}
