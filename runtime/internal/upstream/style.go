package upstream

import (
	"strconv"
	"strings"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/value"
)

// escaper makes text safe for the place where it goes.
type escaper func(string) string

func verbatim(text string) string { return text }

func keeping(keep string) escaper {
	return func(text string) string { return escape(text, keep) }
}

// pair is a name, not yet escaped, and an escaped value.
type pair struct{ name, value string }

// styleOf fills in OpenAPI's defaults.
func styleOf(arg *connector.Arg) (style connector.Style, explode bool) {
	switch {
	case arg.Style != "":
		return arg.Style, arg.Explode
	case arg.In == connector.InPath || arg.In == connector.InHeader:
		return connector.Simple, false
	default:
		return connector.Form, true
	}
}

// scalar is the text of one value. No style covers nesting, so what is nested
// goes as JSON.
func scalar(v value.Value) string {
	if v.Nested() {
		return string(v.Append(nil))
	}
	return v.Text
}

// asDocument turns a value that has a media type into the text of that type.
func asDocument(arg *connector.Arg, v value.Value) value.Value {
	switch {
	case arg.MediaType == "":
		return v
	case isJSON(arg.MediaType):
		return value.Text(string(v.Append(nil)))
	default:
		return value.Text(scalar(v))
	}
}

func isJSON(mediaType string) bool {
	kind := essence(mediaType)
	return strings.HasSuffix(kind, "/json") || strings.HasSuffix(kind, "+json")
}

// essence is a media type without its parameters, in lower case.
func essence(mediaType string) string {
	text, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(text))
}

// join lists a value's parts. assign stands between a member's name and value.
func join(v value.Value, separator, assign string, esc escaper) string {
	if !v.Nested() {
		return esc(v.Text)
	}
	parts := make([]string, len(v.Kids))
	for i, kid := range v.Kids {
		parts[i] = esc(scalar(kid))
		if v.Kind == value.Object {
			parts[i] = esc(kid.Key) + assign + parts[i]
		}
	}
	return strings.Join(parts, separator)
}

func delimiter(style connector.Style, esc escaper) string {
	switch style {
	case connector.SpaceDelimited:
		return esc(" ")
	case connector.PipeDelimited:
		return esc("|")
	case connector.TabDelimited:
		return esc("\t")
	default:
		return ","
	}
}

// inline writes a value in one of the styles of paths and headers.
func inline(arg *connector.Arg, v value.Value, esc escaper) string {
	v = asDocument(arg, v)
	style, explode := styleOf(arg)
	separator := delimiter(style, esc)
	assign := separator
	if explode {
		assign = "="
	}
	switch style {
	case connector.Label:
		if explode {
			separator = "."
		}
		return "." + join(v, separator, assign, esc)
	case connector.Matrix:
		var out strings.Builder
		for _, p := range pairs(arg, v, esc) {
			out.WriteString(";" + esc(p.name))
			if p.value != "" {
				out.WriteString("=" + p.value)
			}
		}
		return out.String()
	default:
		return join(v, separator, assign, esc)
	}
}

// pairs writes a value in one of the styles of queries, forms and cookies.
func pairs(arg *connector.Arg, v value.Value, esc escaper) []pair {
	name := arg.WireName()
	style, explode := styleOf(arg)
	switch {
	case !v.Nested():
		return []pair{{name, esc(v.Text)}}
	case style == connector.DeepObject:
		return brackets(nil, name, v, esc)
	case !explode:
		separator := delimiter(style, esc)
		return []pair{{name, join(v, separator, separator, esc)}}
	}
	var list []pair
	for _, kid := range v.Kids {
		switch {
		case v.Kind == value.Array:
			list = append(list, pair{name, esc(scalar(kid))})
		case kid.Kind == value.Array:
			for _, item := range kid.Kids {
				list = append(list, pair{kid.Key, esc(scalar(item))})
			}
		default:
			list = append(list, pair{kid.Key, esc(scalar(kid))})
		}
	}
	return list
}

// brackets writes a[b][0]=c. An empty list or object is a[b]=, which is how
// such APIs clear a field.
func brackets(list []pair, name string, v value.Value, esc escaper) []pair {
	if len(v.Kids) == 0 {
		return append(list, pair{name, esc(v.Text)})
	}
	for i, kid := range v.Kids {
		key := kid.Key
		if v.Kind == value.Array {
			key = strconv.Itoa(i)
		}
		list = brackets(list, name+"["+key+"]", kid, esc)
	}
	return list
}

// queryPairs is pairs with the escaping of a query or a form.
func queryPairs(arg *connector.Arg, v value.Value) []pair {
	keep := keepNone
	if arg.AllowReserved {
		keep = keepInQuery
	}
	if arg.In == connector.InField && v.Kind == value.Array && arg.MediaType != "" && arg.Style == "" {
		// A form's media type is that of each item of a list.
		var list []pair
		for _, item := range v.Kids {
			list = append(list, pairs(arg, asDocument(arg, item), keeping(keep))...)
		}
		return list
	}
	return pairs(arg, asDocument(arg, v), keeping(keep))
}

func appendQuery(query []byte, list ...pair) []byte {
	for _, p := range list {
		if len(query) > 0 {
			query = append(query, '&')
		}
		query = append(append(append(query, escape(p.name, keepInName)...), '='), p.value...)
	}
	return query
}
