// Package templates has the generated files that are not Go.
package templates

import (
	"bytes"
	"embed"
	"regexp"
	"strconv"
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

// Dockerfile describes a module's Dockerfile.
type Dockerfile struct {
	Name string
	// Context is the build context as seen from the module, and Folder the module as seen from there.
	Context, Folder string
}

// Deployment describes a server behind ToolHive, in Kubernetes.
type Deployment struct {
	// Name starts the name of each resource.
	Name, Namespace string
	// Module is the folder that is built into Image. Pushed says that the image's name is a registry's.
	Module, Image string
	Pushed        bool
	// URL is the backend's address in the cluster.
	URL string
	// Variables are the secrets that each tenant needs in TenantsFile.
	Variables   []string
	TenantsFile string
	Proxies     []Proxy
	// ClientID is that of the OAuth app that users sign in to, if SignIn is set.
	ClientID string
	SignIn   *SignIn
}

// Proxy is one tenant's way in.
type Proxy struct {
	Name, Tenant string
	// URL is where clients reach it, and Issuer who vouches for them.
	URL, Issuer string
}

// SignIn is an API's OAuth server: an OpenID Connect issuer, or else its endpoints.
type SignIn struct {
	Issuer                                  string
	AuthorizationURL, TokenURL, UserInfoURL string
	Scopes                                  []string
}

// ShellWord quotes a word for a POSIX shell, if it needs that.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var plainWord = regexp.MustCompile(`^[\w./:=@-]+$`)

// Render fills in a template, such as README.md.
func Render[Page Module | Dockerfile | Deployment](name string, page Page) ([]byte, error) {
	markdown := strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", "&lt;", "[", `\[`, "`", "\\`", "*", `\*`, "#", `\#`)
	t, err := template.New(name+".tmpl").Funcs(template.FuncMap{
		"text":  markdown.Replace,
		"quote": strconv.QuoteToASCII, // YAML reads Go's escapes
		"shell": ShellWord,
	}).ParseFS(files, name+".tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, page)
	return out.Bytes(), err
}
