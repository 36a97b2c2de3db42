package words

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"listHTTPRoutes_v2": "list http routes v2", "getURLs": "get urls", "IPv6Address": "ipv6 address", " größe, 茶!": "größe 茶",
	} {
		if got := strings.Join(Split(text), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := slices.Values([]string{"id", "title", "page_token", "repository_owner"})
	for name, want := range map[string]string{"tilte": "title", "pageToken": "page_token", "owner": "repository_owner", "x": "", "colour": ""} {
		if got := Nearest(name, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestClipKeepsWholeCharactersWithinTheLimit(t *testing.T) {
	const text = "thé 茶😀 and more"
	for limit := range len(text) + 1 {
		got := Clip(text, limit)
		if len(got) > limit || !utf8.ValidString(got) || (got == text) != (limit == len(text)) || !strings.HasPrefix(text, strings.TrimSuffix(got, "…")) {
			t.Errorf("Clip(%d) = %q", limit, got)
		}
	}
}
