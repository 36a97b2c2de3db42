package shape

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nw/nw/runtime/internal/redact"
	"github.com/nw/nw/runtime/internal/value"
)

// Media is an answer that is not text.
type Media struct {
	Type string
	Data []byte
}

var textualType = regexp.MustCompile(`^text/|[/+-](json|jsonl|ndjson|json-seq|xml|yaml|javascript|graphql|sql|toml|urlencoded)$`)

// Decode reads a body as JSON, or as text, which becomes a JSON string, or as
// media. What it returns holds none of the secrets. It may overwrite the body.
func Decode(contentType string, body []byte, secrets redact.Secrets) (JSON, *Media) {
	if len(body) == 0 {
		return nil, nil
	}
	mediaType, charset := contentType, ""
	if contentType != "application/json" {
		var params map[string]string
		if contentType == "" {
			contentType = http.DetectContentType(body)
		}
		mediaType, params, _ = mime.ParseMediaType(contentType)
		charset = params["charset"]
	}
	claimsJSON := strings.HasSuffix(mediaType, "json")
	if !claimsJSON && !textualType.MatchString(mediaType) && !isPlainText(mediaType, body) {
		return nil, &Media{cmp.Or(mediaType, "application/octet-stream"), secrets.Bytes(body)}
	}
	body = toUTF8(body, charset)
	trimmed := bytes.TrimSpace(body)
	switch {
	case mediaType == "text/event-stream":
		return secrets.JSON(decodeEvents(body)), nil
	case strings.HasSuffix(mediaType, "ndjson") || strings.HasSuffix(mediaType, "jsonl"):
		return secrets.JSON(decodeRecords(body, "\n")), nil
	case strings.HasSuffix(mediaType, "json-seq"):
		return secrets.JSON(decodeRecords(body, "\x1e")), nil
	case claimsJSON && len(trimmed) == 0:
		return nil, nil
	case claimsJSON || JSON(trimmed).is('{') || JSON(trimmed).is('['):
		if data, err := compactInPlace(trimmed); err == nil {
			return secrets.JSON(data), nil
		}
	}
	return value.Quote(make([]byte, 0, len(body)+len(body)/8), secrets.Bytes(body)), nil
}

// isPlainText finds text behind a vendor's own media type, such as a diff.
func isPlainText(mediaType string, body []byte) bool {
	return (mediaType == "" || strings.HasPrefix(mediaType, "application/vnd.")) &&
		utf8.Valid(body) && strings.HasPrefix(http.DetectContentType(body), "text/")
}

func toUTF8(body []byte, charset string) []byte {
	source, err := htmlindex.Get(cmp.Or(charset, "utf-8"))
	if err != nil || source == unicode.UTF8 {
		if body[0] < utf8.RuneSelf {
			return body // no byte order mark, so nothing to copy for
		}
		source = encoding.Nop
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(source.NewDecoder()), body) // decoders replace what is invalid
	return text
}

// jsonOrText appends data as JSON if it is that, and else as a string.
func jsonOrText(out JSON, data []byte) JSON {
	if compact, err := Compact(data); err == nil {
		return append(out, compact...)
	}
	return value.Quote(out, data)
}

func decodeRecords(body []byte, separator string) JSON {
	out := JSON{'['}
	for record := range bytes.SplitSeq(body, []byte(separator)) {
		if record = bytes.Trim(record, " \t\r\n"); len(record) > 0 {
			out = jsonOrText(out.begin(nil), record)
		}
	}
	return append(out, ']')
}

// decodeEvents lists server-sent events as {event?, id?, data}.
func decodeEvents(body []byte) JSON {
	out := JSON{'['}
	var name, id []byte
	var data [][]byte
	dispatch := func() {
		if data != nil {
			out = append(out.begin(nil), '{')
			if name != nil {
				out = value.Quote(out.begin(JSON(`"event"`)), name)
			}
			if id != nil {
				out = value.Quote(out.begin(JSON(`"id"`)), id)
			}
			out = append(jsonOrText(out.begin(JSON(`"data"`)), bytes.Join(data, []byte("\n"))), '}')
		}
		name, id, data = nil, nil, nil
	}
	for len(body) > 0 {
		var line []byte
		line, body = cutLine(body)
		field, content, _ := bytes.Cut(line, []byte(":"))
		content = bytes.TrimPrefix(content, []byte(" "))
		switch string(field) {
		case "event":
			name = content
		case "id":
			id = content
		case "data":
			data = append(data, content)
		}
		if len(line) == 0 {
			dispatch()
		}
	}
	dispatch()
	return append(out, ']')
}

// cutLine ends a line as an event stream may: at CRLF, LF or CR.
func cutLine(text []byte) (line, rest []byte) {
	end := bytes.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, nil
	case bytes.HasPrefix(text[end:], []byte("\r\n")):
		return text[:end], text[end+2:]
	default:
		return text[:end], text[end+1:]
	}
}
