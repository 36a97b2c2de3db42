package schema

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nw/nw/runtime/words"
)

// maxDescription is where some clients cut a description.
const maxDescription = 1024

var (
	// Only real tags go, so that placeholders such as <owner> stay.
	htmlTag = regexp.MustCompile(`(?i)^</?(?:(p|br|div|ul|ol|li|h[1-6]|table|thead|tbody|tr|td|th|pre|blockquote|aside|hr)|a|b|i|em|strong|code|span|img|sup|u)(?:\s[^<>]*)?/?>`)
	link    = regexp.MustCompile(`^\[([^\[\]]*)\]\((?:https?:|#|/|\.|mailto:|doc:|ref:)[^()\s]*(?:\([^()]*\)[^()\s]*)?\)`)
)

// Clean turns a spec's prose into one line of at most limit bytes. It drops
// what costs a model tokens and tells it nothing: markup, and links' addresses.
// It also drops invisible characters, which could hide instructions from a reviewer.
func Clean(text string, limit int) string {
	var out strings.Builder
	out.Grow(min(len(text), limit+8))
	space := false
	var linkEnds []struct{ textEnd, end int }
	for i := 0; i < len(text) && out.Len() <= limit; {
		if n := len(linkEnds); n > 0 && i >= linkEnds[n-1].textEnd {
			i, linkEnds = max(i, linkEnds[n-1].end), linkEnds[:n-1]
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		ahead := text[i:min(len(text), i+600)]
		switch {
		case r == '<':
			if match := htmlTag.FindStringSubmatchIndex(ahead); match != nil {
				i, space = i+match[1], space || match[2] >= 0
				continue
			}
		case r == '[' && strings.Contains(ahead, "]("):
			if match := link.FindStringSubmatchIndex(ahead); match != nil {
				linkEnds = append(linkEnds, struct{ textEnd, end int }{i + match[3], i + match[1]})
				i++
				continue
			}
		}
		if i += size; unicode.IsSpace(r) {
			space = true
		} else if r < 0x7f && r > ' ' || unicode.IsGraphic(r) {
			if space && out.Len() > 0 {
				out.WriteByte(' ')
			}
			space = false
			out.WriteRune(r)
		}
	}
	cleaned := out.String()
	if strings.Contains(cleaned, "&") {
		cleaned = entities.Replace(cleaned)
	}
	return words.Clip(cleaned, limit)
}

// entities are those that prose really has. Decoding all would turn a query
// such as ?a=1&copy=2 into a copyright sign.
var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&quot;", `"`, "&#39;", "'", "&nbsp;", " ")
