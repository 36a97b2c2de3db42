package call

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/internal/upstream"
)

func nextPathOf(header string) string {
	response := &upstream.Response{URL: &url.URL{Path: "/v1/pots"}, Header: http.Header{"Link": {header}}}
	if link := nextLink(response); link != nil {
		return link.String()
	}
	return ""
}

func TestNextLink(t *testing.T) {
	for header, want := range map[string]string{
		`<?ids=1,2;3>; rel=next`:                            "/v1/pots?ids=1,2;3",
		`</a>; rel=prev,<b> ; type="x" ; Rel = "last NEXT"`: "/v1/b",
		`</a>; title="\"<b>; rel=next"; rel=last`:           "",
		`</a>; rel=last; rel=next`:                          "",
		`</a>; rel="next-archive"`:                          "",
		`</%zz>; rel=next`:                                  "",
	} {
		if got := nextPathOf(header); got != want {
			t.Errorf("%s gave %q, want %q", header, got, want)
		}
	}
}

// Nothing in a quoted parameter may hide the real link or pass for one.
func FuzzNextLink(f *testing.F) {
	f.Add(`</c>; rel="next", \`)
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	f.Fuzz(func(t *testing.T, text string) {
		if nextPathOf(text) != "" && !strings.Contains(strings.ToLower(text), "next") {
			t.Fatalf("found a link in %q", text)
		}
		title := `; title="` + quote.Replace(text) + `"`
		if got := nextPathOf("</a>" + title + "; rel=prev, </b>" + title + "; rel=next"); got != "/b" {
			t.Fatalf("with the title %q, got %q", text, got)
		}
	})
}
