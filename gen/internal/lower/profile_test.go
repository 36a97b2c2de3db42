package lower

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/runtime/connector"
)

// checkSchemas holds a connector to what is promised of its two kinds of schema.
func checkSchemas(c *connector.Connector) error {
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(nil)
	var failures []error
	var added []string
	add := func(name, text string) {
		if text == "" {
			return
		}
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		failures, added = append(failures, err, compiler.AddResource("nw:///"+name, document)), append(added, "nw:///"+name)
	}
	for _, d := range c.Definitions {
		add(d.Name, d.Schema)
	}
	for _, tool := range c.Tools {
		add(tool.Name+"-input", tool.InputSchema)
		add(tool.Name+"-output", tool.OutputSchema)
		for _, arg := range tool.Args {
			add(tool.Name+"-arg-"+arg.Name, arg.Schema)
		}
		if tool.Body != nil {
			add(tool.Name+"-check", tool.Body.Check)
		}
		var root map[string]any
		if err := json.Unmarshal([]byte(tool.InputSchema), &root); err != nil || root["type"] != "object" || root["properties"] == nil {
			return fmt.Errorf("the root is no object with properties: %s", tool.InputSchema)
		}
		if size := utf8.RuneCountInString(tool.Description); len(tool.InputSchema) > schema.MaxListedBytes || size < 1 || size > 1024 {
			return fmt.Errorf("%s lists %d bytes and a description of %d characters", tool.Name, len(tool.InputSchema), size)
		}
		failures = append(failures, checkPortable(root))
	}
	for _, url := range added {
		_, err := compiler.Compile(url)
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

var portableKeywords = strings.Fields(`type anyOf description properties required additionalProperties items enum format
	minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems`)

func checkPortable(value any) error {
	node, _ := value.(map[string]any)
	kind, typed := node["type"].(string)
	branches, _ := node["anyOf"].([]any)
	if typed == (len(branches) > 0) || (kind == "array") != (node["items"] != nil) {
		return fmt.Errorf("it needs one type or an anyOf, and items if it is a list: %v", value)
	}
	if text, has := node["description"].(string); has && (text == "" || utf8.RuneCountInString(text) > 1024) {
		return fmt.Errorf("a description has %d bytes", len(text))
	}
	below, seen := slices.Clone(branches), map[any]bool{}
	for _, branch := range branches {
		object, _ := branch.(map[string]any)
		if name, typed := object["type"].(string); !typed || seen[name] {
			return fmt.Errorf("a branch has no type of its own: %v", value)
		}
		seen[object["type"]] = true
	}
	for keyword, content := range node {
		switch keyword {
		case "items", "additionalProperties":
			below = append(below, content)
		case "properties":
			for _, property := range content.(map[string]any) {
				below = append(below, property)
			}
		case "required":
			for _, name := range content.([]any) {
				if properties, _ := node["properties"].(map[string]any); properties[name.(string)] == nil {
					return fmt.Errorf("%q is required but not described: %v", name, value)
				}
			}
		case "enum":
			for _, choice := range content.([]any) {
				if _, isText := choice.(string); !isText || seen[choice] {
					return fmt.Errorf("an enum is not of distinct strings: %v", content)
				}
				seen[choice] = true
			}
		default:
			if !slices.Contains(portableKeywords, keyword) {
				return fmt.Errorf("%s is not portable: %v", keyword, value)
			}
		}
	}
	for _, kid := range below {
		if err := checkPortable(kid); err != nil {
			return err
		}
	}
	return nil
}

func TestTheProfileCheckRefusesWhatClientsDo(t *testing.T) {
	for _, text := range []string{
		`true`, `{}`, `{"type":["string","null"]}`, `{"type":"array"}`, `{"type":"string","pattern":"a"}`, `{"type":"integer","enum":[1]}`,
		`{"type":"object","properties":{"a":{"$ref":"#"}}}`, `{"anyOf":[{"type":"object"},{"type":"object"}]}`,
	} {
		var node any
		if err := json.Unmarshal([]byte(text), &node); err != nil || checkPortable(node) == nil {
			t.Errorf("%s passes", text)
		}
	}
}
