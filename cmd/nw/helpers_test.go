package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
)

// shopSpec has one operation of each kind.
const shopSpec = `openapi: 3.0.3
info: {title: Shop, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
security: [{token: []}]
components: {securitySchemes: {token: {type: http, scheme: bearer}}}
paths:
  /orders:
    post:
      operationId: createOrder
      tags: [orders]
      summary: Place an order.
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [count], properties: {count: {type: integer}, sku: {type: string}}}
      responses: {"201": {description: Placed.}}
  /orders/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {operationId: getOrder, tags: [orders], summary: Get an order., responses: {"200": {description: Found.}}}
    delete: {operationId: cancelOrder, tags: [refunds], summary: Cancel an order., responses: {"204": {description: Gone.}}}
`

const shopConfig = "connectors:\n  shop:\n    spec: shop.yaml\n"

// files are contents by slashed path.
type files map[string]string

// enterShop makes a project with one connector the working folder.
func enterShop(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	files{"specs/shop.yaml": shopSpec, "specs/connectors.yaml": shopConfig}.write(t, ".")
}

func (f files) write(t *testing.T, folder string) {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func readFiles(t *testing.T, folder string) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[name] = readFile(t, filepath.Join(folder, name))
		}
		return err
	}))
	return found
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// wantFiles reports each file that differs, at its first differing line.
func wantFiles(t *testing.T, got, want files) {
	t.Helper()
	all := maps.Clone(got)
	maps.Copy(all, want)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if _, ok := got[name]; !ok {
			t.Errorf("%s is missing", name)
		} else if _, ok := want[name]; !ok {
			t.Errorf("%s is unexpected:\n%.400s", name, got[name])
		} else if got[name] != want[name] {
			gotLines, wantLines := strings.Split(got[name], "\n"), strings.Split(want[name], "\n")
			i := 0
			for i < min(len(gotLines), len(wantLines))-1 && gotLines[i] == wantLines[i] {
				i++
			}
			t.Errorf("%s differs from line %d:\n got %s\nwant %s", name, i+1, gotLines[i], wantLines[i])
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// checkout is the repository's root. Call it before changing the working folder.
func checkout(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	must(t, err)
	return root
}

// shell is what a run of nw inherits.
type shell struct {
	env   map[string]string
	stdin string
}

type output struct{ stdout, stderr string }

// progressLine matches what nw prints only when the machine is slow.
var progressLine = regexp.MustCompile(`(?m)^\w+: .*…\n`)

// nw runs the command in process, and stops the test on any other exit code.
func (s shell) nw(t *testing.T, wantExit int, args ...string) output {
	t.Helper()
	var stdout, stderr strings.Builder
	a := &app{strings.NewReader(s.stdin), &stdout, &stderr, func(name string) (string, bool) {
		text, ok := s.env[name]
		return text, ok
	}}
	if exit := a.run(t.Context(), args); exit != wantExit {
		t.Fatalf("nw %s: exit code %d, want %d\n%s%s", strings.Join(args, " "), exit, wantExit, &stdout, &stderr)
	}
	return output{stdout.String(), progressLine.ReplaceAllString(stderr.String(), "")}
}

func nw(t *testing.T, wantExit int, args ...string) output {
	t.Helper()
	return shell{}.nw(t, wantExit, args...)
}

// command prepares a program, with the test's environment less the developer's own settings for nw.
func command(t *testing.T, folder string, env []string, args ...string) *exec.Cmd {
	c := exec.CommandContext(t.Context(), args[0], args[1:]...)
	c.Dir = folder
	c.Env = slices.DeleteFunc(c.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "NW_") })
	c.Env = slices.Concat(c.Env, []string{"GOWORK=off"}, env)
	return c
}

// execute returns the standard output of a program that must succeed.
func execute(t *testing.T, folder string, env []string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	c := command(t, folder, env, args...)
	c.Stderr = &stderr
	stdout, err := c.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.4000s%.4000s", strings.Join(args, " "), err, stdout, &stderr)
	}
	return string(stdout)
}

// build compiles a main package as a user would, and returns the binary.
func build(t *testing.T, folder string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "server.exe")
	execute(t, folder, nil, "go", "build", "-o", binary, ".")
	return binary
}

// upstream is a loopback API that records requests, and gives each the same answer.
type upstream struct {
	*httptest.Server
	mu   sync.Mutex
	seen strings.Builder
}

const upstreamResult = `{"status":200,"data":{"id":7,"state":"open"}}`

func newUpstream(t *testing.T) *upstream {
	u := &upstream{}
	u.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		u.mu.Lock()
		defer u.mu.Unlock()
		fmt.Fprintf(&u.seen, "> %s %s\n", r.Method, r.RequestURI)
		_ = r.Header.WriteSubset(&u.seen, map[string]bool{"Accept-Encoding": true, "Content-Length": true, "User-Agent": true})
		if len(body) > 0 {
			fmt.Fprintf(&u.seen, "%s\n", body)
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"id":7,"state":"open"}`)
	}))
	t.Cleanup(u.Close)
	return u
}

// requests returns those that came since it was last called.
func (u *upstream) requests() string {
	u.mu.Lock()
	defer u.mu.Unlock()
	defer u.seen.Reset()
	return strings.ReplaceAll(u.seen.String(), "\r\n", "\n")
}

// session is mcp-go's client on a server's stdio.
type session struct{ *client.Client }

func connect(t *testing.T, binary string, env ...string) session {
	t.Helper()
	c, err := client.NewStdioMCPClient(binary, env, "--transport=stdio", "--tool-mode=list")
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	_, err = c.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "test", Version: "1"}}})
	must(t, err)
	return session{c}
}

func (s session) tools(t *testing.T) []mcp.Tool {
	t.Helper()
	list, err := s.ListTools(t.Context(), mcp.ListToolsRequest{})
	must(t, err)
	return list.Tools
}

var traceID = regexp.MustCompile(` \(trace_id=\w+\)`)

// call returns a result's text, without the trace id of a failure.
func (s session) call(t *testing.T, tool, arguments string) string {
	t.Helper()
	result, err := s.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}})
	must(t, err)
	return traceID.ReplaceAllString(mcp.GetTextFromContent(result.Content[0]), "")
}
