package server

import (
	"slices"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/words"
)

const (
	bytesPerMatch = 1200
	// cardOverhead covers a card's keys, and the ids that go with it.
	cardOverhead = 80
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

var details = []detail{{1024, 99, 1024}, {400, 2, 140}, {200, 1, 80}, {120, 1, 0}, {80, 0, 0}, {60, -1, 0}}

// answerBudget is the room for the cards of one answer. A tool that was asked
// for by name may have all that it needs.
func answerBudget(tools []*connector.Tool, firstByName bool, ceiling int) int {
	budget := bytesPerMatch * max(len(tools), defaultMatches)
	if firstByName {
		budget = len(tools[0].Description) + len(tools[0].InputSchema) + bytesPerMatch/2*len(tools)
	}
	return min(budget, ceiling-cardOverhead)
}

// fitCards spends a budget on the best matches first, keeping back what the
// others need for a bare outline. It drops the last ones if even that is too much.
func fitCards(tools []*connector.Tool, budget int) []card {
	size := func(tool *connector.Tool, c card) int {
		return len(tool.Name) + len(value.Quote(nil, c.description)) + len(c.schema) + cardOverhead
	}
	var cards []card
	var schemas []value.Value
	for _, tool := range tools {
		schema, _ := value.Parse([]byte(tool.InputSchema)) // one too deep to parse is shown as an open object
		least := cardOf(tool, schema, details[len(details)-1])
		if len(cards) > 0 && size(tool, least) > budget {
			break
		}
		budget -= size(tool, least)
		cards, schemas = append(cards, least), append(schemas, schema)
	}
	// Every match first gets its arguments' names, then the best get the rest.
	for _, levels := range [][]detail{details[len(details)-2:], details} {
		for i := range cards {
			for _, level := range levels {
				c := cardOf(tools[i], schemas[i], level)
				if extra := size(tools[i], c) - size(tools[i], cards[i]); extra <= budget {
					cards[i], budget = c, budget-extra
					break
				}
			}
		}
	}
	return cards
}

func cardOf(tool *connector.Tool, schema value.Value, level detail) card {
	c := card{kind: tool.Kind, description: words.Clip(tool.Description, level.description), schema: tool.InputSchema}
	if level == details[0] {
		return c
	}
	if schema.Kind == value.Absent {
		schema = object(member("type", "object"))
	}
	c.schema = string(abridge(schema, level, 0).Append(nil))
	c.abridged = c.schema != tool.InputSchema
	return c
}

// abridge copies a schema, without what a level of detail leaves out.
func abridge(schema value.Value, level detail, depth int) value.Value {
	short := value.Value{Kind: schema.Kind, Key: schema.Key, Text: schema.Text}
	bare := depth > 0 && level.depth <= 0
	nests := depth == 0 || depth < level.depth
	for _, keyword := range schema.Kids {
		switch keyword.Key {
		case "description":
			if keyword.Text = words.Clip(keyword.Text, level.notes); keyword.Text == "" {
				continue
			}
		case "properties":
			if !nests {
				continue
			}
			keyword.Kids = slices.DeleteFunc(slices.Clone(keyword.Kids), func(property value.Value) bool {
				required := slices.ContainsFunc(schema.Get("required").Kids, func(name value.Value) bool { return name.Text == property.Key })
				return (level.depth < 0 && !required) || (level.notes == 0 && property.Key == connector.FieldsArg)
			})
			for i, property := range keyword.Kids {
				keyword.Kids[i] = abridge(property, level, depth+1)
			}
		case "required", "additionalProperties":
			if !nests {
				continue
			}
			keyword = abridgeIfSchema(keyword, level, depth+1)
		case "items":
			keyword = abridgeIfSchema(keyword, level, depth)
		case "anyOf":
			keyword.Kids = slices.Clone(keyword.Kids)
			for i, branch := range keyword.Kids {
				keyword.Kids[i] = abridge(branch, level, depth)
			}
		case "enum":
			if bare && len(keyword.Kids) > 6 {
				continue
			}
		case "type", "$ref", "$defs":
		default:
			if bare {
				continue
			}
		}
		short.Kids = append(short.Kids, keyword)
	}
	return short
}

func abridgeIfSchema(v value.Value, level detail, depth int) value.Value {
	if v.Kind != value.Object {
		return v
	}
	return abridge(v, level, depth)
}
