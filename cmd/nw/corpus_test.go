//go:build corpus

package main

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// shared is the folder of vendor specs and acceptance checks beside the checkout.
func shared(t *testing.T) string {
	folder := filepath.Join(checkout(t), "..", "shared")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("there is no ../shared")
	}
	return folder
}

func TestCorpusCompiles(t *testing.T) {
	t.Log(execute(t, ".", nil, "python3", filepath.Join(shared(t), "accept/corpus"), build(t, ".")))
}

func TestCorpusRequestsAndSearch(t *testing.T) {
	nw := build(t, ".")
	for _, script := range []string{"accept/wire", "accept/search"} {
		said, err := command(t, ".", nil, "python3", filepath.Join(shared(t), script), nw).CombinedOutput()
		if t.Logf("%s", said); err != nil {
			t.Errorf("%s: %v", script, err)
		}
	}
}

// The largest and oddest specs must also become Go that compiles and serves every tool.
func TestCorpusBuilds(t *testing.T) {
	specs, out := filepath.Join(shared(t), "specs"), t.TempDir()
	for _, file := range []string{"github.json.gz", "stripe.yaml.gz", "kubernetes.json.gz", "msgraph.json.gz", "slack.json.gz", "digitalocean.tar.gz"} {
		id, _, _ := strings.Cut(file, ".")
		t.Run(id, func(t *testing.T) {
			spec, module := unpack(t, filepath.Join(specs, file)), filepath.Join(out, id)
			nw(t, 0, "gen-mcp", "--connector-id", id, "--path", spec, "--out", out, "--base-url", newUpstream(t).URL)
			if unformatted := execute(t, module, nil, "gofmt", "-l", "."); unformatted != "" {
				t.Errorf("gofmt would change:\n%s", unformatted)
			}
			var report struct{ Tools []struct{} }
			must(t, json.Unmarshal([]byte(readFile(t, filepath.Join(module, "report.json"))), &report))
			listed := len(connect(t, build(t, module)).tools(t))
			if listed == 0 || listed != len(report.Tools) {
				t.Errorf("the report has %d tools", len(report.Tools))
			}
			t.Logf("the binary lists %d tools", listed)
		})
	}
}

func TestCorpusImageIsSmall(t *testing.T) {
	spec := unpack(t, filepath.Join(shared(t), "specs", "github.json.gz"))
	t.Chdir(t.TempDir())
	nw(t, 0, "gen-mcp", "--connector-id", "github", "--path", spec)
	t.Log(nw(t, 0, "image", "github", "--platform", "linux/amd64").stderr)
	if size := len(readFile(t, "generated/bin/github.tar")); size >= 10_000_000 {
		t.Errorf("the image takes %d bytes", size)
	}
}

// unpack returns the path of the spec in an archive.
func unpack(t *testing.T, archive string) string {
	folder, name := t.TempDir(), filepath.Base(archive)
	if strings.HasSuffix(name, ".tar.gz") {
		execute(t, folder, nil, "tar", "-xzf", archive, "--strip-components=1")
		// The index's second column names the root document.
		_, row, _ := strings.Cut(readFile(t, filepath.Join(filepath.Dir(archive), "INDEX.tsv")), "\n"+name+"\t")
		root, _, _ := strings.Cut(row, "\t")
		return filepath.Join(folder, root)
	}
	reader, err := gzip.NewReader(strings.NewReader(readFile(t, archive)))
	must(t, err)
	data, err := io.ReadAll(reader)
	must(t, err)
	name = strings.TrimSuffix(name, ".gz")
	files{name: string(data)}.write(t, folder)
	return filepath.Join(folder, name)
}
