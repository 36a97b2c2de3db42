package schema

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		" a\r\n\n\tb ": "a b",
		"<p>See <b>th</b>is</p><p>at <owner></p>":   "See this at <owner>",
		"[the docs](https://host/a_(b)) and [1](2)": "the docs and [1](2)",
		"a\u200b\u202e\U000E0041b\x1b":              "ab",
		"&lt;a&gt; ?x=1&copy=2":                     "<a> ?x=1&copy=2",
		strings.Repeat("tea ", 30):                  "tea tea tea tea tea tea tea tea tea…",
	} {
		if got := Clean(text, 40); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("<p>a [b](/c) &amp; é\u200b</p>\xff", uint8(12))
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		got := Clean(text, int(limit))
		if len(got) > int(limit) || !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Fatalf("Clean(%q, %d) = %q", text, limit, got)
		}
	})
}
