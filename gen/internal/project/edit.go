package project

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"github.com/nw/nw/gen/internal/tree"
)

// SetConnector returns a connectors.yaml in which a connector has the given
// members, beside any others that it had. A new connector is inserted as text,
// so that no other byte changes; an edit keeps comments, but not blank lines.
func SetConnector(data []byte, id string, members *tree.Node) ([]byte, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, err
	}
	entry := toYAML(tree.NewObject().Set(id, members))
	if len(document.Content) == 0 {
		return appendLines(text, len(text), "connectors:\n"+indent(encode(entry, 2), 2)), nil
	}
	root := document.Content[0]
	key, connectors := lookUp(root, "connectors")
	if connectors == nil || (connectors.Kind != yaml.MappingNode && connectors.Tag != "!!null") {
		return nil, errors.New("it has no connectors mapping")
	}
	_, existing := lookUp(connectors, id)
	if existing == nil && root.Style == 0 && connectors.Style == 0 && connectors.Value == "" {
		step := 2
		if len(connectors.Content) > 0 {
			step = connectors.Content[0].Column - key.Column
		}
		return appendLines(text, endOfBlock(text, key), indent(encode(entry, step), key.Column-1+step)), nil
	}
	if existing == nil {
		connectors.Kind, connectors.Tag, connectors.Value, connectors.Style = yaml.MappingNode, "", "", 0
		connectors.Content = append(connectors.Content, entry.Content...)
	} else if !update(existing, entry.Content[1]) {
		return data, nil
	}
	return appendLines(nil, 0, encode(&document, 2)), nil
}

// update sets a mapping's members, and reports whether anything changed.
func update(target, members *yaml.Node) (changed bool) {
	for i := 0; i < len(members.Content); i += 2 {
		name, value := members.Content[i].Value, members.Content[i+1]
		switch _, old := lookUp(target, name); {
		case old == nil:
			target.Content, changed = append(target.Content, members.Content[i], value), true
		case name == "headers" && old.Kind == yaml.MappingNode:
			changed = update(old, value) || changed
		case !sameValue(old, value):
			value.LineComment = old.LineComment
			*old, changed = *value, true
		}
	}
	return changed
}

func sameValue(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, sameValue)
}

func lookUp(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// endOfBlock is the offset after the last line that is indented under a key.
func endOfBlock(text []byte, key *yaml.Node) int {
	end, offset, number := 0, 0, 0
	for line := range bytes.Lines(text) {
		number, offset = number+1, offset+len(line)
		content := bytes.TrimLeft(line, " ")
		switch nested := len(line)-len(content) >= key.Column; {
		case number <= key.Line, nested && len(bytes.TrimSpace(content)) > 0:
			end = offset
		case len(bytes.TrimSpace(content)) > 0 && content[0] != '#':
			return end
		}
	}
	return end
}

// appendLines inserts lines at an offset, with the text's own line endings.
func appendLines(text []byte, at int, lines string) []byte {
	if at > 0 && text[at-1] != '\n' {
		lines = "\n" + lines
	}
	if bytes.Contains(text, []byte("\r\n")) {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return slices.Concat(text[:at], []byte(lines), text[at:])
}

func indent(text string, spaces int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.Repeat(" ", spaces) + line)
	}
	return out.String()
}

func encode(node *yaml.Node, step int) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(step)
	_ = encoder.Encode(node) // nodes that were parsed, or made of strings, always encode
	_ = encoder.Close()
	return out.String()
}

// toYAML converts mappings of strings.
func toYAML(n *tree.Node) *yaml.Node {
	if n.Kind != tree.Object {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Text}
	}
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, member := range n.Kids {
		mapping.Content = append(mapping.Content, toYAML(tree.NewString(member.Key)), toYAML(member))
	}
	return mapping
}
