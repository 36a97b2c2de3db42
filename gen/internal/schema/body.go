package schema

import "slices"

// maxSubtypes is the most that are merged into one list of fields.
const maxSubtypes = 12

// WithSubtypes returns a schema with a discriminator as the union of itself and
// what extends it. With too many subtypes to merge, it says so.
func (b *Builder) WithSubtypes(s *Schema) (union *Schema, tooMany bool) {
	if s.discriminated == nil || s.Unions != nil {
		return s, false
	}
	subtypes := b.document.Subtypes(s.discriminated)
	if len(subtypes) > maxSubtypes {
		return s, true
	}
	branches := []*Schema{s}
	for _, subtype := range subtypes {
		branches = append(branches, b.Of(subtype))
	}
	return b.Union(branches...), false
}

// File is the schema of an argument that describes a file.
func (b *Builder) File() *Schema {
	if b.file == nil {
		b.file = &Schema{Shape: b.newShape()}
		b.file.Types, b.file.Closed = Object, true
		text := b.newShape()
		text.Types = String
		for _, field := range [][2]string{
			{"filename", ""}, {"content_type", ""}, {"text", "The content, if it is text."},
			{"base64", "Or the content in base64."}, {"path", "Or a file in the server's files folder."},
		} {
			b.file.Properties = append(b.file.Properties, Property{field[0], &Schema{Shape: text, Description: field[1]}})
		}
	}
	return b.file
}

// AsFiles returns a schema with File in place of binary strings, alone or in a
// list. It returns nil if there are none.
func (b *Builder) AsFiles(s *Schema) *Schema {
	if !b.holdsFile(s, 0) {
		return nil
	}
	view := b.View(s)
	var branches []*Schema
	for _, variant := range view.Variants {
		shape := b.newShape()
		shape.Types = variant.Types
		switch variant.Types {
		case Array:
			shape.Items, shape.Limits = b.File(), variant.Limits
			branches = append(branches, &Schema{Shape: shape})
		case String:
			if branches = append(branches, b.File()); !variant.Binary {
				branches = append(branches, &Schema{Shape: shape}) // a file, or say its URL
			}
		}
	}
	files := *s
	files.Shape, files.Nullable, files.Default = b.Union(append(branches, b.anything)...).Shape, false, nil
	files.Description = Description(s)
	return &files
}

func (b *Builder) holdsFile(s *Schema, depth int) bool {
	if s == nil || depth > 3 {
		return false
	}
	inUnion := slices.ContainsFunc(slices.Concat(s.Unions...), func(branch *Schema) bool { return b.holdsFile(branch, depth+1) })
	return (s.Binary && s.Types&String != 0) || inUnion || b.holdsFile(s.Items, depth+2)
}

// FileOrText is the schema of a multipart field that may be either.
func (b *Builder) FileOrText(s *Schema) *Schema {
	either := *s
	either.Shape = b.Union(b.File(), &Schema{Shape: b.File().Properties[0].Schema.Shape}).Shape
	return &either
}

// Object makes the shape of an open object.
func (b *Builder) Object(properties []Property, required []string, additional *Schema) *Shape {
	shape := b.newShape()
	shape.Types, shape.Properties, shape.Required, shape.Additional = Object, properties, required, additional
	return shape
}
