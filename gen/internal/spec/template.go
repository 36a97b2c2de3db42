package spec

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/words"
)

// placeholder also takes the forms of routers that leak into specs: {+name},
// {name+}, {*name}, {name=things/*} and {name:[0-9]+}.
var placeholder = regexp.MustCompile(`\{([+*]{0,2})([^{}=:]+?)([+*]?)([=:](?:[^{}]|\{[^{}]*\})*)?\}`)

// urlStandIn is how specs write the path of a request to a presigned address.
var urlStandIn = regexp.MustCompile(`(?i)^/?<[\w-]*ur[li]>$`)

// matchTemplate makes the path and the path parameters agree.
func (d *Document) matchTemplate(o *Operation, r *Request) error {
	// A fragment is a way to declare one path twice; it is never sent.
	template, _, _ := strings.Cut(strings.TrimSpace(o.Path), "#")
	if strings.Contains(template, "://") && !strings.HasPrefix(template, "/") {
		return errors.New("its path is a whole URL; give the origin under servers")
	}
	if urlStandIn.MatchString(template) {
		return errors.New("its path stands for a whole URL, and no argument may change the origin")
	}
	if !strings.HasPrefix(template, "/") {
		d.diags.Warnf("path-slash", o.item.Pos, "the path %q does not start with a slash; one is added", o.Path)
		template = "/" + template
	}
	template = d.dropQueryPlaceholders(d.bracePlaceholders(o, r, template), r)
	used := map[*Parameter]bool{}
	r.Template = placeholder.ReplaceAllStringFunc(template, func(match string) string {
		p := d.pathParameter(o, r, match)
		used[p] = true
		return "{" + p.Name + "}"
	})
	if strings.Count(r.Template, "{") != strings.Count(r.Template, "}") || strings.ContainsAny(placeholder.ReplaceAllString(template, ""), "{}") {
		return errors.New("its path has unbalanced braces")
	}
	if strings.Contains(r.Template, "{}") {
		return errors.New("its path has a placeholder without a name")
	}
	r.Parameters = slices.DeleteFunc(r.Parameters, func(p *Parameter) bool {
		unused := p.In == openapi3.ParameterInPath && !used[p] && !strings.Contains(r.Template, "{"+p.Name+"}")
		if unused {
			d.diags.Warnf("path-unused", p.Node.Pos, "the path parameter %s is not in %s; ignored", p.Name, o.Path)
		}
		return unused
	})
	return nil
}

var (
	// foreignPlaceholder finds Express's :id, Flask's <int:id> and Postman's {{id}}.
	foreignPlaceholder = regexp.MustCompile(`/:([\w-]+)|<(?:(\w+):)?([\w-]+)>|\{\{([\w-]+)\}\}`)
	queryExpansion     = regexp.MustCompile(`\{[?&][^{}]*\}`)
)

// bracePlaceholders rewrites the placeholders of other tools as OpenAPI's. A colon
// may be meant literally, and {{id}} may be a setting, so those must be declared.
func (d *Document) bracePlaceholders(o *Operation, r *Request, template string) string {
	return foreignPlaceholder.ReplaceAllStringFunc(template, func(match string) string {
		parts := foreignPlaceholder.FindStringSubmatch(match)
		name, converter := parts[1]+parts[3]+parts[4], parts[2]
		written, opensSegment := strings.CutPrefix(match, "/")
		if written[0] != '<' && r.find(openapi3.ParameterInPath, name) < 0 {
			if opensSegment {
				d.diags.Warnf("path-literal", o.item.Pos, "%s is sent as it stands, since %s has no path parameter %s", written, o, name).
					WithFix("if it is a placeholder, declare the parameter with an overlay")
			}
			return match
		}
		d.diags.Warnf("path-placeholder", o.item.Pos, "%s in the path is read as {%s}", written, name)
		if converter == "path" {
			name = "+" + name
		}
		return strings.TrimSuffix(match, written) + "{" + name + "}"
	})
}

// dropQueryPlaceholders removes {?a,b}, and a={a} where a is a query parameter:
// those are sent from their declarations.
func (d *Document) dropQueryPlaceholders(template string, r *Request) string {
	if !strings.Contains(template, "?") {
		return template
	}
	path, query, _ := strings.Cut(queryExpansion.ReplaceAllString(template, ""), "?")
	pairs := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		name, text, _ := strings.Cut(pair, "=")
		declared := r.find(openapi3.ParameterInQuery, name)
		if declared >= 0 && !strings.HasPrefix(text, "{") {
			r.Parameters = slices.Delete(r.Parameters, declared, declared+1) // the path fixes it
			return false
		}
		return declared >= 0
	})
	return strings.TrimSuffix(path+"?"+strings.Join(pairs, "&"), "?")
}

func (r *Request) find(in, name string) int {
	return slices.IndexFunc(r.Parameters, func(p *Parameter) bool { return p.In == in && p.Name == name })
}

// pathParameter finds or makes the parameter for a placeholder.
func (d *Document) pathParameter(o *Operation, r *Request, match string) *Parameter {
	if i := r.find(openapi3.ParameterInPath, match[1:len(match)-1]); i >= 0 && !strings.ContainsAny(match, "+*") {
		return r.Parameters[i]
	}
	parts := placeholder.FindStringSubmatch(match)
	name, constraint := strings.TrimSpace(parts[2]), parts[4]
	i := slices.IndexFunc(r.Parameters, func(p *Parameter) bool {
		return p.In == openapi3.ParameterInPath && strings.Trim(p.Name, "+*") == name
	})
	if i < 0 {
		i = slices.IndexFunc(r.Parameters, func(p *Parameter) bool {
			return p.In == openapi3.ParameterInPath && words.Fold(p.Name) == words.Fold(name) && !strings.Contains(o.Path, "{"+p.Name+"}")
		})
		if i >= 0 {
			d.diags.Warnf("path-case", r.Parameters[i].Node.Pos, "the parameter %s is read as the path's {%s}", r.Parameters[i].Name, name)
		}
	}
	if i < 0 {
		d.diags.Warnf("path-undeclared", o.Node.Pos, "%s does not declare its path parameter %s; read as a string", o, name)
		i = len(r.Parameters)
		r.Parameters = append(r.Parameters, &Parameter{
			Parameter: *openapi3.NewPathParameter(name), Node: o.Node, Style: openapi3.SerializationSimple,
			Shape: tree.NewObject().Set("type", tree.NewString("string")),
		})
	}
	p := *r.Parameters[i] // operations share parameters
	p.Name = name
	p.MultiSegment = p.MultiSegment || parts[1] != "" || parts[3] != "" || spansSegments(constraint)
	r.Parameters[i] = &p
	return &p
}

// spansSegments reports whether what follows a placeholder's name lets it hold slashes.
func spansSegments(constraint string) bool {
	if strings.HasPrefix(constraint, "=") {
		return strings.Contains(constraint, "/") || strings.Contains(constraint, "**")
	}
	return constraint == ":path" || constraint == ":.*" || constraint == ":.+"
}
