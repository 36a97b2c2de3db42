package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// vendorSpec is a row of INDEX.tsv: a file, and in an archive the root document.
type vendorSpec struct{ file, root string }

func (s vendorSpec) id() string {
	name, _, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(s.file, ".yaml"), ".json"), ".")
	return strings.ReplaceAll(name, "-", "_")
}

func (b *bench) vendorSpecs() []vendorSpec {
	var specs []vendorSpec
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(b.specs, "INDEX.tsv"))))) {
		if fields := strings.Split(line, "\t"); len(fields) > 2 && fields[0] != "file" {
			specs = append(specs, vendorSpec{fields[0], fields[1]})
		}
	}
	return specs
}

func (b *bench) github() string { return b.unpack(vendorSpec{file: "github.json.gz"}) }

// unpack returns the path of a spec as a plain file.
func (b *bench) unpack(s vendorSpec) string {
	source := filepath.Join(b.specs, s.file)
	if name, ok := strings.CutSuffix(s.file, ".tar.gz"); ok {
		execute(b.work, "tar", "-xzf", source)
		return b.path(name, s.root)
	}
	name, ok := strings.CutSuffix(s.file, ".gz")
	if !ok {
		return source
	}
	if _, err := os.Stat(b.path(name)); err != nil {
		check(os.WriteFile(b.path(name), must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(source))))))), 0o600))
	}
	return b.path(name)
}
