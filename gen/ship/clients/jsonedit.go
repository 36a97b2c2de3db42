package clients

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonDocument edits JSON with comments by splicing its text, so that every
// other byte stays. After an error, which err keeps, edits do nothing.
type jsonDocument struct {
	text            string
	root            hujson.Value
	newline, indent string
	err             error
}

func parseJSON(text, newline string) (*jsonDocument, error) {
	d := &jsonDocument{newline: newline, indent: "  "}
	if d.load(text); d.err != nil {
		// A file that is blank, or holds comments alone, lacks only its object.
		cause := d.err
		if d.load(endLine(text, newline) + "{}" + newline); d.err != nil || d.root.StartOffset < len(text) {
			return nil, fmt.Errorf("it is not valid JSON: %s", strings.TrimPrefix(cause.Error(), "hujson: "))
		}
	}
	object, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, fmt.Errorf("line %d: it is not a JSON object", d.line(&d.root))
	}
	if len(object.Members) > 0 {
		d.indent = cmp.Or(d.margin(object.Members[0].Name.StartOffset), d.indent)
	}
	return d, nil
}

func endLine(text, newline string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + newline
}

func (d *jsonDocument) load(text string) {
	d.text = text
	// The parser wants a line comment to end in a newline, even the last one.
	if d.root, d.err = hujson.Parse([]byte(text)); d.err != nil {
		if root, err := hujson.Parse([]byte(text + "\n")); err == nil {
			d.root, d.err = root, nil
		}
	}
}

func (d *jsonDocument) line(v *hujson.Value) int {
	return 1 + strings.Count(d.text[:v.StartOffset], "\n")
}

// margin is the indentation of the line that an offset is on.
func (d *jsonDocument) margin(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// find returns the value at a path, or nil. Of two equal keys the last counts, as it does for clients.
func (d *jsonDocument) find(path []string) *hujson.Value {
	v := &d.root
	for i, key := range path {
		if d.err != nil || v == nil {
			return nil
		}
		object, ok := v.Value.(*hujson.Object)
		if !ok {
			d.err = fmt.Errorf("line %d: %s is not an object", d.line(v), strings.Join(path[:i], "."))
			return nil
		}
		v = nil
		for j, member := range object.Members {
			if member.Name.Value.(hujson.Literal).String() == key {
				v = &object.Members[j].Value
			}
		}
	}
	return v
}

func plain(v *hujson.Value) []byte {
	clone := v.Clone()
	clone.Standardize()
	return clone.Pack()
}

// decode reads the value at a path, if there is one.
func (d *jsonDocument) decode(path []string, into any) {
	if v := d.find(path); v != nil && json.Unmarshal(plain(v), into) != nil {
		d.err = fmt.Errorf("line %d: %s, or a value in it, has the wrong type", d.line(v), strings.Join(path, "."))
	}
}

// set gives a path a value, and makes the objects that lead to it.
func (d *jsonDocument) set(path []string, value any) {
	last := len(path) - 1
	v := d.find(path)
	if d.err != nil {
		return
	}
	if v != nil {
		old := reflect.New(reflect.TypeOf(value))
		if json.Unmarshal(plain(v), old.Interface()) != nil || !reflect.DeepEqual(old.Elem().Interface(), value) {
			d.load(d.text[:v.StartOffset] + oneLine(value) + d.text[v.EndOffset:])
		}
	} else if parent := d.find(path[:last]); parent != nil {
		d.insert(parent, oneLine(path[last])+": ", value)
	} else {
		d.set(path[:last], map[string]any{path[last]: value})
	}
}

// push appends to an array at the top of the document.
func (d *jsonDocument) push(key string, value any) {
	if array := d.find([]string{key}); array == nil || array.Value.Kind() != '[' {
		d.set([]string{key}, []any{value})
	} else {
		d.insert(array, "", value)
	}
}

// insert adds a last member to an object or an array, laid out as its neighbours are.
func (d *jsonDocument) insert(parent *hujson.Value, label string, value any) {
	var start, last *hujson.Value
	switch p := parent.Value.(type) {
	case *hujson.Object:
		if n := len(p.Members); n > 0 {
			start, last = &p.Members[n-1].Name, &p.Members[n-1].Value
		}
	case *hujson.Array:
		if n := len(p.Elements); n > 0 {
			start, last = &p.Elements[n-1], &p.Elements[n-1]
		}
	}
	closer := parent.EndOffset - 1
	// The new member goes after any comment, which belongs to the one before.
	at := len(strings.TrimRight(d.text[:closer], " \t\r\n"))
	head, tail := d.text[:at], d.text[at:]
	outer := d.margin(parent.StartOffset)
	margin, comma := outer+d.indent, ""
	if last != nil {
		if last.AfterExtra != nil { // how the parser marks a trailing comma
			comma = ","
		} else {
			head = d.text[:last.EndOffset] + "," + d.text[last.EndOffset:at]
		}
		if !strings.Contains(d.text[parent.StartOffset:closer], "\n") {
			d.load(head + " " + label + oneLine(value) + comma + tail)
			return
		}
		if strings.Contains(string(start.BeforeExtra), "\n") {
			margin = d.margin(start.StartOffset)
		}
	} else if !strings.Contains(d.text[at:closer], "\n") {
		tail = d.newline + outer + d.text[closer:]
	}
	encoded := oneLine(value)
	if _, isList := value.([]string); !isList {
		encoded = strings.ReplaceAll(encode(value, margin, d.indent), "\n", d.newline)
	}
	d.load(head + d.newline + margin + label + encoded + comma + tail)
}

func encode(value any, margin, indent string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, indent)
	_ = encoder.Encode(value) // only strings, and containers of them, come here
	return strings.TrimSuffix(text.String(), "\n")
}

// oneLine encodes a value as JSON, which for a string or a list of them is TOML too.
func oneLine(value any) string {
	list, ok := value.([]string)
	if !ok {
		return encode(value, "", "")
	}
	list = slices.Clone(list)
	for i, item := range list {
		list[i] = oneLine(item)
	}
	return "[" + strings.Join(list, ", ") + "]"
}
