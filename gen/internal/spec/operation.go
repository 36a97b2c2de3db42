package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
)

// Operation is a method on a path, as far as is needed to name and select it.
type Operation struct {
	// Path is spelled as in the spec.
	Method, Path string
	Node         *tree.Node

	ID, Summary, Description string
	Tags                     []string
	Deprecated               bool

	item *tree.Node
	// broken is why the operation cannot be read at all.
	broken error
}

func (o *Operation) String() string { return o.Method + " " + o.Path }

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

// Operations lists the spec's operations in its own order.
func (d *Document) Operations() []*Operation {
	var operations []*Operation
	for _, key := range []string{"paths", "x-ms-paths"} {
		paths, err := d.resolve(d.Root.Get(key), d.need)
		if err != nil {
			d.diags.Errorf(d.Root.Get(key).Pos, "cannot read the paths: %v", err)
		}
		for _, entry := range paths.Members() {
			if !strings.HasPrefix(entry.Key, "x-") {
				operations = append(operations, d.operationsAt(entry)...)
			}
		}
	}
	return operations
}

func (d *Document) operationsAt(entry *tree.Node) []*Operation {
	item, err := d.resolve(entry, d.need)
	if err != nil {
		return []*Operation{{Method: "*", Path: entry.Key, Node: entry, broken: err}}
	}
	var operations []*Operation
	for _, member := range item.Members() {
		if slices.Contains(methods, strings.ToLower(member.Key)) {
			operations = append(operations, d.operation(strings.ToUpper(member.Key), entry.Key, item, member))
		}
	}
	for _, member := range item.Get("additionalOperations").Members() {
		operations = append(operations, d.operation(member.Key, entry.Key, item, member))
	}
	return operations
}

func (d *Document) operation(method, path string, item, entry *tree.Node) *Operation {
	o := &Operation{Method: method, Path: path, Node: entry, item: item}
	node, err := d.resolve(entry, d.need)
	switch {
	case err != nil:
		o.broken = err
	case !node.Is(tree.Object):
		o.broken = fmt.Errorf("the operation is %s, not a mapping", node.Kind)
	case !connector.IsToken(method) || method == "CONNECT":
		o.broken = errors.New("its method cannot be sent")
	default:
		o.Node = node
		d.respell(node, operationKeys)
	}
	o.ID, o.Tags, o.Deprecated = node.Get("operationId").String(), node.Get("tags").Strings(), d.isSet(node, "deprecated")
	o.Summary, o.Description = node.Get("summary").String(), node.Get("description").String()
	if o.Summary == "" && o.Description == "" {
		o.Summary, o.Description = item.Get("summary").String(), item.Get("description").String()
	}
	return o
}

// Request is all that an operation sends.
type Request struct {
	// Template is the path with one {name} for each path parameter, and perhaps a fixed query.
	Template   string
	Parameters []*Parameter
	Body       *Body
}

// Request reads and repairs what an operation sends. An error is the reason
// why no request could be right.
func (d *Document) Request(o *Operation) (*Request, error) {
	if o.broken != nil {
		return nil, o.broken
	}
	parameters, err := d.parametersOf(o)
	if err != nil {
		return nil, err
	}
	r := &Request{}
	var inBody []*Parameter
	for _, p := range parameters {
		if p.In == inBodySwagger || p.In == inFormSwagger {
			inBody = append(inBody, p)
		} else {
			r.Parameters = append(r.Parameters, p)
		}
	}
	if node := o.Node.Get("requestBody"); node != nil && node.Kind != tree.Null {
		r.Body, err = d.requestBody(node)
	} else if inBody != nil {
		r.Body, err = d.swaggerBody(o, inBody)
	}
	if err != nil {
		return nil, err
	}
	return r, d.matchTemplate(o, r)
}

// Response is an answer that an operation declares.
type Response struct {
	// Status is a code, a range such as 2XX, or "default".
	Status  string
	Node    *tree.Node
	Content []Media
}

// Successes are the 2xx answers, or failing those the default one.
func (d *Document) Successes(o *Operation) []Response {
	declared := d.Peek(o.Node.Get("responses"))
	var responses []Response
	for _, prefix := range []string{"2", "default"} {
		for _, entry := range declared.Members() {
			if strings.HasPrefix(entry.Key, prefix) {
				node := d.Peek(entry)
				responses = append(responses, Response{entry.Key, node, d.responseContent(o, node)})
			}
		}
		if responses != nil {
			break
		}
	}
	return responses
}

func (d *Document) responseContent(o *Operation, response *tree.Node) []Media {
	var content []Media
	for _, entry := range d.Peek(response.Get("content")).Members() {
		node := d.Peek(entry)
		content = append(content, Media{Type: entry.Key, Node: node, Schema: node.Get("schema")})
	}
	if d.swagger {
		for _, mediaType := range d.inherited(o, "produces") {
			content = append(content, Media{Type: mediaType, Node: response, Schema: response.Get("schema")})
		}
		if schema := response.Get("schema"); content == nil && schema != nil {
			content = []Media{{Type: "application/json", Node: response, Schema: schema}}
		}
	}
	return content
}

// inherited reads a Swagger list that an operation may override.
func (d *Document) inherited(o *Operation, key string) []string {
	if own := o.Node.Get(key).Strings(); own != nil {
		return own
	}
	return d.Root.Get(key).Strings()
}
