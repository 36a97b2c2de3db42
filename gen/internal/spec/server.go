package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/tree"
)

// Server is a base URL with its variables at their defaults. It may be relative.
type Server struct {
	URL string
	Pos diag.Pos
}

// Servers are the spec's own, the preferred one first.
func (d *Document) Servers() []Server {
	if d.swagger {
		return d.swaggerServers(d.Root.Get("schemes").Strings())
	}
	return d.servers(d.Root)
}

// ServersOf are those that an operation or its path puts in place of the spec's.
func (d *Document) ServersOf(o *Operation) []Server {
	if schemes := o.Node.Get("schemes").Strings(); d.swagger && schemes != nil {
		return d.swaggerServers(schemes)
	}
	if own := d.servers(o.Node); own != nil {
		return own
	}
	return d.servers(o.item)
}

func (d *Document) servers(owner *tree.Node) []Server {
	var servers []Server
	for _, entry := range d.Peek(owner.Get("servers")).Items() {
		n := d.Peek(entry)
		server := openapi3.Server{URL: strings.TrimSpace(cmp.Or(n.Get("url").String(), n.String()))}
		names, _ := server.ParameterNames() // a stray brace stays in the URL, which is then not used
		for _, name := range names {
			variable := n.Get("variables").Get(name)
			if fallback := cmp.Or(variable.Get("default"), variable.Get("enum").Child("0")); fallback != nil {
				server.URL = strings.ReplaceAll(server.URL, "{"+name+"}", fallback.String())
			}
		}
		servers = append(servers, Server{server.URL, cmp.Or(n.Get("url"), entry).Pos})
	}
	return servers
}

func (d *Document) swaggerServers(schemes []string) []Server {
	host, basePath := d.Root.Get("host"), "/"+strings.TrimPrefix(d.Root.Get("basePath").String(), "/")
	if host.String() == "" {
		return []Server{{basePath, cmp.Or(d.Root.Get("basePath"), d.Root).Pos}}
	}
	scheme := "https://"
	switch {
	case strings.Contains(host.Text, "://"):
		scheme = ""
	case slices.Contains(schemes, "http") && !slices.Contains(schemes, "https"):
		scheme = "http://"
	case schemes == nil && d.URL() != nil:
		scheme = "//" // Swagger's default: the one that the spec came by
	}
	return []Server{{scheme + strings.TrimSuffix(host.Text, "/") + basePath, host.Pos}}
}
