// Package args turns what a model sent into the arguments of a tool: it maps
// names, repairs the usual slips, and validates against the exact schemas.
package args

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nw/nw/runtime/connector"
)

const baseURL = "nw:///"

// Schemas compiles one connector's schemas, each when a call first needs it.
// A server therefore starts without touching any.
type Schemas struct {
	definitions []connector.Definition

	mu       sync.Mutex
	compiler *jsonschema.Compiler
	compiled map[source]*jsonschema.Schema
}

// source is a schema's text and the JSON pointer of the part that is wanted.
type source struct{ text, pointer string }

// NewSchemas takes the definitions that the schemas may refer to, sorted by name.
func NewSchemas(definitions []connector.Definition) *Schemas {
	return &Schemas{definitions: definitions}
}

// Load gives the compiler a definition. Being its only loader, it also keeps a
// $ref from reaching a file or the network.
func (s *Schemas) Load(url string) (any, error) {
	i, found := slices.BinarySearchFunc(s.definitions, strings.TrimPrefix(url, baseURL),
		func(d connector.Definition, name string) int { return strings.Compare(d.Name, name) })
	if !found {
		return nil, fmt.Errorf("no schema is defined at %s", url)
	}
	return jsonschema.UnmarshalJSON(strings.NewReader(s.definitions[i].Schema))
}

func (s *Schemas) compile(src source) (*jsonschema.Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if schema, ok := s.compiled[src]; ok {
		return schema, nil
	}
	if s.compiler == nil {
		s.compiler = jsonschema.NewCompiler()
		s.compiler.DefaultDraft(jsonschema.Draft2020)
		s.compiler.UseLoader(s)
		s.compiled = map[source]*jsonschema.Schema{}
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(src.text))
	if err != nil {
		return nil, err
	}
	// Definitions have no dash in their names, so this cannot hide one.
	url := baseURL + "inline-" + strconv.Itoa(len(s.compiled))
	if err := s.compiler.AddResource(url, document); err != nil {
		return nil, err
	}
	schema, err := s.compiler.Compile(url + "#" + src.pointer)
	if err != nil {
		s.compiler = nil // the URL is spent, so start afresh
		return nil, err
	}
	s.compiled[src] = schema
	return schema, nil
}
