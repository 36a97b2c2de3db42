package call

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/internal/upstream"
)

var (
	linkEntry     = regexp.MustCompile(`<([^>]*)>((?:[^<"]|"(?:[^"\\]|\\.)*")*)`)
	linkParameter = regexp.MustCompile(`;\s*([^\s;,="]+)\s*=\s*("(?:[^"\\]|\\.)*"|[^\s;,"]*)`)
)

// nextLink reads the link to the next page.
func nextLink(response *upstream.Response) *url.URL { return findLink(response, "next") }

// findLink returns the first RFC 8288 link that has one of the relations.
func findLink(response *upstream.Response, relations ...string) *url.URL {
	wanted := func(relation string) bool { return slices.Contains(relations, relation) }
	for _, header := range response.Header["Link"] {
		for _, link := range linkEntry.FindAllStringSubmatch(header, -1) {
			if u, err := response.URL.Parse(link[1]); err == nil && slices.ContainsFunc(relationsOf(link[2]), wanted) {
				return u
			}
		}
	}
	return nil
}

func relationsOf(parameters string) []string {
	for _, parameter := range linkParameter.FindAllStringSubmatch(parameters, -1) {
		if strings.EqualFold(parameter[1], "rel") {
			return strings.Fields(strings.ToLower(strings.Trim(parameter[2], `"`)))
		}
	}
	return nil
}
