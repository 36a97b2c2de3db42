package server

import (
	"slices"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/words"
)

const (
	bytesPerMatch = 1150
	// cardOverhead covers a card's keys, and the ids that go with it.
	cardOverhead = 80
	// An outline keeps an enum of a few values, and no abridged schema one of very many.
	fewValues  = 6
	manyValues = 40
)

// card is a tool as a search shows it, at some level of detail.
type card struct {
	kind        connector.Kind
	description string
	schema      string
	// abridged says that the schema lacks something.
	abridged bool
}

func (c card) members() []value.Value {
	members := []value.Value{member("description", c.description), member("kind", string(c.kind)), literal("inputSchema", c.schema)}
	if c.abridged {
		members = append(members, literal("abridged", true))
	}
	return members
}

// detail is how much of a tool a card keeps. Each is smaller than the one before.
type detail struct {
	description int
	// depth is how many levels of properties are kept, and notes the length of
	// their descriptions. With a depth of -1, only required arguments are.
	depth, notes int
}

var details = []detail{{4096, value.MaxDepth, 4096}, {400, 2, 140}, {200, 1, 80}, {120, 1, 0}, {80, 0, 0}, {60, -1, 0}}

// fitCards spends a budget on the best matches first, keeping back what the
// others need for a bare outline. It drops the last ones if even that is too
// much. A first tool that was asked for by name may take up to firstBudget.
func fitCards(tools []*connector.Tool, budget, firstBudget int) []card {
	if firstBudget > 0 {
		first := newDraft(tools[0])
		if first.size > firstBudget {
			return []card{openCard(tools[0])}
		}
		first.grow(details, firstBudget-first.size)
		others := min(budget/2, firstBudget-first.size)
		return append([]card{first.card}, spend(tools[1:], others)...)
	}
	if cards := spend(tools, budget); len(cards) > 0 {
		return cards
	}
	return []card{openCard(tools[0])}
}

func spend(tools []*connector.Tool, budget int) []card {
	var drafts []*draft
	for _, tool := range tools {
		d := newDraft(tool)
		if d.size > budget {
			break
		}
		budget, drafts = budget-d.size, append(drafts, d)
	}
	// The best match is the likeliest to be called, so it goes before even the
	// names of the others' arguments.
	if len(drafts) > 0 {
		budget -= drafts[0].grow(details, budget/2)
	}
	for _, levels := range [][]detail{details[len(details)-2:], details} {
		for _, d := range drafts {
			budget -= d.grow(levels, budget)
		}
	}
	cards := make([]card, len(drafts))
	for i, d := range drafts {
		cards[i] = d.card
	}
	return cards
}

// draft is a card that may still grow.
type draft struct {
	card
	size   int
	level  detail
	tool   *connector.Tool
	parsed value.Value
}

func newDraft(tool *connector.Tool) *draft {
	d := &draft{tool: tool, level: details[len(details)-1]}
	d.parsed, _ = value.Parse([]byte(tool.InputSchema)) // one too deep to parse is shown as an open object
	d.card = d.at(d.level)
	d.size = d.sizeOf(d.card)
	return d
}

// grow takes the fullest of levels that needs at most room more bytes, and returns how many it took.
func (d *draft) grow(levels []detail, room int) int {
	for _, level := range levels {
		if level.description <= d.level.description {
			break
		}
		c := d.at(level)
		if extra := d.sizeOf(c) - d.size; extra <= room {
			d.card, d.level, d.size = c, level, d.size+extra
			return extra
		}
	}
	return 0
}

func (d *draft) sizeOf(c card) int {
	return len(d.tool.Name) + quotedSize(c.description) + len(c.schema) + cardOverhead
}

func (d *draft) at(level detail) card {
	c := card{kind: d.tool.Kind, description: clipQuoted(d.tool.Description, level.description), schema: d.tool.InputSchema}
	switch {
	case level == details[0]:
	case d.parsed.Kind == value.Absent:
		c.schema = openSchema
	default:
		c.schema = string(abridge(d.parsed, level, 0).Append(nil))
	}
	c.abridged = c.schema != d.tool.InputSchema
	return c
}

const openSchema = `{"type":"object"}`

// openCard is for a tool whose required arguments alone are too many to show.
func openCard(tool *connector.Tool) card {
	return card{kind: tool.Kind, description: clipQuoted(tool.Summary(), furtherSummaryBytes), schema: openSchema, abridged: true}
}

// abridge copies a schema, without what a level of detail leaves out. The copy
// accepts all that the schema does, so it keeps only keywords that are known
// not to depend on a dropped one.
func abridge(schema value.Value, level detail, depth int) value.Value {
	short := value.Value{Kind: schema.Kind, Key: schema.Key, Text: schema.Text, Kids: make([]value.Value, 0, len(schema.Kids))}
	bare := depth > 0 && level.depth <= 0
	nests := depth == 0 || depth < level.depth
	for _, keyword := range schema.Kids {
		keep := true
		switch keyword.Key {
		case "type":
		case "description":
			keyword.Text = words.Clip(keyword.Text, level.notes)
			keep = keyword.Text != ""
		case "properties":
			if keep = nests; keep {
				keyword.Kids = abridgeProperties(schema, level, depth)
			}
		case "required":
			keep = nests
		case "additionalProperties":
			if keep = nests && level.notes > 0 && schema.Get("patternProperties").Kind == value.Absent; keep {
				keyword = abridge(keyword, level, depth+1)
			}
		case "items":
			if keep = keyword.Kind == value.Object && schema.Get("prefixItems").Kind == value.Absent; keep {
				keyword = abridge(keyword, level, depth)
			}
		case "anyOf", "oneOf": // abridged branches may overlap, which oneOf would refuse
			keep = keyword.Key == "anyOf" || schema.Get("anyOf").Kind == value.Absent
			keyword = array("anyOf", slices.Clone(keyword.Kids))
			for i, branch := range keyword.Kids {
				keyword.Kids[i] = abridge(branch, level, depth)
			}
		case "enum":
			keep = len(keyword.Kids) <= fewValues || (!bare && len(keyword.Kids) <= manyValues)
		case "const", "default", "format", "pattern", "deprecated", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems":
			keep = !bare
		default:
			keep = false
		}
		if keep {
			short.Kids = append(short.Kids, keyword)
		}
	}
	return short
}

// abridgeProperties leaves some out only at levels without notes.
func abridgeProperties(schema value.Value, level detail, depth int) []value.Value {
	properties, required := schema.Get("properties").Kids, schema.Get("required").Kids
	kept := make([]value.Value, 0, len(properties))
	for _, property := range properties {
		isRequired := slices.ContainsFunc(required, func(name value.Value) bool { return name.Text == property.Key })
		if isRequired || (level.depth >= 0 && (level.notes > 0 || property.Key != connector.FieldsArg)) {
			kept = append(kept, abridge(property, level, depth+1))
		}
	}
	return kept
}

// quotedSize is the bytes that text takes within a JSON string.
func quotedSize(text string) int {
	var scratch [256]byte
	return len(value.Quote(scratch[:0], text)) - len(`""`)
}

// clipQuoted shortens text to limit bytes of JSON, in which a character may take six.
func clipQuoted(text string, limit int) string {
	for room := limit; ; room = room * 3 / 4 {
		if short := words.Clip(text, room); quotedSize(short) <= limit {
			return short
		}
	}
}
