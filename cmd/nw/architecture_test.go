package main

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
)

const modulePath = "github.com/nw/nw"

// dependencies lists the packages that a pattern links, in a `go list` format.
func dependencies(t *testing.T, folder, format, pattern string) []string {
	t.Helper()
	return slices.Compact(slices.Sorted(strings.FieldsSeq(execute(t, folder, nil, "go", "list", "-deps", "-f", format, pattern))))
}

func within(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }

func TestRuntimeImportsNothingElseOfNW(t *testing.T) {
	packages := dependencies(t, checkout(t), "{{.ImportPath}}", "./runtime/...")
	if !slices.Contains(packages, modulePath+"/runtime/server") {
		t.Fatalf("the runtime is not among %v", packages)
	}
	for _, path := range packages {
		if within(path, modulePath) && !within(path, modulePath+"/runtime") {
			t.Errorf("the runtime imports %s, which generated modules do not get", path)
		}
	}
}

func TestGeneratedServerLinksOnlyWhatItNeeds(t *testing.T) {
	root := checkout(t)
	enterShop(t)
	nw(t, 0, "gen-all")

	// Every SQL driver imports database/sql to register itself.
	for _, path := range dependencies(t, "generated/shop", "{{.ImportPath}}", ".") {
		if path == "database/sql" || within(path, "github.com/getkin/kin-openapi") || within(path, "github.com/spf13/cobra") || within(path, modulePath+"/runtime/hub") {
			t.Errorf("a generated server links %s", path)
		}
	}

	file, err := modfile.Parse("go.mod", []byte(readFile(t, "generated/shop/go.mod")), nil)
	must(t, err)
	var required []string
	for _, r := range file.Require {
		required = append(required, r.Mod.Path)
	}
	slices.Sort(required)
	if used := dependencies(t, root, "{{with .Module}}{{.Path}}{{end}}", "./runtime/server"); !slices.Equal(required, used) {
		t.Errorf("emit.RuntimeModules is out of date:\nrequired %v\nused     %v", required, used)
	}
}
