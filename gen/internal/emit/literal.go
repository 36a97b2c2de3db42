package emit

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/nw/nw/runtime/connector"
)

// constants names the values that have a constant in package connector.
var constants = map[any]string{
	connector.Read: "Read", connector.Write: "Write", connector.Destructive: "Destructive",

	connector.ListMode: "ListMode", connector.SearchMode: "SearchMode", connector.OperationsMode: "OperationsMode",

	connector.InPath: "InPath", connector.InQuery: "InQuery", connector.InQueryString: "InQueryString",
	connector.InHeader: "InHeader", connector.InCookie: "InCookie", connector.InField: "InField", connector.InBody: "InBody",

	connector.Simple: "Simple", connector.Label: "Label", connector.Matrix: "Matrix", connector.Form: "Form",
	connector.SpaceDelimited: "SpaceDelimited", connector.PipeDelimited: "PipeDelimited", connector.TabDelimited: "TabDelimited",
	connector.DeepObject: "DeepObject", connector.RawCookie: "RawCookie",

	connector.JSON: "JSON", connector.JSONLines: "JSONLines", connector.URLEncoded: "URLEncoded",
	connector.Multipart: "Multipart", connector.XML: "XML", connector.Text: "Text", connector.Raw: "Raw",

	connector.ByLink: "ByLink", connector.ByURL: "ByURL", connector.ByCursor: "ByCursor",
	connector.ByLastItem: "ByLastItem", connector.ByPage: "ByPage", connector.ByOffset: "ByOffset",
}

var multiLine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

// literal writes a value of package connector as Go. It goes by reflection, so
// that a built server gets every field that `nw serve` gets. Zero fields are
// left out. In a list, the type of an item is implied.
func literal(v reflect.Value, implied bool) *jen.Statement {
	switch v.Kind() {
	case reflect.String:
		if v.Type().PkgPath() != "" && constants[v.Interface()] != "" {
			return jen.Qual(connectorPackage, constants[v.Interface()])
		}
		return text(v.String())
	case reflect.Pointer:
		if implied {
			return literal(v.Elem(), true)
		}
		return jen.Op("&").Add(literal(v.Elem(), false))
	case reflect.Slice:
		items := make([]jen.Code, v.Len())
		for i := range items {
			items[i] = literal(v.Index(i), true)
		}
		kind := v.Type().Elem().Kind()
		return composite(v.Type(), implied, items, len(items) > 0 && (kind == reflect.Struct || kind == reflect.Pointer))
	case reflect.Struct:
		return composite(v.Type(), implied, fields(v), spansLines(v))
	default:
		return jen.Lit(v.Interface())
	}
}

func fields(v reflect.Value) []jen.Code {
	var list []jen.Code
	for i := range v.NumField() {
		if field := v.Field(i); !field.IsZero() {
			list = append(list, jen.Id(v.Type().Field(i).Name).Op(":").Add(literal(field, false)))
		}
	}
	return list
}

// spansLines is true for a tool, and for whatever holds a list of records.
func spansLines(v reflect.Value) bool {
	for i := range v.NumField() {
		if field := v.Field(i); field.Kind() == reflect.Slice && field.Len() > 0 && field.Type().Elem().Kind() == reflect.Struct {
			return true
		}
	}
	return v.Type() == reflect.TypeFor[connector.Tool]()
}

func composite(t reflect.Type, implied bool, items []jen.Code, lines bool) *jen.Statement {
	s := jen.Null()
	if !implied {
		s = typeName(t)
	}
	if lines {
		return s.Custom(multiLine, items...)
	}
	return s.Values(items...)
}

func typeName(t reflect.Type) *jen.Statement {
	switch {
	case t.PkgPath() != "":
		return jen.Qual(t.PkgPath(), t.Name())
	case t.Kind() == reflect.Slice:
		return jen.Index().Add(typeName(t.Elem()))
	case t.Kind() == reflect.Pointer:
		return jen.Op("*").Add(typeName(t.Elem()))
	default:
		return jen.Id(t.Name())
	}
}

// text writes a string literal, the only place where a spec's words enter code.
// JSON reads better between back quotes, which are used only around visible
// characters, so that nothing can end the literal or hide from a reviewer.
func text(s string) *jen.Statement {
	hidden := func(r rune) bool {
		return r < ' ' || (r > '~' && (r == unicode.ReplacementChar || !unicode.IsPrint(r)))
	}
	if !strings.Contains(s, `"`) || strings.Contains(s, "`") || strings.ContainsFunc(s, hidden) {
		return jen.Id(strconv.Quote(s))
	}
	return jen.Id("`" + s + "`")
}
