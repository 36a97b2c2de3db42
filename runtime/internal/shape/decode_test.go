package shape

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/nw/nw/runtime/internal/redact"
)

func FuzzDecode(f *testing.F) {
	f.Add("text/event-stream", []byte("event: a\rid: 1\r\ndata: {\"k\":\ndata: \"password\"}\n\n: remark\ndata"))
	f.Add("application/x-ndjson", []byte("1\n{\"\\u0070assword\":\"\xff\"}\n["))
	f.Add("application/json-seq", []byte("\x1e1\n\x1e"))
	f.Add("text/plain; charset=utf-16", []byte("\xff\xfea\x00"))
	f.Add("", []byte("\x89PNGpassword"))
	secrets := redact.Secrets{}.With("password")
	f.Fuzz(func(t *testing.T, contentType string, body []byte) {
		for _, contentType := range []string{contentType, "text/event-stream"} {
			data, media := Decode(contentType, body, secrets)
			shown := []byte(data)
			if media != nil {
				shown = media.Data
			}
			if bytes.Contains(shown, []byte("password")) || (data != nil && (media != nil || !json.Valid(data) || !utf8.Valid(data))) {
				t.Fatalf("%q as %q gave %q", body, contentType, shown)
			}
			if encoded := (Result{Status: 200, Data: data}).Encode(MinLimit); len(encoded) > MinLimit || !json.Valid(encoded) {
				t.Fatalf("%s is encoded as %s", data, encoded)
			}
		}
	})
}
