package tree

import (
	yamlv4 "go.yaml.in/yaml/v4"
	"gopkg.in/yaml.v3"

	"github.com/nw/nw/gen/internal/diag"
)

// ParseConfig is Parse for connectors.yaml. It reads with yaml.v3, which also
// edits that file, so nw accepts no file that it could not add a connector to.
func ParseConfig(name string, data []byte, diags *diag.List) Document {
	return parseWith(parseConfig, name, data, diags)
}

func parseConfig(file *diag.File, data []byte) (Document, *syntaxError) {
	// The spec parser goes first for its errors, which have the right line and a column.
	if _, err := parse(file, data); err != nil {
		return Document{}, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(withoutVersion(data), &document); err != nil {
		return Document{}, explainYAML(file, err)
	}
	return convertYAML(file, upgrade(document.Content[0], map[*yaml.Node]*yamlv4.Node{}))
}

func upgrade(n *yaml.Node, done map[*yaml.Node]*yamlv4.Node) *yamlv4.Node {
	if n == nil || done[n] != nil {
		return done[n]
	}
	upgraded := &yamlv4.Node{Kind: yamlv4.Kind(n.Kind), Tag: n.Tag, Value: n.Value, Line: n.Line, Column: n.Column}
	done[n] = upgraded
	upgraded.Alias = upgrade(n.Alias, done)
	for _, kid := range n.Content {
		upgraded.Content = append(upgraded.Content, upgrade(kid, done))
	}
	return upgraded
}
