package project

import (
	"errors"
	"testing"

	"github.com/nw/nw/gen/internal/tree"
)

func TestSetConnectorChangesOnlyWhatItMust(t *testing.T) {
	members := tree.NewObject().Set("spec", tree.NewString("n.json")).Set("headers", tree.NewObject().Set("V", tree.NewString("1")))
	const entry = "  n:\n    spec: n.json\n    headers:\n      V: \"1\"\n"
	for name, c := range map[string]struct{ before, after string }{
		"no file":        {"", "connectors:\n" + entry},
		"only a comment": {"# Ours.", "# Ours.\nconnectors:\n" + entry},
		"no connector":   {"connectors: # Ours.\n\ntool_mode: list\n", "connectors: # Ours.\n" + entry + "\ntool_mode: list\n"},
		"empty braces":   {"# Ours.\n\nconnectors: {} # None.\n", "# Ours.\n\nconnectors: # None.\n" + entry},
		"own indentation and blank lines": {
			"---\nconnectors:\n\n    a:   # First.\n        spec: 'a'\n\n# Last.\ntool_mode:  list\n",
			"---\nconnectors:\n\n    a:   # First.\n        spec: 'a'\n    n:\n        spec: n.json\n        headers:\n            V: \"1\"\n\n# Last.\ntool_mode:  list\n",
		},
		"as Windows saves it": {
			"\uFEFFconnectors:\r\n  a:\r\n    spec: a",
			"\uFEFFconnectors:\r\n  a:\r\n    spec: a\r\n  n:\r\n    spec: n.json\r\n    headers:\r\n      V: \"1\"\r\n",
		},
		"beside anchors": {"connectors:\n  a: &a\n    spec: a\n  b: *a\n", "connectors:\n  a: &a\n    spec: a\n  b: *a\n" + entry},
		"an edit": {
			"connectors:\n  n:\n    # Above.\n    spec: old # Beside.\n    # Below.\n\n    headers:\n      W:  2\n    exclude:\n    - name:*\n",
			"connectors:\n  n:\n    # Above.\n    spec: n.json # Beside.\n    # Below.\n\n    headers:\n      W:  2\n      V: \"1\"\n    exclude:\n    - name:*\n",
		},
		"a mapping gives way": {"connectors:\n  n:\n    spec:\n      url: u\n      sha256: s\n", "connectors:\n" + entry},
		"an empty entry":      {"connectors:\n  n:\n", "connectors:\n" + entry},
		"an entry in braces": {
			"connectors:\n\n  n: {\n    spec: old\n  }\n\n  a: {spec:  a}\n",
			"connectors:\n\n  n: {spec: n.json, headers: {V: \"1\"}}\n\n  a: {spec:  a}\n",
		},
		"all in braces": {"{connectors: {a: {spec: a}}}", "{connectors: {a: {spec: a}, n: {spec: n.json, headers: {V: \"1\"}}}}\n"},
	} {
		for _, before := range []string{c.before, c.after} { // a second time changes nothing
			if got, err := SetConnector([]byte(before), "n", members); err != nil || string(got) != c.after {
				t.Errorf("%s: got %q (%v), want %q", name, got, err, c.after)
			}
		}
	}
	for _, shared := range []string{
		"connectors:\n  n: &n\n    spec: a\n  b: *n\n",
		"connectors:\n  a: &a\n    spec: a\n  n: *a\n",
		"connectors:\n  a: &a\n    headers: {W: 2}\n  n:\n    <<: *a\n",
	} {
		if got, err := SetConnector([]byte(shared), "n", members); !errors.Is(err, errShared) {
			t.Errorf("%q became %q (%v)", shared, got, err)
		}
	}
}
