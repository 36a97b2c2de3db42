package spec

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/nw/nw/gen/internal/tree"
)

// Target returns the schema that a schema's $ref points to, and the name that
// the ref gives it. It returns nil if there is no ref, or it leads nowhere.
func (d *Document) Target(schema *tree.Node) (*tree.Node, string) {
	ref := refOf(schema)
	if dynamic := schema.Get("$dynamicRef"); ref == nil && dynamic.Is(tree.String) {
		ref = dynamic
	}
	if ref == nil {
		return nil, ""
	}
	target, err := d.need(ref)
	if err != nil && !d.diags.Failed() {
		d.diags.Warnf("dangling-ref", ref.Pos, "%v; any value is accepted there", err)
	}
	return target, refName(ref.Text)
}

// Subtypes are the schemas that extend one with a discriminator: those in its
// mapping, or without one, those that list it under allOf.
func (d *Document) Subtypes(base *tree.Node) []*tree.Node {
	named := d.Peek(cmp.Or(d.Root.Get("components").Get("schemas"), d.Root.Get("definitions")))
	var subtypes []*tree.Node
	mapping := base.Get("discriminator").Get("mapping").Members()
	for _, entry := range mapping {
		subtype := d.child(named, entry.String())
		if subtype == nil && entry.Is(tree.String) {
			subtype, _ = d.follow(entry)
		}
		if subtype != nil && subtype != base {
			subtypes = append(subtypes, subtype)
		}
	}
	if mapping != nil {
		return subtypes
	}
	for _, candidate := range named.Members() {
		if slices.ContainsFunc(candidate.Get("allOf").Items(), func(part *tree.Node) bool { return refOf(part) != nil && d.Peek(part) == base }) {
			subtypes = append(subtypes, candidate)
		}
	}
	return subtypes
}

// Repair makes one schema's own keywords valid, in place. Callers repair each
// schema as they reach it, so the many that no request uses cost nothing.
func (d *Document) Repair(schema *tree.Node) {
	if schema == nil || schema.Kind == tree.Bool || d.repaired[schema] {
		return
	}
	d.repaired[schema] = true
	if schema.Kind != tree.Object {
		d.repairNonObject(schema)
	}
	for _, keyword := range schema.Kids { // repairs replace the slice, so this sees the original
		switch keyword.Key {
		case "type":
			d.repairType(schema, keyword)
		case "nullable", "x-nullable", "readOnly", "writeOnly", "deprecated", "uniqueItems":
			if keyword.Kind != tree.Bool {
				schema.Set(keyword.Key, tree.NewBool(d.isSet(schema, keyword.Key)))
			}
		case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
			"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
			d.repairNumber(schema, keyword)
		case "pattern":
			if text := d.pattern(keyword.String()); text == "" {
				d.drop(schema, keyword, "pattern", "Go's regular expressions cannot express this pattern; it is not checked")
			} else {
				keyword.Kind, keyword.Text = tree.String, text
			}
		case "properties", "patternProperties":
			d.repairProperties(schema, keyword)
		case "items":
			d.repairItems(schema, keyword)
		case "additionalProperties":
			if keyword.Kind != tree.Object && keyword.Kind != tree.Bool {
				if allowed := d.flag(schema, keyword.Key); allowed != nil {
					schema.Set(keyword.Key, tree.NewBool(*allowed))
				} else {
					schema.Delete(keyword.Key)
				}
			}
		case "allOf", "anyOf", "oneOf", "prefixItems", "enum":
			if len(keyword.Items()) == 0 {
				d.drop(schema, keyword, "keyword", keyword.Key+" should be a list with something in it; ignored")
			}
		}
	}
	d.repairRequired(schema)
	d.repairEnum(schema)
}

func (d *Document) drop(schema, keyword *tree.Node, code, why string) {
	if keyword.Kind != tree.Null && (keyword.Kind != tree.String || keyword.Text != "") {
		d.diags.Warnf(code, keyword.Pos, "%s", why)
	}
	schema.Delete(keyword.Key)
}

// repairNonObject reads `name: string` as a type, and anything else as any value.
func (d *Document) repairNonObject(schema *tree.Node) {
	kind, text := schema.Kind, schema.String()
	schema.Kind, schema.Text, schema.Kids = tree.Object, "", nil
	if _, isType := typeNames[strings.ToLower(text)]; isType {
		d.diags.Warnf("schema", schema.Pos, "a schema should be a mapping; read as {type: %s}", text)
		schema.Set("type", tree.NewString(text))
	} else if kind != tree.Null {
		d.diags.Warnf("schema", schema.Pos, "a schema should be a mapping, not %s; any value is accepted there", kind)
	}
}

// typeNames maps what specs write to a type and perhaps a format.
var typeNames = map[string][2]string{
	"string": {"string"}, "integer": {"integer"}, "number": {"number"}, "boolean": {"boolean"},
	"array": {"array"}, "object": {"object"}, "null": {"null"},
	"file": {"string", "binary"}, "binary": {"string", "binary"},
	"str": {"string"}, "text": {"string"}, "uuid": {"string", "uuid"}, "date": {"string", "date"},
	"datetime": {"string", "date-time"}, "date-time": {"string", "date-time"},
	"int": {"integer"}, "int32": {"integer"}, "int64": {"integer"}, "long": {"integer"},
	"float": {"number"}, "double": {"number"}, "decimal": {"number"},
	"bool": {"boolean"}, "list": {"array"}, "map": {"object"}, "dict": {"object"},
}

func (d *Document) repairType(schema, keyword *tree.Node) {
	names := keyword.Items()
	if keyword.Kind != tree.Array {
		names = []*tree.Node{keyword}
	}
	for _, name := range names {
		if name.Kind == tree.Null && name != keyword {
			name.Text = "null" // unquoted in YAML
		}
		meant, known := typeNames[strings.ToLower(name.Text)]
		if !known || (name.Kind == tree.Null && name.Text == "") {
			d.drop(schema, keyword, "type", "type "+keyword.JSON()+" is unknown; any type is accepted there")
			return
		}
		if meant[0] != name.Text && name.Text != "file" {
			d.diags.Warnf("type", keyword.Pos, "type %q is read as %s", name.Text, meant[0])
		}
		if name.Kind, name.Text = tree.String, meant[0]; meant[1] != "" {
			schema.Set("format", tree.NewString(meant[1]))
		}
	}
	if len(names) == 0 {
		schema.Delete("type")
	} else if keyword.Text == "string" && schema.Get("format").String() == "int-or-string" {
		schema.Set("type", tree.NewArray(tree.NewString("string"), tree.NewString("integer")))
	}
}

func (d *Document) repairNumber(schema, keyword *tree.Node) {
	if strings.HasPrefix(keyword.Key, "exclusive") {
		if text := strings.ToLower(keyword.String()); text == "true" || text == "false" {
			keyword.Kind = tree.Bool
			return
		}
	}
	text := strings.ReplaceAll(strings.TrimSpace(keyword.String()), "_", "")
	n, err := strconv.ParseFloat(text, 64)
	isCount := strings.HasSuffix(keyword.Key, "Length") || strings.HasSuffix(keyword.Key, "Items") || strings.HasSuffix(keyword.Key, "Properties")
	switch {
	case err != nil || n-n != 0 || len(text) > 400 || (n == 0 && strings.ContainsAny(text, "eE")):
		d.drop(schema, keyword, "number", keyword.Key+" should be a finite number; ignored")
	case isCount && n > 1<<31-1:
		schema.Delete(keyword.Key) // no request is that large
	case isCount && (n < 0 || n != float64(int64(n))), keyword.Key == "multipleOf" && n <= 0:
		d.drop(schema, keyword, "number", keyword.Key+" cannot be "+text+"; ignored")
	default:
		if keyword.Kind != tree.Number {
			d.diags.Warnf("number", keyword.Pos, "%s should be a number; read as %s", keyword.Key, text)
		}
		if isCount || !tree.IsNumber(text) {
			text = strconv.FormatFloat(n, 'f', -1, 64)
		}
		keyword.Kind, keyword.Text = tree.Number, text
	}
}

var unicodeEscape = regexp.MustCompile(`\\\\|\\u[0-9A-Fa-f]{4}|\\u\{[0-9A-Fa-f]+\}|\\Z`)

// pattern translates a pattern to Go's syntax, or returns "" if it cannot.
func (d *Document) pattern(source string) string {
	text, known := d.patterns[source]
	if known || source == "" {
		return text
	}
	text = source
	if end := strings.LastIndexByte(text, '/'); strings.HasPrefix(text, "/^") && end > 0 && strings.Trim(text[end+1:], "gimsu") == "" {
		if text = text[1:end]; strings.Contains(source[end:], "i") { // a JavaScript literal
			text = "(?i)" + text
		}
	}
	text = unicodeEscape.ReplaceAllStringFunc(text, func(escape string) string {
		switch escape[1] {
		case 'u':
			return `\x{` + strings.Trim(escape[2:], "{}") + `}`
		case 'Z':
			return `\z`
		default:
			return escape
		}
	})
	if _, err := syntax.Parse(text, syntax.Perl); err != nil {
		text = ""
	}
	d.patterns[source] = text
	return text
}

func (d *Document) repairProperties(schema, keyword *tree.Node) {
	properties, err := d.resolve(keyword, d.need)
	if err != nil || !properties.Is(tree.Object) {
		d.drop(schema, keyword, "keyword", keyword.Key+" should be a mapping of schemas; ignored")
		return
	}
	keyword.Kids = properties.Kids
	if keyword.Key == "patternProperties" {
		for _, entry := range keyword.Kids {
			if entry.Key = d.pattern(entry.Key); entry.Key == "" {
				d.drop(schema, keyword, "pattern", "Go's regular expressions cannot express a pattern here; any member is accepted")
				schema.Set("additionalProperties", tree.NewBool(true))
				return
			}
		}
	}
}

func (d *Document) repairItems(schema, keyword *tree.Node) {
	switch len(keyword.Items()) {
	case 0:
		if keyword.Kind == tree.Array {
			schema.Delete("items")
		}
	case 1:
		d.diags.Warnf("items", keyword.Pos, "items should be one schema; the one in its list is used for every item")
		schema.Set("items", keyword.Kids[0])
	default:
		d.diags.Warnf("items", keyword.Pos, "items should be one schema; its list is read as prefixItems")
		schema.Set("prefixItems", keyword).Delete("items")
	}
}

// repairRequired leaves required a list of names, and takes in properties that
// say required: true themselves.
func (d *Document) repairRequired(schema *tree.Node) {
	declared := schema.Get("required")
	var names []string
	if declared.Is(tree.Array) {
		names = declared.Strings()
	} else if declared.Is(tree.String) && schema.Get("properties").Get(declared.Text) != nil {
		d.diags.Warnf("required", declared.Pos, "required should be a list; read as a list of one")
		names = []string{declared.Text}
	}
	for _, property := range schema.Get("properties").Members() {
		if own := property.Get("required"); strings.EqualFold(own.String(), "true") {
			d.diags.Warnf("required", own.Pos, "required: true belongs in the object's list; %s is read as required", property.Key)
			names = append(names, property.Key)
		}
	}
	if names == nil {
		return // a stray required: true stays, for the parent to find
	}
	list := tree.NewArray()
	for _, name := range names {
		list.Kids = append(list.Kids, tree.NewString(name))
	}
	schema.Set("required", list)
}

// repairEnum gives the values the declared type, without which none would pass.
func (d *Document) repairEnum(schema *tree.Node) {
	enum := schema.Get("enum")
	types := slices.DeleteFunc(schema.Get("type").Strings(), func(name string) bool { return name == "null" })
	if enum == nil || len(types) != 1 {
		return
	}
	if types[0] == "array" && !enum.Kids[0].Is(tree.Array) {
		d.diags.Warnf("enum", enum.Pos, "the enum of a list is read as that of its items")
		if items := schema.Get("items"); !items.Is(tree.Object) {
			schema.Set("items", tree.NewObject().Set("enum", enum))
		} else if items.Get("enum") == nil {
			schema.Set("items", items.Clone().Set("enum", enum))
		}
		schema.Delete("enum")
		return
	}
	wanted := map[string]tree.Kind{"string": tree.String, "integer": tree.Number, "number": tree.Number, "boolean": tree.Bool, "array": tree.Array, "object": tree.Object}[types[0]]
	for _, v := range enum.Kids {
		convertible := (wanted == tree.String && v.Kind < tree.Array) || (wanted == tree.Number && tree.IsNumber(v.Text)) ||
			(wanted == tree.Bool && (strings.EqualFold(v.Text, "true") || strings.EqualFold(v.Text, "false")))
		switch {
		case v.Kind == wanted || v.Kind == tree.Null:
		case convertible:
			d.diags.Warnf("enum", enum.Pos, "the enum's values are read as %s, as its type says", wanted)
			v.Kind = wanted
		case !slices.ContainsFunc(enum.Kids, func(v *tree.Node) bool { return v.Kind == wanted }):
			d.drop(schema, schema.Get("type"), "enum", "the type contradicts the enum's values; the values are used")
			return
		}
	}
}
