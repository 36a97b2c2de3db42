// Package templates has the generated files that are not Go.
package templates

import (
	"bytes"
	"embed"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var files embed.FS

// Module describes a generated module. Its texts must each be one line.
type Module struct {
	// Name is the folder's and the binary's.
	Name  string
	Title string
	Mode  string
	// Combined marks the module that serves every connector.
	Combined   bool
	Connectors []Connector
	Variables  []Variable
	Tools      []Tool
	Skipped    int
}

// Connector is one API of a module.
type Connector struct {
	ID, Title string
	Tools     int
}

// Variable is an environment variable that a server reads.
type Variable struct {
	Name, Meaning string
	// Needed marks those that a first run wants.
	Needed bool
}

// Tool is a row of a module's table of tools.
type Tool struct{ Name, Kind, Summary string }

// Render fills in a template, such as README.md.
func Render(name string, module Module) ([]byte, error) {
	markdown := strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", "&lt;", "[", `\[`, "`", "\\`", "*", `\*`, "#", `\#`)
	t, err := template.New(name+".tmpl").Funcs(template.FuncMap{"text": markdown.Replace}).ParseFS(files, name+".tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, module)
	return out.Bytes(), err
}
