package server_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
)

// cannedAPI answers from memory.
type cannedAPI []byte

func (body cannedAPI) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}},
		ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body)),
	}, nil
}

// lastReply is a ResponseWriter that costs nothing.
type lastReply struct {
	header http.Header
	body   []byte
}

func (r *lastReply) Header() http.Header { return r.header }
func (r *lastReply) WriteHeader(int)     {}

func (r *lastReply) Write(p []byte) (int, error) {
	r.body = append(r.body[:0], p...)
	return len(p), nil
}

// BenchmarkOwnWork is a call over HTTP without the network: what nw and mcp-go
// add to a bare proxy.
func BenchmarkOwnWork(b *testing.B) {
	env := map[string]string{"NW_MCP_API_KEY": "key", "NW_MCP_API_KEY_SCOPES": "mcp:invoke", "NW_RATE_LIMIT": "100000000/s", "SHOP_TOKEN": "a-secret-of-some-length"}
	settings, err := server.LoadSettings(func(name string) (string, bool) { return env[name], env[name] != "" }, nil)
	if err != nil {
		b.Fatal(err)
	}
	settings.Call.Transport = cannedAPI(`[` + strings.Repeat(`{"id":1234,"name":"A teapot","tags":["red","large"],"price":9.5},`, 15) + `"last"]`)
	s, err := server.New(server.Definition{Name: "shop", Connectors: []*connector.Connector{{
		ID: "shop", Server: "https://127.0.0.1:1", Security: connector.Security{{"bearer"}},
		Schemes: []connector.Scheme{{Name: "bearer", In: connector.InHeader, Param: "Authorization", Prefix: "Bearer", Secrets: []string{"SHOP_TOKEN"}}},
		Tools: []*connector.Tool{{Name: "shop_list", Kind: connector.Read, Method: "GET", Path: "/shelves/{id}", Args: []connector.Arg{
			{Name: "id", In: connector.InPath, Required: true, Schema: `{"type":"string"}`},
			{Name: "note", In: connector.InQuery, Schema: `{"type":"string","maxLength":100}`},
		}}},
	}}}, settings, io.Discard)
	if err != nil {
		b.Fatal(err)
	}
	const message = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"shop_list","arguments":{"id":"7","note":"hello"}}}`
	handler, body := s.Handler(), strings.NewReader(message)
	request := httptest.NewRequestWithContext(b.Context(), http.MethodPost, "http://127.0.0.1/mcp", body)
	request.Header = http.Header{"Authorization": {"Bearer key"}, "Content-Type": {"application/json"}}
	reply := &lastReply{header: http.Header{}}
	b.ReportAllocs()
	for b.Loop() {
		body.Reset(message)
		handler.ServeHTTP(reply, request)
	}
	if !bytes.Contains(reply.body, []byte(`"last"`)) {
		b.Fatalf("the call failed: %s", reply.body)
	}
}
