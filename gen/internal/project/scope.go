package project

import (
	"cmp"
	_ "embed"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
)

//go:embed scope.schema.json
var scopeSchema string

// MaxScopeToolName is the longest tool_name of a scope, and maxToolName what clients accept.
const (
	MaxScopeToolName = 40
	maxToolName      = 64
)

// Scope is an mcp-scope.yaml: a curated connector, and how users sign in to it.
type Scope struct {
	// Server is a DNS label.
	Server    string
	Connector *Connector
	// SignIn is nil unless calls act with each user's own token.
	SignIn *SignIn
}

// SignIn is the API's OAuth server: an OpenID Connect issuer, or else its endpoints.
type SignIn struct {
	Issuer                                  string
	AuthorizationURL, TokenURL, UserInfoURL string
	Scopes                                  []string
}

var (
	dnsLabel  = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`)
	snakeCase = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	endpoint  = regexp.MustCompile(`^\s*([A-Za-z]+)\s+(/.*?)\s*$`)
)

// IsDNSLabel reports whether Kubernetes allows a text as the name of a server or a namespace.
func IsDNSLabel(text string) bool { return dnsLabel.MatchString(text) }

// ParseScope reads a scope as the entry of connectors.yaml that would say the
// same. Like Parse, it returns what it could read. id may be empty.
func ParseScope(path string, data []byte, id string, diags *diag.List) *Scope {
	root := readChecked(path, data, scopeSchema, diags)
	p := parser{filepath.Dir(path), diags}
	name, source := root.Get("server").Get("name"), root.Get("spec").Get("source")
	c := &Connector{
		ID: id, Pos: name.Where(), Served: true, OnlyListed: true, MaxNameLength: maxToolName,
		BaseURL: root.Get("spec").Get("base_url").String(),
		Spec:    spec.Source{Pos: source.Where(), Allowed: []string{projectFolder(p.folder)}},
	}
	if source.String() != "" {
		c.Spec.Location = p.place(source.String())
	}
	if c.BaseURL != "" {
		p.check(root.Get("spec").Get("base_url"), CheckBaseURL(c.BaseURL))
	}
	if name.Is(tree.String) && !IsDNSLabel(name.Text) {
		diags.Errorf(name.Pos, "the server's name must be at most 63 lower-case letters, digits and inner hyphens")
	}
	if named := cmp.Or(root.Get("runtime").Get("connector_id"), name); id == "" {
		c.ID = strings.ReplaceAll(named.String(), "-", "_")
		if err := CheckID(c.ID); err != nil {
			if named != nil {
				diags.Errorf(named.Pos, "%v", err).WithFix("set runtime.connector_id, or pass --connector-id")
			}
			c.ID = "api" // so that the tools are still held against the spec
		}
	}
	for _, group := range root.Get("groups").Items() {
		for _, tool := range group.Get("tools").Items() {
			if t := p.scopedTool(tool); t != nil {
				c.Tools = append(c.Tools, t)
			}
		}
	}
	scope := &Scope{Server: name.String(), Connector: c}
	p.scopeAuth(scope, root.Get("auth"))
	diags.SortByPlace()
	return scope
}

// keyed stands for a member of connectors.yaml, at a place in the scope.
func keyed(key string, at *tree.Node) *tree.Node {
	return &tree.Node{Kind: tree.Object, Key: key, Pos: at.Where()}
}

func (p parser) scopedTool(n *tree.Node) *Tool {
	name := n.Get("tool_name")
	if name.Is(tree.String) && (!snakeCase.MatchString(name.Text) || len(name.Text) > MaxScopeToolName) {
		p.diags.Errorf(name.Pos, "%s must be snake_case, in at most %d characters", name.Text, MaxScopeToolName)
	}
	parts := endpoint.FindStringSubmatch(n.Get("endpoint").String())
	if parts == nil {
		if written := n.Get("endpoint"); written.Is(tree.String) {
			p.diags.Errorf(written.Pos, "an endpoint is a method and a path, such as GET /pets/{id}")
		}
		return nil
	}
	t := &Tool{Node: keyed(strings.ToUpper(parts[1])+" "+parts[2], n.Get("endpoint")), Name: name.String()}
	t.Node.Set("name", cmp.Or(name, n))
	t.Description = strings.TrimSpace(strings.Join(append([]string{strings.TrimSpace(n.Get("description").String())}, n.Get("hints").Strings()...), "\n"))
	t.OnlyListed = n.Get("parameters").Is(tree.Array)
	if blank := n.Get("parameters"); blank.Is(tree.Null) { // what is left when the last entry is removed
		p.diags.Warnf("blank-parameters", blank.Pos, "parameters is blank, so %s keeps all its arguments", name.String()).
			WithFix("write parameters: [] for none, or remove the key for all")
	}
	for _, parameter := range n.Get("parameters").Items() {
		key, in, required := parameter.Get("name"), parameter.Get("location"), parameter.Get("required")
		if key == nil || in == nil {
			continue
		}
		a := &Argument{Node: keyed(key.String(), key), In: connector.Location(in.String()), Description: strings.TrimSpace(parameter.Get("description").String())}
		if required.Is(tree.Bool) {
			a.Required = new(required.True())
			a.Node.Set("required", required)
		}
		t.Arguments = append(t.Arguments, a)
	}
	return t
}

func (p parser) scopeAuth(scope *Scope, n *tree.Node) {
	address := func(key string, needed bool) string {
		text := n.Get(key).String()
		if parsed, err := url.Parse(text); text == "" && needed {
			p.diags.Errorf(n.Pos, "auth of type %s lacks %s", n.Get("type").String(), key)
		} else if text != "" && (err != nil || parsed.Scheme != "https" || parsed.Host == "") {
			p.diags.Errorf(n.Get(key).Pos, "%s must be an https URL", key)
		}
		return text
	}
	switch n.Get("type").String() {
	case "none":
		scope.Connector.Auth = &Auth{}
	case "oidc":
		scope.SignIn = &SignIn{Issuer: address("issuer", true)}
	case "oauth2":
		scope.SignIn = &SignIn{AuthorizationURL: address("authorization_url", true), TokenURL: address("token_url", true), UserInfoURL: address("userinfo_url", false)}
	}
	if scope.SignIn != nil {
		scope.SignIn.Scopes = n.Get("scopes_required").Strings()
		scope.Connector.Auth = p.auth(scope.Connector.ID, tree.NewObject().Set("provider", tree.NewString("upstream_bearer")))
	}
}
