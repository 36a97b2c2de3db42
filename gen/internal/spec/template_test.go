package spec

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/tree"
)

// A template that is accepted has a parameter for each placeholder, and no other.
func FuzzPathTemplate(f *testing.F) {
	for _, seed := range []string{"/a/{id}/{+b}", "/:id/{n:[0-9]{2}}", "/{id=a/*}:run?q={q}&v=1", "a{?q}#b", "/{ID}.{*c}"} {
		f.Add(seed, "id")
	}
	placeholders := regexp.MustCompile(`\{([^}]*)\}`)
	f.Fuzz(func(t *testing.T, path, declared string) {
		d := &Document{diags: &diag.List{}, parameters: map[*tree.Node]*Parameter{}, patterns: map[string]string{}}
		named := func(name, in string) *tree.Node {
			return tree.NewObject().Set("name", tree.NewString(name)).Set("in", tree.NewString(in))
		}
		node := tree.NewObject().Set("parameters", tree.NewArray(named(declared, "path"), named("q", "query")))
		r, err := d.Request(&Operation{Method: "GET", Path: path, Node: node, item: tree.NewObject()})
		if err != nil {
			return
		}
		var used, parameters []string
		for _, match := range placeholders.FindAllStringSubmatch(r.Template, -1) {
			used = append(used, match[1])
		}
		for _, p := range r.Parameters {
			if p.In == "path" {
				parameters = append(parameters, p.Name)
			}
		}
		slices.Sort(used)
		slices.Sort(parameters)
		if !strings.HasPrefix(r.Template, "/") || strings.ContainsAny(placeholders.ReplaceAllString(r.Template, ""), "{}#") ||
			!slices.Equal(slices.Compact(used), parameters) || slices.Contains(parameters, "") {
			t.Fatalf("%q became %q with the parameters %q", path, r.Template, parameters)
		}
	})
}
