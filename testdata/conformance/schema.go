package tools

import (
	"context"

	"github.com/nw/nw/runtime/connector"
)

// nw rewrites a spec's schemas into a portable form, so the tool whose keywords
// must be listed untouched is a hand-written one.
func init() {
	Connector.Add(connector.Tool{
		Name:        "schema_2020_12_tool",
		Description: "Take arguments that use JSON Schema 2020-12.",
		Kind:        connector.Read,
		InputSchema: `{
			"$schema": "https://json-schema.org/draft/2020-12/schema",
			"type": "object",
			"$defs": {
				"address": {"$anchor": "addressDef", "type": "object", "properties": {"street": {"type": "string"}, "city": {"type": "string"}}}
			},
			"properties": {
				"name": {"type": "string"},
				"address": {"$ref": "#/$defs/address"},
				"contactMethod": {"type": "string", "enum": ["phone", "email"]},
				"phone": {"type": "string"},
				"email": {"type": "string"}
			},
			"allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
			"if": {"properties": {"contactMethod": {"const": "phone"}}, "required": ["contactMethod"]},
			"then": {"required": ["phone"]},
			"else": {"required": ["email"]},
			"additionalProperties": false
		}`,
		Run: func(context.Context, connector.Call) (any, error) { return nil, nil },
	})
}
