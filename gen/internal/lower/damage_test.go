package lower

import (
	"math/rand/v2"
	"testing"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/tree"
)

// These two touch most of what the compiler reads.
const (
	sampleOpenAPI = `openapi: 3.2.0
servers: [{url: '/{v}', variables: {v: {default: a}}}]
security: [{k: []}]
paths:
  /a/{id}:
    parameters: [{name: id, in: path, style: label, schema: {type: array, enum: [1]}}, {name: page, in: query, schema: {type: integer}}]
    get: {summary: List., responses: {200: {content: {'*/*': {schema: {$ref: '#/components/schemas/A'}}}}}}
    put: {requestBody: {content: {text/xml: {schema: {$ref: '#/components/schemas/A'}}}}}
    post: {requestBody: {content: {multipart/form-data: {schema: {allOf: [{$ref: '#/components/schemas/A'}]}, encoding: {b: {style: form}}}}}}
  /b?v=1:
    servers: [{url: //b}]
    additionalOperations: {COPY: {tags: [a], parameters: [{$ref: '#/components/parameters/P', required: true}]}}
    post: {requestBody: {content: {application/jsonl: {itemSchema: {type: [string, 'null'], enum: [a], pattern: a, xml: {name: a}}}}}}
components:
  parameters: {P: {name: p, in: cookie, content: {application/json: {schema: {dependentRequired: {a: [b]}, prefixItems: [{minimum: 1}]}}}}}
  securitySchemes: {k: {type: apiKey, in: query, name: k}, h: {type: http, scheme: basic}}
  schemas: {A: {required: [a], discriminator: {mapping: {a: A}}, properties: {a: {format: binary}, b: {items: [{$ref: '#/components/schemas/A'}]}}, oneOf: [{not: {const: 1}}]}}`

	sampleSwagger = `swagger: 2.0
host: a
schemes: [http]
consumes: [application/json]
securityDefinitions: {o: {type: oauth2, flow: application}}
paths:
  /a:
    post: {security: [o], parameters: [{name: f, in: formData, type: file}, {name: api_key, in: header, required: true}]}
    put: {produces: [text/csv], parameters: [{in: body, schema: {items: {}}}, {name: l, in: query, type: array, items: {type: string}, collectionFormat: ssv}]}`
)

// checkAnySpec wants a sound connector or a reason, whatever the text is.
func checkAnySpec(t *testing.T, folder string, text []byte) {
	c, failure := lowerText(t, folder, text)
	if c == nil && failure == "" {
		t.Fatalf("this failed without a reason: %s", text)
	}
	if c != nil {
		if err := checkSchemas(c); err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
	}
}

// Random bytes seldom stay YAML, so this puts a wrong value in each place in turn.
func TestAnyValueInAnyPlace(t *testing.T) {
	parse := func(text string) *tree.Node { return tree.Parse("a.yaml", []byte(text), &diag.List{}).Root }
	wrong := parse(`[null, true, '', [null], {}, {$ref: '#/gone'}]`).Kids
	folder := t.TempDir()
	for _, sample := range []string{sampleOpenAPI, sampleSwagger} {
		if c, failure := lowerText(t, folder, []byte(sample)); c == nil {
			t.Fatal(failure)
		}
		root := parse(sample)
		var damage func(n *tree.Node)
		damage = func(n *tree.Node) {
			sound := *n
			for _, v := range wrong {
				n.Kind, n.Text, n.Kids = v.Kind, v.Text, v.Kids
				checkAnySpec(t, folder, []byte(root.JSON()))
			}
			*n = sound
			for _, kid := range n.Kids {
				damage(kid)
			}
		}
		damage(root)
	}
}

func FuzzLower(f *testing.F) {
	f.Add([]byte(sampleOpenAPI))
	f.Add([]byte(sampleSwagger))
	f.Add(specOf(jsonType, randomSchemas, func(n int) any { return randomSchema(rand.New(rand.NewPCG(4, uint64(n))), 2) }))
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) { checkAnySpec(t, folder, text) })
}
