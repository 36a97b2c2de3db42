package lower

import (
	"cmp"
	"errors"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/runtime/connector"
)

type xmlLayout struct {
	schemas  *schema.Builder
	elements []connector.Element
	placed   map[placement]int
}

type placement struct {
	schema      *schema.Schema
	field, name string
}

// layOutXML follows the spec's XML objects.
func (l *lowering) layOutXML(root *schema.Schema) ([]connector.Element, error) {
	name := cmp.Or(root.XML.Get("name").String(), root.RefName)
	if name == "" {
		return nil, errors.New("its XML body does not name its root element (xml.name)")
	}
	layout := xmlLayout{schemas: l.Schemas, placed: map[placement]int{}}
	layout.place(placement{root, "", name})
	layout.elements[0].Wrapped = layout.elements[0].List // a document has one root
	return layout.elements, nil
}

func (x *xmlLayout) place(p placement) int {
	if i, known := x.placed[p]; known {
		return i
	}
	i, xml := len(x.elements), p.schema.XML
	nodeType := xml.Get("nodeType").String()
	e := connector.Element{
		Field: p.field, Name: cmp.Or(xml.Get("name").String(), p.name),
		Prefix: xml.Get("prefix").String(), Namespace: xml.Get("namespace").String(),
		Attribute: xml.Get("attribute").True() || nodeType == "attribute",
		Text:      xml.Get("x-text").True() || nodeType == "text" || nodeType == "cdata",
	}
	x.placed[p], x.elements = i, append(x.elements, e)
	view := x.schemas.View(p.schema)
	if list := view.Only(schema.Array); list != nil {
		e.List, e.Wrapped = true, xml.Get("wrapped").True() || nodeType == "element"
		items, itemName := x.schemas.ItemsOf(list), p.name
		if e.Wrapped { // the name on a list counts only for its wrapper
			itemName = e.Name
		}
		if p.field == "" {
			itemName = cmp.Or(items.RefName, itemName)
		}
		e.Children = []int{x.place(placement{items, "", itemName})}
	} else if object := view.Variant(schema.Object); object != nil {
		for _, property := range object.Properties {
			e.Children = append(e.Children, x.place(placement{property.Schema, property.Name, property.Name}))
		}
	}
	x.elements[i] = e
	return i
}
