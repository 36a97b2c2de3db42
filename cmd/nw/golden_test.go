package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the want folders under testdata/golden")

// goldenCase is a case.json. The command runs in a copy of the in folder beside
// it. The want folder has what it prints and writes, and what its servers do.
type goldenCase struct {
	Args    []string
	Exit    int
	Servers []goldenServer
}

// goldenServer is a generated module to build and call. In Env, $UPSTREAM is a loopback API.
type goldenServer struct {
	Module string
	Env    []string
	Calls  []struct {
		Tool      string
		Arguments json.RawMessage
	}
}

func TestGolden(t *testing.T) {
	cases, err := filepath.Glob(filepath.Join(checkout(t), "testdata/golden/*/case.json"))
	if len(cases) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, file := range cases {
		folder := filepath.Dir(file)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var c goldenCase
			decoder := json.NewDecoder(strings.NewReader(readFile(t, file)))
			decoder.DisallowUnknownFields()
			must(t, decoder.Decode(&c))
			got, want := c.run(t, readFiles(t, filepath.Join(folder, "in"))), filepath.Join(folder, "want")
			if *update {
				must(t, os.RemoveAll(want))
				got.write(t, want)
			}
			wantFiles(t, got, readFiles(t, want))
		})
	}
}

func (c goldenCase) run(t *testing.T, in files) files {
	t.Chdir(t.TempDir())
	in.write(t, ".")
	printed := nw(t, c.Exit, c.Args...)
	got := readFiles(t, ".")
	got["stdout"], got["stderr"] = printed.stdout, printed.stderr
	// The runtime's copy and its checksums change with every edit to nw; the build proves them.
	maps.DeleteFunc(got, func(name, text string) bool {
		return text == in[name] || strings.HasPrefix(name, "generated/nwruntime/") || path.Base(name) == "go.sum"
	})
	for name, text := range got {
		if path.Ext(name) == ".go" {
			if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
				t.Errorf("%s is not as gofmt writes it (%v)", name, err)
			}
		}
	}
	for _, server := range c.Servers {
		got[server.Module+".calls"] = server.transcript(t)
	}
	return got
}

// transcript is the tools that the built module lists, then each call with its request and result.
func (g goldenServer) transcript(t *testing.T) string {
	api := newUpstream(t)
	var env []string
	for _, pair := range g.Env {
		env = append(env, strings.ReplaceAll(pair, "$UPSTREAM", api.URL))
	}
	s := connect(t, build(t, filepath.Join("generated", g.Module)), env...)
	var out strings.Builder
	for _, tool := range s.tools(t) {
		fmt.Fprintf(&out, "tool %s %q\n", tool.Name, tool.Description)
	}
	for _, call := range g.Calls {
		var arguments bytes.Buffer
		must(t, json.Compact(&arguments, call.Arguments))
		result := s.call(t, call.Tool, arguments.String())
		fmt.Fprintf(&out, "\ncall %s %s\n%s< %s\n", call.Tool, &arguments, api.requests(), result)
	}
	return out.String()
}
