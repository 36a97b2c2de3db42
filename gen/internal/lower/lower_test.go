package lower

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
)

// lowerText returns a spec's connector, or else its errors.
func lowerText(t *testing.T, folder string, text []byte) (c *connector.Connector, failure string) {
	path := filepath.Join(folder, "spec.yaml")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	if document := spec.Load(t.Context(), spec.Source{Location: path}, nil, &diags); document != nil {
		if result := Lower(document, &project.Connector{ID: "t", OutputSchema: true}, &diags); !diags.Failed() {
			return result.Connector, ""
		}
	}
	for _, d := range diags.Items {
		if d.Severity == diag.Error {
			failure += d.Message + "\n"
		}
	}
	return nil, failure
}

type object = map[string]any

func refTo(n int) object { return object{"$ref": fmt.Sprint("#/components/schemas/S", n)} }

// specOf has one operation, which takes and returns the first schema.
func specOf(mediaType string, count int, schema func(n int) any) []byte {
	schemas := object{}
	for n := range count {
		schemas[fmt.Sprint("S", n)] = schema(n)
	}
	content := object{"content": object{mediaType: object{"schema": refTo(0)}}}
	text, _ := json.Marshal(object{"openapi": "3.1.0", "components": object{"schemas": schemas}, "paths": object{"/t": object{"post": object{
		"parameters": []any{object{"name": "q", "in": "query", "schema": refTo(0)}}, "requestBody": content, "responses": object{"200": content},
	}}}})
	return text
}

const randomSchemas = 4

// randomSchema mixes keywords freely, as contradictory and as sloppy as vendors do.
func randomSchema(r *rand.Rand, depth int) any {
	pick := func(choices ...any) any { return choices[r.IntN(len(choices))] }
	if depth == 0 || r.IntN(6) == 0 {
		return pick(refTo(r.IntN(randomSchemas)), refTo(r.IntN(randomSchemas)), object{"type": "string"}, object{}, true, false, "int", nil)
	}
	below := func() any { return randomSchema(r, depth-1) }
	s := object{}
	for range 1 + r.IntN(4) {
		switch r.IntN(13) {
		case 0, 1:
			s["type"] = pick("string", "integer", "number", "boolean", "array", "object", "null", "file", []any{"string", "null", "array"}, "odd")
		case 2, 3:
			s["properties"] = object{pick("a", "b", "$ref", "", "type").(string): below(), pick("a", "c d").(string): below()}
		case 4:
			s[pick("allOf", "anyOf", "oneOf", "prefixItems").(string)] = []any{below(), below()}
		case 5:
			s[pick("items", "additionalProperties", "not", "if", "then", "contains", "propertyNames").(string)] = below()
		case 6:
			s["required"] = pick([]any{"a"}, []any{"a", "z", "a"}, true, "a")
		case 7:
			s[pick("enum", "const", "default").(string)] = pick([]any{"a", "a", ""}, []any{1, json.Number("1.0"), "b", nil}, []any{nil}, []any{[]any{1}, object{}}, "a")
		case 8:
			s[pick("nullable", "readOnly", "deprecated", "uniqueItems", "exclusiveMinimum").(string)] = pick(true, "true", false)
		case 9:
			s[pick("minimum", "maxLength", "multipleOf", "minItems", "maxProperties").(string)] = pick(0, 3, -1, 0.5, "2", 1e300)
		case 10:
			s[pick("description", "pattern", "format", "title").(string)] = pick("binary", "(?=a)", "^a$", strings.Repeat("é tea ", 400))
		case 11:
			s[pick("patternProperties", "dependentSchemas", "dependentRequired").(string)] = object{"a": below(), pick(`\u0061`, `\x{0061}`, "(?=a)").(string): below()}
		case 12:
			s["$ref"], s["discriminator"] = refTo(r.IntN(randomSchemas))["$ref"], object{"propertyName": "a"}
		}
	}
	return s
}

func TestRandomSchemasAreListedPortablyAndCompile(t *testing.T) {
	r, folder := rand.New(rand.NewPCG(3, 3)), t.TempDir()
	mediaTypes := []string{jsonType, jsonType, spec.FormData, spec.URLEncoded, "application/xml"}
	for i := range 400 {
		text := specOf(mediaTypes[i%len(mediaTypes)], randomSchemas, func(int) any { return randomSchema(r, 3) })
		c, failure := lowerText(t, folder, text)
		if strings.Contains(failure, "its form body is not an object") {
			continue
		}
		if c == nil {
			t.Fatalf("%s\n%s", failure, text)
		}
		if err := checkSchemas(c); err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
	}
}

// Each of these would take longer than any test runs if it were expanded in full.
func TestSchemasThatMultiplyAreBounded(t *testing.T) {
	const levels = 40
	wide := func(count int, member any) object {
		properties := object{}
		for i := range count {
			properties[fmt.Sprint("property_number_", i)] = member
		}
		return object{"properties": properties}
	}
	for name, schema := range map[string]func(n int) any{
		"allOf":      func(n int) any { return object{"allOf": []any{refTo(n + 1), refTo(n + 1)}, "minLength": n} },
		"oneOf":      func(n int) any { return object{"oneOf": []any{refTo(n + 1), refTo(n + 1), wide(1, refTo(n+1))}} },
		"properties": func(n int) any { return wide(10, refTo(n+1)) },
		"lists":      func(n int) any { return object{"prefixItems": []any{refTo(n + 1), object{"items": refTo(n + 1)}}} },
		"a circle":   func(n int) any { return refTo((n + 1) % levels) },
		"arguments":  func(n int) any { return wide(max(1, 3000-3000*n), object{"type": "string"}) },
		"products of unions": func(n int) any {
			return object{"allOf": []any{refTo(n + 1), object{"oneOf": []any{object{"required": []any{fmt.Sprint("a", n)}}, object{"required": []any{fmt.Sprint("b", n)}}}}}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, failure := lowerText(t, t.TempDir(), specOf(jsonType, levels, schema))
			if c == nil {
				t.Fatal(failure)
			}
			if err := checkSchemas(c); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSchemasPastTheLimitsAreRefused(t *testing.T) {
	const levels = 40
	// Merging follows every subset of the levels, as making an automaton deterministic does.
	subsets := func(keyword string) func(n int) any {
		return func(n int) any {
			if n == 0 {
				return object{"properties": object{"a": object{keyword: []any{refTo(0), refTo(1)}}, "b": refTo(0)}}
			}
			return object{"properties": object{"a": refTo(min(n+1, levels-1)), "b": refTo(min(n+1, levels-1))}}
		}
	}
	for name, text := range map[string][]byte{
		"subsets": specOf(jsonType, levels, subsets("allOf")),
		"a chain": specOf(jsonType, 11_000, func(n int) any { return object{"items": refTo(n + 1)} }),
	} {
		t.Run(name, func(t *testing.T) {
			if _, failure := lowerText(t, t.TempDir(), text); !strings.Contains(failure, "expand past nw's limits") {
				t.Errorf("got %q", failure)
			}
		})
	}
}

func TestPlainHTTPServerGetsNoCredential(t *testing.T) {
	for members, want := range map[string]string{
		"security: [{k: []}], servers: [{url: 'http://pots.internal'}]":                                 "",
		"security: [{k: []}], servers: [{url: 'http://pots.internal'}, {url: 'https://pots.internal'}]": "https://pots.internal",
		"security: [], servers: [{url: 'http://pots.internal'}]":                                        "http://pots.internal",
	} {
		text := "{openapi: 3.0.3, paths: {/t: {get: {}}}, components: {securitySchemes: {k: {type: http, scheme: bearer}}}, " + members + "}"
		if c, failure := lowerText(t, t.TempDir(), []byte(text)); c == nil || c.Server != want {
			t.Errorf("%s gave %+v %s, want the server %q", members, c, failure, want)
		}
	}
}
