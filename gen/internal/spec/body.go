package spec

import (
	"errors"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
)

// The media types of forms.
const (
	URLEncoded = "application/x-www-form-urlencoded"
	FormData   = "multipart/form-data"
)

// Body is a request body in each media type that the API takes.
type Body struct {
	Node        *tree.Node
	Required    bool
	Description string
	Content     []Media
}

// Media is a body in one media type.
type Media struct {
	Type   string
	Node   *tree.Node
	Schema *tree.Node
	// Fields says how to write the members of a form.
	Fields map[string]Field
}

// Field is a form member's encoding. It has a style or a media type, or neither.
type Field struct {
	Style         connector.Style
	Explode       bool
	AllowReserved bool
	MediaType     string
}

func (d *Document) requestBody(entry *tree.Node) (*Body, error) {
	n, err := d.resolve(entry, d.need)
	if err != nil {
		return nil, err
	}
	d.respell(n, bodyKeys)
	body := &Body{Node: n, Required: d.isSet(n, "required"), Description: n.Get("description").String()}
	content, err := d.resolve(n.Get("content"), d.need)
	if err != nil {
		return nil, err
	}
	for _, entry := range content.Members() {
		node, err := d.resolve(entry, d.need)
		if err != nil {
			return nil, err
		}
		media := Media{Type: strings.TrimSpace(entry.Key), Node: entry, Schema: node.Get("schema"), Fields: map[string]Field{}}
		if item := node.Get("itemSchema"); media.Schema == nil && item != nil {
			media.Schema = tree.NewObject().Set("type", tree.NewString("array")).Set("items", item)
		}
		if media.Schema == nil && strings.Contains(media.Type, "json") {
			media.Schema = d.schemaOfExample(node)
		}
		for _, encoding := range node.Get("encoding").Members() {
			media.Fields[encoding.Key] = d.field(encoding)
		}
		body.Content = append(body.Content, media)
	}
	if schema := n.Get("schema"); body.Content == nil && schema != nil {
		d.diags.Warnf("body-content", schema.Pos, "the request body has a schema but no content; read as application/json")
		body.Content = []Media{{Type: "application/json", Node: n, Schema: schema}}
	}
	if body.Content == nil {
		return nil, nil
	}
	return body, nil
}

// schemaOfExample takes from a body's example that it is an object or a list.
// Were any value allowed, JSON that a caller gives as text would be sent as a string.
func (d *Document) schemaOfExample(media *tree.Node) *tree.Node {
	example := media.Get("example")
	if named := media.Get("examples").Members(); example == nil && len(named) > 0 {
		example = d.Peek(named[0]).Get("value")
	}
	name := "object"
	if example.Is(tree.Array) {
		name = "array"
	} else if !example.Is(tree.Object) {
		return nil
	}
	d.diags.Warnf("body-example", example.Pos, "the body has no schema; read as an %s, like its example", name)
	return tree.NewObject().Set("type", tree.NewString(name)).Set("description", tree.NewString("For example: "+example.JSON()))
}

// field follows OpenAPI: any of style, explode and allowReserved beats contentType.
func (d *Document) field(encoding *tree.Node) Field {
	f := Field{MediaType: encoding.Get("contentType").String()}
	if encoding.Get("style") != nil || encoding.Get("explode") != nil || encoding.Get("allowReserved") != nil {
		f.Style, f.Explode = d.style(encoding, openapi3.ParameterInQuery)
		f.AllowReserved = d.isSet(encoding, "allowReserved")
	}
	return f
}

// swaggerBody turns Swagger's body or formData parameters into a request body.
func (d *Document) swaggerBody(o *Operation, parameters []*Parameter) (*Body, error) {
	consumes := d.inherited(o, "consumes")
	if i := slices.IndexFunc(parameters, func(p *Parameter) bool { return p.In == inBodySwagger }); i >= 0 {
		if len(parameters) > 1 {
			return nil, errors.New("it has both a body and formData parameters")
		}
		p := parameters[i]
		body := &Body{Node: p.Node, Required: p.Required, Description: p.Description}
		if consumes == nil {
			consumes = []string{"application/json"}
		}
		for _, mediaType := range consumes {
			body.Content = append(body.Content, Media{Type: mediaType, Node: p.Node, Schema: p.Shape})
		}
		return body, nil
	}

	body := &Body{Node: parameters[0].Node}
	media := Media{Type: URLEncoded, Node: body.Node, Fields: map[string]Field{}}
	offers := func(mediaType string) bool {
		return slices.ContainsFunc(consumes, func(offered string) bool { return strings.HasPrefix(offered, mediaType) })
	}
	if offers(FormData) && !offers(URLEncoded) {
		media.Type = FormData
	}
	properties, required := tree.NewObject(), tree.NewArray()
	for _, p := range parameters {
		schema := p.Shape
		if schema == nil {
			schema = inlineSchema(p.Node)
		}
		properties.Set(p.Name, schema)
		if p.Required {
			body.Required, required.Kids = true, append(required.Kids, tree.NewString(p.Name))
		}
		switch typeName := schema.Get("type").String(); {
		case typeName == "file" || schema.Get("format").String() == "binary" || schema.Get("items").Get("type").String() == "file":
			media.Type = FormData
		case typeName == "array":
			media.Fields[p.Name] = Field{Style: p.Style, Explode: p.Explode}
		}
	}
	media.Schema = tree.NewObject().Set("type", tree.NewString("object")).Set("properties", properties).Set("required", required)
	body.Content = []Media{media}
	return body, nil
}
