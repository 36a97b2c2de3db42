package tree

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nw/nw/gen/internal/diag"
)

// MaxDepth is how deeply a document may nest. Real specs stay under 50.
const MaxDepth = 256

// syntaxError is why a document cannot be read.
type syntaxError struct {
	pos          diag.Pos
	message, fix string
}

func tooDeep(pos diag.Pos) *syntaxError {
	return &syntaxError{pos: pos, message: fmt.Sprintf("the document nests more than %d levels deep", MaxDepth)}
}

// Document is a parsed file.
type Document struct {
	Root *Node
	// Duplicates are the members that replaced an earlier one of the same name.
	Duplicates []*Node
}

// Parse reads JSON or YAML, in UTF-8 or, with a byte order mark, UTF-16. If it
// cannot, it reports why and returns no root.
func Parse(name string, data []byte, diags *diag.List) Document {
	return parseWith(parse, name, data, diags)
}

func parseWith(parse func(*diag.File, []byte) (Document, *syntaxError), name string, data []byte, diags *diag.List) Document {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // its decoders replace rather than fail
	file := &diag.File{Name: name, Text: string(data)}
	document, err := parse(file, data)
	if err != nil {
		diags.Errorf(err.pos, "%s", err.message).WithFix("%s", err.fix)
		return Document{}
	}
	return document
}

func parse(file *diag.File, data []byte) (Document, *syntaxError) {
	if !utf8.Valid(data) {
		return Document{}, &syntaxError{file.Offset(firstInvalid(data)), "the file is not UTF-8 text", "save it as UTF-8"}
	}
	content := strings.TrimLeft(file.Text, " \t\r\n")
	start := file.Offset(len(file.Text) - len(content))
	switch {
	case content == "":
		return Document{}, &syntaxError{pos: start, message: "the file is empty"}
	case content[0] == '<' && !strings.HasPrefix(content, "<<"):
		return Document{}, &syntaxError{start, "this is HTML or XML, not JSON or YAML", "use the raw file, not a page that shows it or asks for a login"}
	case strings.HasPrefix(content, "```"):
		return Document{}, &syntaxError{start, "the file starts with a Markdown fence", "remove the first and the last line"}
	case strings.HasPrefix(content, "//"), strings.HasPrefix(content, "/*"):
		return Document{}, &syntaxError{start, "the file starts with a comment that neither JSON nor YAML allows", "remove it"}
	case content[0] != '{' && content[0] != '[':
		return parseYAML(file, data)
	}
	document, err := parseJSON(file, data)
	if err != nil && !strings.EqualFold(path.Ext(file.Name), ".json") {
		if flow, notYAML := parseYAML(file, data); notYAML == nil {
			return flow, nil
		}
	}
	return document, err
}

func firstInvalid(data []byte) int {
	for offset := 0; ; {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}

// dedupe lets the last of two members with one name win, as most parsers do.
func (d *Document) dedupe(members []*Node) []*Node {
	const small = 16 // below this, comparing beats hashing
	var index map[string]int
	if len(members) > small {
		index = make(map[string]int, len(members))
	}
	unique := members[:0]
	for _, member := range members {
		at, seen := index[member.Key]
		for i := 0; index == nil && i < len(unique) && !seen; i++ {
			at, seen = i, unique[i].Key == member.Key
		}
		if seen {
			unique[at], d.Duplicates = member, append(d.Duplicates, member)
			continue
		}
		if index != nil {
			index[member.Key] = len(unique)
		}
		unique = append(unique, member)
	}
	return unique
}
