package upstream

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/args"
	"github.com/nw/nw/runtime/internal/value"
)

var xmlName = regexp.MustCompile(`^[\pL_][\pL\pN_.:-]*$`)

type xmlWriter struct {
	elements []connector.Element
	out      bytes.Buffer
	err      error
}

func encodeXML(elements []connector.Element, content value.Value) ([]byte, error) {
	w := xmlWriter{elements: elements}
	w.out.WriteString(xml.Header)
	w.element(elements[0], content)
	return w.out.Bytes(), w.err
}

func (w *xmlWriter) element(e connector.Element, v value.Value) {
	if e.Text {
		w.text(scalar(v))
		return
	}
	wrapped := v.Kind != value.Array || e.Wrapped
	var members []laidOut
	if v.Kind == value.Object {
		members = w.layOut(e, v)
	}
	if wrapped {
		w.open(e, members, v.Kind == value.Null)
	}
	switch v.Kind {
	case value.Array:
		item := connector.Element{Name: e.Name, Prefix: e.Prefix, Namespace: e.Namespace, Children: e.Children}
		if e.List {
			item = w.elements[e.Children[0]]
		}
		for _, kid := range v.Kids {
			w.element(item, kid)
		}
	case value.Object:
		for _, m := range members {
			if !m.Attribute {
				w.element(m.Element, m.value)
			}
		}
	default:
		w.text(v.Text)
	}
	if wrapped {
		w.out.WriteString("</" + w.name(e) + ">")
	}
}

type laidOut struct {
	connector.Element
	value value.Value
}

// layOut puts members in the schema's order, on which XML readers often
// insist, and undeclared ones last.
func (w *xmlWriter) layOut(e connector.Element, object value.Value) []laidOut {
	var members []laidOut
	for _, i := range e.Children {
		if v := object.Get(w.elements[i].Field); v.Kind != value.Absent {
			members = append(members, laidOut{w.elements[i], v})
		}
	}
	for _, v := range object.Kids {
		if !slices.ContainsFunc(e.Children, func(i int) bool { return w.elements[i].Field == v.Key }) {
			if strings.Contains(v.Key, ":") { // nothing declares its prefix
				w.refuseName(v.Key)
			}
			members = append(members, laidOut{connector.Element{Name: v.Key}, v})
		}
	}
	return members
}

func (w *xmlWriter) open(e connector.Element, members []laidOut, isNull bool) {
	w.out.WriteString("<" + w.name(e))
	var declared []string
	declare := func(e connector.Element) {
		if e.Namespace != "" && !slices.Contains(declared, e.Prefix) {
			declared = append(declared, e.Prefix)
			w.attribute(connector.Element{Name: strings.TrimSuffix("xmlns:"+e.Prefix, ":")}, e.Namespace)
		}
	}
	declare(e)
	for _, m := range members {
		if m.Attribute && m.value.Kind != value.Null {
			if m.Prefix != "" {
				declare(m.Element)
			}
			w.attribute(m.Element, scalar(m.value))
		}
	}
	if isNull {
		w.out.WriteString(` xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true"`)
	}
	w.out.WriteByte('>')
}

func (w *xmlWriter) attribute(e connector.Element, text string) {
	w.out.WriteString(" " + w.name(e) + `="`)
	w.text(text)
	w.out.WriteByte('"')
}

func (w *xmlWriter) name(e connector.Element) string {
	name := e.Name
	if e.Prefix != "" {
		name = e.Prefix + ":" + name
	}
	if !xmlName.MatchString(name) {
		w.refuseName(name)
	}
	return name
}

func (w *xmlWriter) refuseName(name string) {
	w.err = args.Faultf("%q cannot be a name in the XML body", name)
}

func (w *xmlWriter) text(text string) {
	// EscapeText would silently replace these.
	if strings.ContainsFunc(text, func(r rune) bool {
		return (r < ' ' && r != '\t' && r != '\n' && r != '\r') || r == 0xFFFE || r == 0xFFFF
	}) {
		w.err = args.Faultf("the XML body cannot hold control characters")
	}
	_ = xml.EscapeText(&w.out, []byte(text)) // a Buffer does not fail
}
