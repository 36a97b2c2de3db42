package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
)

// patience only ends a test that would otherwise hang.
const patience = 30 * time.Second

type environment map[string]string

func (e environment) lookup(name string) (string, bool) {
	text, ok := e[name]
	return text, ok
}

// rig is a server over a loopback API. api_echo answers at once, and api_hold
// when the test lets it.
type rig struct {
	*server.Server
	logs logBook
	// held gets each request of api_hold as it arrives.
	held chan heldRequest
}

type heldRequest struct {
	release   chan<- struct{}
	cancelled <-chan struct{}
}

func newRig(t testing.TB, env environment) *rig {
	r := &rig{held: make(chan heldRequest, 16)}
	ended := t.Context().Done()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/hold" {
			release := make(chan struct{})
			r.held <- heldRequest{release, request.Context().Done()}
			select {
			case <-release:
			case <-request.Context().Done():
			case <-ended:
			}
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"n":%q}`, request.FormValue("n"))
	}))
	t.Cleanup(api.Close)

	tool := func(action string, kind connector.Kind, method string) *connector.Tool {
		return &connector.Tool{
			Name: "api_" + action, Description: action, Kind: kind, Method: method, Path: "/" + action,
			Args:        []connector.Arg{{Name: "n", In: connector.InQuery, Schema: `{"type":"integer"}`}},
			InputSchema: `{"type":"object","properties":{"n":{"type":"integer"}}}`,
		}
	}
	tools := []*connector.Tool{tool("echo", connector.Read, "GET"), tool("hold", connector.Write, "POST")}
	settings, err := server.LoadSettings(env.lookup, nil)
	must(t, err)
	r.Server, err = server.New(server.Definition{Name: "rig", Connectors: []*connector.Connector{{ID: "api", BaseURL: api.URL, Tools: tools}}}, settings, &r.logs)
	must(t, err)
	return r
}

// logBook keeps a server's log lines.
type logBook struct {
	mu    sync.Mutex
	lines []string
}

func (b *logBook) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lines = append(b.lines, string(line))
	return len(line), nil
}

// await returns the first line that has the text.
func (b *logBook) await(t *testing.T, text string) string {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		b.mu.Lock()
		lines := b.lines
		b.mu.Unlock()
		for _, line := range lines {
			if strings.Contains(line, text) {
				return line
			}
		}
	}
	t.Fatalf("%q was never logged", text)
	return ""
}

// callMessage calls a tool with its id as the argument. meta is the members of _meta.
func callMessage(id int, tool, meta string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"n":%[1]d},"_meta":{%[3]s}}}`, id, tool, meta)
}

func cancelMessage(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id)
}

func resultOf(id int) string { return fmt.Sprintf(`{"status":200,"data":{"n":"%d"}}`, id) }

// reply is a message from the server.
type reply struct {
	ID     json.RawMessage
	Result struct{ StructuredContent json.RawMessage }
	Error  struct {
		Code    int
		Message string
	}
}

func parseReply(t *testing.T, text string) (r reply) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return r
}

// wantResult checks the answer to a callMessage.
func wantResult(t *testing.T, text string, id int) {
	t.Helper()
	if r := parseReply(t, text); string(r.ID) != fmt.Sprint(id) || string(r.Result.StructuredContent) != resultOf(id) {
		t.Errorf("want the result of call %d, got %s", id, text)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in %s", part, text)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

func readAll(t *testing.T, from io.Reader) string {
	t.Helper()
	data, err := io.ReadAll(from)
	must(t, err)
	return string(data)
}
