package upstream

import (
	"bytes"
	"cmp"
	"mime/multipart"
	"net/textproto"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/args"
	"github.com/nw/nw/runtime/internal/value"
)

// encodeBody returns no media type when no body is sent.
func (c *Client) encodeBody(tool *connector.Tool, values []value.Value) (data []byte, mediaType string, err error) {
	body := tool.Body
	content, fields, name := args.Fields(tool.Args, values), tool.Args, "body"
	if i := slices.IndexFunc(tool.Args, func(a connector.Arg) bool { return a.In == connector.InBody }); i >= 0 {
		content, fields, name = values[i], body.Fields, tool.Args[i].Name
	} else if body.Optional && len(content.Kids) == 0 {
		content = value.Value{}
	}
	if content.Kind == value.Absent {
		return nil, "", nil
	}
	switch body.Encoding {
	case connector.URLEncoded:
		if content.Kind == value.String {
			return []byte(content.Text), body.MediaType, nil
		}
		data = appendForm(nil, fields, content)
	case connector.Multipart:
		return c.encodeMultipart(body.MediaType, fields, content)
	case connector.XML:
		data, err = encodeXML(body.Elements, content)
	case connector.Text:
		data = []byte(scalar(content))
	case connector.JSONLines:
		for _, line := range content.Kids {
			if strings.HasSuffix(essence(body.MediaType), "json-seq") {
				data = append(data, '\x1e') // RFC 7464's record separator
			}
			data = append(line.Append(data), '\n')
		}
	case connector.Raw:
		f, err := c.readFile(name, content, body.MediaType)
		return f.data, f.mediaType, err
	default:
		data = content.Append(nil)
	}
	return data, body.MediaType, err
}

// fieldOf finds the rules for a member of a form. One that the spec does not
// declare gets OpenAPI's defaults.
func fieldOf(fields []connector.Arg, member value.Value) *connector.Arg {
	field := connector.Arg{Name: member.Key, In: connector.InField}
	for i := range fields {
		if fields[i].In == connector.InField && fields[i].WireName() == member.Key {
			field = fields[i]
		}
	}
	holdsObject := member.Kind == value.Object || slices.ContainsFunc(member.Kids, func(v value.Value) bool { return v.Nested() })
	if holdsObject && field.Style == "" && field.MediaType == "" && !field.File {
		field.MediaType = "application/json"
	}
	return &field
}

func appendForm(form []byte, fields []connector.Arg, content value.Value) []byte {
	for _, member := range content.Kids {
		form = appendQuery(form, queryPairs(fieldOf(fields, member), member)...)
	}
	return form
}

func (c *Client) encodeMultipart(mediaType string, fields []connector.Arg, content value.Value) ([]byte, string, error) {
	var out bytes.Buffer
	w := multipart.NewWriter(&out)
	for _, member := range content.Kids {
		parts, err := c.partsOf(fieldOf(fields, member), member)
		if err != nil {
			return nil, "", err
		}
		for _, p := range parts {
			if err := p.write(w); err != nil {
				return nil, "", err
			}
		}
	}
	err := w.Close()
	return out.Bytes(), mediaType + "; boundary=" + w.Boundary(), err
}

// part is one part of a multipart body.
type part struct {
	field string
	file
}

func (c *Client) partsOf(field *connector.Arg, v value.Value) ([]part, error) {
	var parts []part
	if field.Style != "" && !field.File {
		for _, p := range pairs(field, v, verbatim) {
			parts = append(parts, part{p.name, file{data: []byte(p.value)}})
		}
		return parts, nil
	}
	items := []value.Value{v}
	if v.Kind == value.Array && (field.File || !wholeListAsJSON(field, v)) {
		items = v.Kids
	}
	for _, item := range items {
		f := file{data: []byte(asDocument(field, item).Text)}
		switch {
		case field.File && item.Kind == value.Object:
			var err error
			if f, err = c.readFile(field.Name, item, field.MediaType); err != nil {
				return nil, err
			}
			f.name = cmp.Or(f.name, field.WireName())
		case !field.File:
			f.mediaType = firstConcrete(field.MediaType)
		}
		parts = append(parts, part{field.WireName(), f})
	}
	return parts, nil
}

// wholeListAsJSON marks the lists that a spec declares as one JSON document:
// those of plain values, whose items would otherwise go as text.
func wholeListAsJSON(field *connector.Arg, list value.Value) bool {
	return isJSON(field.MediaType) && !slices.ContainsFunc(list.Kids, func(v value.Value) bool { return v.Nested() })
}

func (p part) write(w *multipart.Writer) error {
	// As browsers do, so that a name cannot end its quotes or its line.
	quote := strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`)
	disposition := `form-data; name="` + quote.Replace(p.field) + `"`
	if p.name != "" {
		disposition += `; filename="` + quote.Replace(p.name) + `"`
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if p.mediaType != "" {
		header.Set("Content-Type", p.mediaType)
	}
	content, err := w.CreatePart(header)
	if err == nil {
		_, err = content.Write(p.data)
	}
	return err
}
