package project

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/words"
)

// Schema is the JSON Schema of connectors.yaml. nw validates with it, so an
// editor that uses it agrees with nw.
//
//go:embed connectors.schema.json
var Schema string

const schemaURL = "nw:///schema.json"

// validate reports each place where a file breaks the schema.
func validate(root *tree.Node, schema string, diags *diag.List) {
	compiler := jsonschema.NewCompiler()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err = errors.Join(err, compiler.AddResource(schemaURL, document)); err != nil {
		panic(err) // the schema is embedded, and every test uses it
	}
	failure, _ := errors.AsType[*jsonschema.ValidationError](compiler.MustCompile(schemaURL).Validate(root.Plain()))
	for pending := []*jsonschema.ValidationError{failure}; len(pending) > 0 && failure != nil; pending = pending[1:] {
		if e := pending[0]; len(e.Causes) > 0 {
			pending = append(pending, e.Causes...)
		} else {
			report(root, e, compiler.MustCompile(e.SchemaURL), diags)
		}
	}
}

func report(root *tree.Node, e *jsonschema.ValidationError, schema *jsonschema.Schema, diags *diag.List) {
	node, name := root, "the file"
	for _, token := range e.InstanceLocation {
		if node = node.Child(token); node.Key != "" {
			name = node.Key
		}
	}
	place := cmp.Or(strings.Join(e.InstanceLocation, "."), name)
	switch fault := e.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		known := slices.Sorted(maps.Keys(schema.Properties))
		for _, key := range fault.Properties {
			d := diags.Errorf(node.Get(key).Pos, "unknown key %q in %s", key, place)
			if near := words.Nearest(key, slices.Values(known)); near != "" {
				d.WithFix("did you mean %s?", near)
			} else {
				d.WithFix("use one of %s", strings.Join(known, ", "))
			}
		}
	case *kind.Required:
		diags.Errorf(node.Pos, "%s lacks %s", name, strings.Join(fault.Missing, " and "))
	case *kind.Type:
		names := strings.NewReplacer("object", "a mapping", "array", "a list", "string", "text", "boolean", "true or false", "integer", "a whole number", "number", "a number")
		wanted := slices.DeleteFunc(slices.Clone(fault.Want), func(name string) bool { return name == "null" })
		diags.Errorf(node.Pos, "%s must be %s, not %s", name, names.Replace(strings.Join(wanted, " or ")), node.Kind)
	case *kind.Enum:
		var choices []string
		for _, choice := range fault.Want {
			choices = append(choices, fmt.Sprint(choice))
		}
		diags.Errorf(node.Pos, "%s cannot be %s", name, node.JSON()).WithFix("use one of %s", strings.Join(choices, ", "))
	default:
		diags.Errorf(node.Pos, "%s: %s", name, fault.LocalizedString(message.NewPrinter(language.English)))
	}
}
