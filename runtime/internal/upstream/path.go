package upstream

import (
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/args"
	"github.com/nw/nw/runtime/internal/value"
)

// fillPath expands a tool's path template into an escaped path and the query
// that the template fixes.
func fillPath(tool *connector.Tool, values []value.Value) (path, query string, err error) {
	var out strings.Builder
	inQuery := false
	for rest := tool.Path; rest != ""; {
		literal, after, _ := strings.Cut(rest, "{")
		inQuery = inQuery || strings.Contains(literal, "?")
		out.WriteString(escape(literal, keepInPath+"/?"))
		var name string
		name, rest, _ = strings.Cut(after, "}")
		i := slices.IndexFunc(tool.Args, func(a connector.Arg) bool { return a.In == connector.InPath && a.WireName() == name })
		if i < 0 {
			continue
		}
		arg, v := &tool.Args[i], values[i]
		if inQuery {
			out.WriteString(inline(arg, v, keeping(keepNone)))
			continue
		}
		if strings.HasSuffix(literal, "'") && strings.HasPrefix(rest, "'") {
			// In OData's fn(name='{name}'), a lone quote would end the string.
			v.Text = strings.ReplaceAll(v.Text, "'", "''")
		}
		text, err := pathValue(arg, v)
		if err != nil {
			return "", "", err
		}
		out.WriteString(text)
	}
	path, query, _ = strings.Cut(out.String(), "?")
	if hasDotSegment(path) && !hasDotSegment(tool.Path) {
		return "", "", args.Faultf("the path arguments together make a . or .. segment")
	}
	return path, query, nil
}

func pathValue(arg *connector.Arg, v value.Value) (string, error) {
	raw := join(asDocument(arg, v), ",", ",", verbatim)
	switch style, _ := styleOf(arg); {
	case raw == "" && (style != connector.Matrix || (v.Nested() && len(v.Kids) == 0)):
		return "", args.Faultf("%s cannot be empty, because it is part of the path", arg.Name)
	case hasDotSegment(raw):
		return "", args.Faultf("%s cannot have a . or .. segment", arg.Name)
	case arg.MultiSegment && (strings.HasPrefix(raw, "/") || strings.Contains(raw, "//")):
		return "", args.Faultf("%s cannot start with a slash or have an empty segment", arg.Name)
	}
	keep := keepNone
	if arg.AllowReserved {
		// Without "%", which could smuggle in an encoded dot segment.
		keep = strings.TrimSuffix(keepInPath, "%")
	}
	if arg.MultiSegment {
		keep += "/"
	}
	return inline(arg, v, keeping(keep)), nil
}

// hasDotSegment also splits at backslashes and drops ;parameters, as some
// servers do before they resolve a path.
func hasDotSegment(path string) bool {
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if segment, _, _ = strings.Cut(segment, ";"); segment == "." || segment == ".." {
			return true
		}
	}
	return false
}
