package verify

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/nw/nw/gen/internal/lower"
)

// route recognises the requests for one operation.
type route struct {
	tool *lower.Tool
	// prefix is the path's text before its first parameter, and query what the path fixes.
	prefix string
	query  url.Values
	// literals counts the characters that are not parameters: more is more specific.
	literals int
	names    []string
	pattern  func() *regexp.Regexp
}

func newRoute(tool *lower.Tool) *route {
	template, query, _ := strings.Cut(tool.Request.Template, "?")
	r := &route{tool: tool, literals: len(query)}
	r.prefix, _, _ = strings.Cut(template, "{")
	r.query, _ = url.ParseQuery(query)
	var pattern strings.Builder
	for rest := template; rest != ""; {
		literal, after, isParameter := strings.Cut(rest, "{")
		pattern.WriteString(regexp.QuoteMeta(strings.ReplaceAll(literal, "%", "%25")))
		r.literals += len(literal)
		var name string
		if name, rest, _ = strings.Cut(after, "}"); !isParameter {
			break
		}
		segment := "([^/]+?)"
		for _, arg := range tool.Args {
			if arg.WireName() == name && arg.MultiSegment {
				segment = "(.+?)"
			}
		}
		r.names = append(r.names, name)
		pattern.WriteString(segment)
	}
	r.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)^" + pattern.String() + "$") })
	return r
}

// match returns the decoded path parameters, if the URL is this route's.
func (r *route) match(u *url.URL) (map[string]string, bool) {
	if !strings.HasPrefix(u.Path, r.prefix) {
		return nil, false
	}
	for name, values := range r.query {
		if u.Query().Get(name) != values[0] && !strings.Contains(values[0], "{") {
			return nil, false
		}
	}
	// Decode all but the escapes that tell a slash in a value from one between segments.
	path, _ := url.PathUnescape(strings.NewReplacer("%2F", "%252F", "%2f", "%252F", "%25", "%2525").Replace(u.EscapedPath()))
	found := r.pattern().FindStringSubmatch(strings.ToValidUTF8(path, "?"))
	if found == nil {
		return nil, false
	}
	values := map[string]string{}
	for i, name := range r.names {
		values[name], _ = url.PathUnescape(found[i+1])
	}
	return values, true
}
