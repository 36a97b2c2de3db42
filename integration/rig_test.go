// Package integration_test uses a server as its operator and its callers do:
// from connectors.yaml and variables, over real transports, to a loopback API.
package integration_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/server"
)

// patience only ends a test that would otherwise hang.
const patience = time.Minute

// ordersSpec has one operation of each kind.
const ordersSpec = `openapi: 3.0.3
info: {title: Orders, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /orders:
    get:
      operationId: listOrders
      summary: List each order.
      parameters: [{name: note, in: query, schema: {type: string}}]
      responses: {"200": {description: Found.}}
    post: {operationId: createOrder, summary: Create an order., responses: {"200": {description: Placed.}}}
    delete: {operationId: deleteOrder, summary: Delete an order., responses: {"200": {description: Gone.}}}
`

const (
	bearerShop  = "shop: {spec: orders.yaml, auth: {provider: static_token}}"
	listOrders  = "shop_list_orders"
	createOrder = "shop_create_order"
	deleteOrder = "shop_delete_order"
)

type environment map[string]string

func (e environment) lookup(name string) (string, bool) {
	text, ok := e[name]
	return text, ok
}

func (e environment) with(more environment) environment {
	all := environment{}
	maps.Copy(all, e)
	maps.Copy(all, more)
	return all
}

// compile takes entries of connectors.yaml, one a line.
func compile(t testing.TB, connectors ...string) server.Definition {
	t.Helper()
	folder := t.TempDir()
	replaceFile(t, filepath.Join(folder, "orders.yaml"), ordersSpec)
	config := filepath.Join(folder, "connectors.yaml")
	replaceFile(t, config, "connectors:\n  "+strings.Join(connectors, "\n  ")+"\n")
	compiled, err := gen.Compile(t.Context(), gen.Options{Config: config, Env: environment{}.lookup})
	if err != nil {
		var report strings.Builder
		gen.PrintDiagnostics(&report, slices.Concat(compiled.Diagnostics...), false)
		t.Fatalf("%v\n%s", err, &report)
	}
	return compiled.Definition
}

// rig is a server and its log.
type rig struct {
	*server.Server
	logs *logBook
}

func prepare(t testing.TB, definition server.Definition, env environment) (rig, error) {
	r := rig{logs: &logBook{}}
	settings, err := server.LoadSettings(environment{"NW_STATE_DIR": t.TempDir()}.with(env).lookup, nil)
	if err == nil {
		r.Server, err = server.New(definition, settings, r.logs)
	}
	return r, err
}

func newRig(t testing.TB, definition server.Definition, env environment) rig {
	t.Helper()
	r, err := prepare(t, definition, env)
	must(t, err)
	return r
}

// startError is why a server that must not start did not.
func startError(t *testing.T, definition server.Definition, env environment) string {
	t.Helper()
	_, err := prepare(t, definition, environment{"NW_MCP_TRANSPORT": server.HTTP}.with(env))
	if err == nil {
		t.Fatal("the server started")
	}
	return err.Error()
}

// listen serves HTTP on a free loopback port until the test ends.
func listen(t testing.TB, definition server.Definition, env environment) endpoint {
	t.Helper()
	r := newRig(t, definition, environment{"NW_MCP_TRANSPORT": server.HTTP, "NW_MCP_PORT": "0"}.with(env))
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- r.Serve(ctx, nil, nil) }()
	e := endpoint{rig: r, url: r.logs.await(t, "serving").URL, client: newClient()}
	t.Cleanup(func() {
		e.client.CloseIdleConnections()
		stop()
		must(t, receive(t, ended))
	})
	return e
}

// logBook keeps a server's log.
type logBook struct {
	mu    sync.Mutex
	lines []string
	// muted keeps a benchmark's log out of the memory that it measures.
	muted bool
}

type logLine struct {
	Msg, Level, URL, Error, Setting                  string
	Tool, Outcome, Caller, Tenant, Config, Via, Code string
	Status                                           int
	TraceID                                          string `json:"trace_id"`
}

func (b *logBook) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.muted {
		b.lines = append(b.lines, string(line))
	}
	return len(line), nil
}

func (b *logBook) mute() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.muted = true
}

func (b *logBook) all() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.lines
}

func (b *logBook) String() string { return strings.Join(b.all(), "") }

// find returns the lines with any of these messages.
func (b *logBook) find(t testing.TB, messages ...string) (found []logLine) {
	t.Helper()
	for _, text := range b.all() {
		if line := decode[logLine](t, text); slices.Contains(messages, line.Msg) {
			found = append(found, line)
		}
	}
	return found
}

func (b *logBook) await(t testing.TB, message string) logLine {
	t.Helper()
	eventually(t, message+" is logged", func() bool { return b.find(t, message) != nil })
	return b.find(t, message)[0]
}

// keyring is the entries of a keys file.
type keyring []auth.KeyEntry

// add returns the headers that present a new key.
func (k *keyring) add(tenant string, scopes ...string) headers {
	key, entry := auth.NewKey(fmt.Sprint("k", len(*k)), tenant, scopes)
	*k = append(*k, entry)
	return bearer(key)
}

func (k keyring) file(t testing.TB) string { return tempFile(t, encode(t, k)) }

func multiTenant(t testing.TB, tenantsFile string) environment {
	return environment{"NW_MULTITENANCY_ENABLED": "true", "NW_TENANTS_PATH": tempFile(t, tenantsFile)}
}

func tempFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	replaceFile(t, path, text)
	return path
}

// replaceFile never lets a running server see half a file.
func replaceFile(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path+".new", []byte(text), 0o600))
	must(t, os.Rename(path+".new", path))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t testing.TB, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	must(t, err)
	return string(data)
}

func decode[T any](t testing.TB, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return v
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in %s", part, text)
		}
	}
}

func wantNoText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in %.2000s", part, text)
		}
	}
}

func wantList[T comparable](t testing.TB, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}
