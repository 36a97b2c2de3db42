package upstream

import "strings"

// Characters that each place may keep, beyond RFC 3986's unreserved ones.
const (
	keepNone = ""
	// keepInPath is for text of the spec's own, and for allowReserved.
	keepInPath = "!$&'()*+,;=:@%"
	// keepInQuery leaves out # [ ] & and +, which would change a query's meaning.
	keepInQuery = "!$'()*,;=:@/?%"
	// keepInName leaves OData's $top as servers know it.
	keepInName = "$"
)

// escape percent-encodes text. A "%" in keep spares escapes that are already there.
func escape(text, keep string) string {
	const digits = "0123456789ABCDEF"
	var out []byte
	for i := range len(text) {
		c := text[i]
		plain := 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '.' || c == '_' || c == '~'
		if !plain && strings.IndexByte(keep, c) >= 0 {
			plain = c != '%' || (i+2 < len(text) && isHex(text[i+1]) && isHex(text[i+2]))
		}
		switch {
		case !plain:
			if out == nil {
				out = append(make([]byte, 0, len(text)+16), text[:i]...)
			}
			out = append(out, '%', digits[c>>4], digits[c&15])
		case out != nil:
			out = append(out, c)
		}
	}
	if out == nil {
		return text
	}
	return string(out)
}

func isHex(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }

// hasControl reports whether text could break out of a header line.
func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' && r != '\t') || r == 0x7f })
}
