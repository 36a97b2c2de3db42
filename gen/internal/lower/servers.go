package lower

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
)

// placeholderHost finds names that are reserved for examples, and those that
// ask to be replaced. Anyone may own one of the latter.
var placeholderHost = regexp.MustCompile(`(?i)(^|\.)example\.(com|org|net)$|\.(local|example|invalid|test)$|` +
	`(^|[.-])(your|my)[-_]?(domain|subdomain|company|org|organization|host|server|instance|site|tenant|account|store|shop|app|api)([.-]|$)|` +
	`(^|\.)(your[-_]|change[-_]?me|replace[-_]?me|placeholder\.)|^(host|hostname|domain|server|unknown)(\.com)?$`)

func (l *lowering) setServers() {
	if l.config.BaseURL != "" {
		return // it replaces them all
	}
	var sharedErr error
	shared := l.Document.Servers()
	signed := slices.ContainsFunc(l.Tools, l.needsCredential)
	l.Connector.Server, sharedErr = l.chooseServer(shared, signed)
	fix := "pass --base-url, set base_url in connectors.yaml, or set " + l.Connector.Variable("BASE_URL") + " when you run the server"
	for _, tool := range l.Tools {
		own := l.Document.ServersOf(tool.Operation)
		if own == nil {
			if sharedErr != nil {
				at := l.Document.Root.Pos
				if len(shared) > 0 {
					at = shared[0].Pos
				}
				l.diags.Warnf("server", at, "%v, so calls need a base URL", sharedErr).WithFix("%s", fix)
			}
			continue
		}
		server, err := l.chooseServer(own, l.needsCredential(tool))
		if err != nil {
			server = connector.NoServer
			l.diags.Warnf("server", own[0].Pos, "%v, so calls need a base URL", err).WithFix("%s", fix)
		}
		if server != l.Connector.Server {
			tool.Server = server
		}
	}
}

// needsCredential is false for a tool that can run anonymously. The runtime
// still keeps a credential that is set from going out in the clear.
func (l *lowering) needsCredential(tool *Tool) bool {
	security := l.Connector.SecurityOf(tool.Tool)
	return len(security) > 0 && !slices.ContainsFunc(security, func(names []string) bool { return len(names) == 0 })
}

// chooseServer takes the first server, or its HTTPS twin. It never falls back
// on a later one, which may be another environment altogether.
func (l *lowering) chooseServer(servers []spec.Server, signed bool) (string, error) {
	text := "/" // OpenAPI's default
	if len(servers) > 0 {
		text = servers[0].URL
	}
	if rest, plain := strings.CutPrefix(text, "http://"); plain && slices.ContainsFunc(servers, func(s spec.Server) bool { return s.URL == "https://"+rest }) {
		text = "https://" + rest
	}
	if reference, err := url.Parse(text); err == nil && !reference.IsAbs() && !strings.Contains(text, "{") {
		switch origin := l.Document.URL(); {
		case origin != nil:
			resolved := origin.ResolveReference(reference)
			resolved.User, resolved.RawQuery = nil, reference.RawQuery
			text = resolved.String()
		case reference.Host != "":
			text = "https:" + text
		case len(servers) == 0 || text == "/":
			return "", errors.New("the spec names no server")
		default:
			return "", fmt.Errorf("the server %q is relative, and the spec is a local file", text)
		}
	}
	u, err := connector.ParseBaseURL(text)
	switch {
	case strings.ContainsAny(text, "{}<>") || (err == nil && placeholderHost.MatchString(u.Hostname())):
		return "", fmt.Errorf("the server %q is a placeholder", text)
	case err != nil:
		return "", fmt.Errorf("the spec's server cannot be used: %w", err)
	case signed && connector.IsCleartext(u):
		return "", fmt.Errorf("the server %q is plain HTTP, which would expose the credential", text)
	}
	return strings.TrimRight(u.String(), "/"), nil
}
