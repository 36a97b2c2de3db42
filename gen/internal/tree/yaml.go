package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/nw/nw/gen/internal/diag"
)

// MaxAliasExpansion bounds what YAML aliases may add to a document, counting a
// value as one and each 64 bytes of its text as another.
const MaxAliasExpansion = 2_000_000

type yamlConverter struct {
	Document
	file     *diag.File
	expanded int
	// alias is the outermost alias that is being expanded.
	alias *yaml.Node
}

func parseYAML(file *diag.File, data []byte) (Document, *syntaxError) {
	// yaml.v3 knows the directive of YAML 1.1 alone, though it reads 1.2.
	if bytes.HasPrefix(data, []byte("%YAML 1.2")) {
		data = append([]byte("#"), data[1:]...)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	c := yamlConverter{file: file}
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Document{}, explainYAML(file, err)
		}
		content := document.Content[0]
		if content.ShortTag() == "!!null" {
			continue // a stray --- at either end
		}
		if c.Root != nil {
			return Document{}, &syntaxError{file.At(content.Line, content.Column), "the file holds a second YAML document", "keep one document in a file"}
		}
		var err *syntaxError
		if c.Root, err = c.convert(content, 1); err != nil {
			return Document{}, err
		}
	}
	if c.Root == nil {
		return Document{}, &syntaxError{pos: file.At(1, 1), message: "the file is empty"}
	}
	return c.Document, nil
}

var yamlErrorLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func explainYAML(file *diag.File, err error) *syntaxError {
	line, message := 1, err.Error()
	if match := yamlErrorLine.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = message[len(match[0]):]
	}
	// yaml.v3 counts lines from 0 in its parser's errors, and from 1 in its scanner's.
	if strings.HasPrefix(message, "did not find expected") && !strings.Contains(message, "':'") {
		line++
	}
	e := &syntaxError{pos: file.At(line, 1), message: "invalid YAML: " + message}
	switch {
	case strings.Contains(message, "cannot start any token"), strings.Contains(message, "tab character"):
		e.fix = "indent with spaces, not tabs, and quote a value that starts with @, ` or %"
	case strings.Contains(message, "mapping values are not allowed"):
		e.fix = "check the indentation, and quote a value that holds \": \""
	case strings.Contains(message, "expected ',' or"):
		e.fix = "close the bracket, and quote a value that holds { } [ ] or a comma, such as \"${VAR}\""
	case strings.HasPrefix(message, "did not find expected"):
		e.fix = "check the indentation of the block that starts here"
	}
	return e
}

func (c *yamlConverter) convert(source *yaml.Node, depth int) (*Node, *syntaxError) {
	n := &Node{Pos: c.file.At(source.Line, source.Column)}
	if c.alias != nil {
		if c.expanded += 1 + len(source.Value)/64; c.expanded > MaxAliasExpansion {
			return nil, &syntaxError{pos: c.file.At(c.alias.Line, c.alias.Column), message: fmt.Sprintf("YAML aliases expand to more than %d values", MaxAliasExpansion)}
		}
	}
	if depth > MaxDepth { // also where an alias that contains itself ends
		return nil, tooDeep(n.Pos)
	}
	switch source.Kind {
	case yaml.AliasNode:
		if c.alias == nil {
			c.alias = source
			defer func() { c.alias = nil }()
		}
		return c.convert(source.Alias, depth)
	case yaml.SequenceNode:
		n.Kind, n.Kids = Array, make([]*Node, len(source.Content))
		for i, item := range source.Content {
			var err *syntaxError
			if n.Kids[i], err = c.convert(item, depth+1); err != nil {
				return nil, err
			}
		}
	case yaml.MappingNode:
		n.Kind = Object
		return n, c.members(n, source, depth)
	default:
		n.Kind, n.Text = scalarKind(source), source.Value
	}
	return n, nil
}

// scalarKind follows YAML 1.2's JSON schema, as OpenAPI asks: NO, 2024-06-01,
// 010 and 1_000 all stay text.
func scalarKind(source *yaml.Node) Kind {
	switch tag := source.ShortTag(); {
	case tag == "!!null":
		return Null
	case tag == "!!bool" && (strings.EqualFold(source.Value, "true") || strings.EqualFold(source.Value, "false")):
		return Bool
	case (tag == "!!int" || tag == "!!float") && IsNumber(source.Value):
		return Number
	default:
		return String
	}
}

func (c *yamlConverter) members(n *Node, source *yaml.Node, depth int) *syntaxError {
	var merged []*Node
	n.Kids = make([]*Node, 0, len(source.Content)/2)
	for i := 0; i < len(source.Content); i += 2 {
		key := source.Content[i]
		pos := c.file.At(key.Line, key.Column)
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if key.Kind != yaml.ScalarNode {
			return &syntaxError{pos, "a key must be text", "quote a key or a value that starts with { or ["}
		}
		member, err := c.convert(source.Content[i+1], depth+1)
		if err != nil {
			return err
		}
		if key.ShortTag() == "!!merge" {
			for _, base := range append([]*Node{member}, member.Items()...) {
				merged = append(merged, base.Members()...)
			}
			continue
		}
		member.Key, member.Pos = key.Value, pos
		n.Kids = append(n.Kids, member)
	}
	n.Kids = c.dedupe(n.Kids)
	if merged != nil {
		taken := map[string]bool{}
		n.Kids = append(n.Kids, merged...)
		n.Remove(func(member *Node) bool { // the first of a name wins
			defer func() { taken[member.Key] = true }()
			return taken[member.Key]
		})
	}
	return nil
}
