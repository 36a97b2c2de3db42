package verify

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nw/nw/gen/internal/lower"
	"github.com/nw/nw/runtime/connector"
)

// route recognises the requests for one operation.
type route struct {
	tool *lower.Tool
	path template
	// query has the values that the operation's path gives after a question mark.
	query map[string]template
	// literals counts the characters that are not parameters: more is more specific.
	literals int
}

// template is a text with path parameters in it.
type template struct {
	// prefix is the text before the first of them.
	prefix   string
	literals int
	names    []string
	pattern  func() *regexp.Regexp
}

func newRoute(tool *lower.Tool) *route {
	path, query, _ := strings.Cut(tool.Request.Template, "?")
	spansSegments := func(name string) bool {
		return slices.ContainsFunc(tool.Args, func(a connector.Arg) bool { return a.WireName() == name && a.MultiSegment })
	}
	r := &route{tool: tool, path: newTemplate(path, spansSegments), query: map[string]template{}}
	r.literals = r.path.literals + len(query)
	values, _ := url.ParseQuery(query)
	for name := range values {
		r.query[name] = newTemplate(values.Get(name), func(string) bool { return true })
	}
	return r
}

func newTemplate(text string, mayHoldSlash func(name string) bool) template {
	var t template
	t.prefix, _, _ = strings.Cut(text, "{")
	var pattern strings.Builder
	for rest := text; rest != ""; {
		literal, after, isParameter := strings.Cut(rest, "{")
		pattern.WriteString(regexp.QuoteMeta(strings.ReplaceAll(literal, "%", "%25")))
		t.literals += len(literal)
		if !isParameter {
			break
		}
		var name string
		name, rest, _ = strings.Cut(after, "}")
		t.names = append(t.names, name)
		if mayHoldSlash(name) {
			pattern.WriteString("(.+?)")
		} else {
			pattern.WriteString("([^/]+?)")
		}
	}
	t.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)^" + pattern.String() + "$") })
	return t
}

// match returns the decoded path parameters, if the URL is this route's.
func (r *route) match(u *url.URL) (map[string]string, bool) {
	if !strings.HasPrefix(u.Path, r.path.prefix) {
		return nil, false
	}
	values := map[string]string{}
	for name, t := range r.query {
		if !t.read(strings.ReplaceAll(u.Query().Get(name), "%", "%25"), values) {
			return nil, false
		}
	}
	// Decode all but the escapes that tell a slash in a value from one between segments.
	path, _ := url.PathUnescape(strings.NewReplacer("%2F", "%252F", "%2f", "%252F", "%25", "%2525").Replace(u.EscapedPath()))
	return values, r.path.read(path, values)
}

// read adds the parameters of a text that fits the template to values.
func (t template) read(text string, values map[string]string) bool {
	found := t.pattern().FindStringSubmatch(strings.ToValidUTF8(text, "?"))
	if found == nil {
		return false
	}
	for i, name := range t.names {
		values[name], _ = url.PathUnescape(found[i+1])
	}
	return true
}
