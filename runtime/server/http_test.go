package server_test

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"
)

const (
	apiKey     = "a-key-for-tests"
	modernMeta = `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}`
)

type headers map[string]string

// endpoint is a rig that listens on a free loopback port.
type endpoint struct {
	*rig
	url  string
	stop context.CancelFunc
	// ended is closed when the server has returned.
	ended chan struct{}
}

// listen starts a server that takes apiKey for every tool, unless env says otherwise.
func listen(t *testing.T, env environment) endpoint {
	all := environment{"NW_MCP_TRANSPORT": "streamable-http", "NW_MCP_PORT": "0", "NW_MCP_API_KEY": apiKey, "NW_MCP_API_KEY_SCOPES": "mcp:invoke"}
	maps.Copy(all, env)
	ctx, stop := context.WithCancel(t.Context())
	e := endpoint{rig: newRig(t, all), stop: stop, ended: make(chan struct{})}
	go func() {
		defer close(e.ended)
		if err := e.Serve(ctx, nil, nil); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { receive(t, e.ended) })
	var serving struct{ URL string }
	must(t, json.Unmarshal([]byte(e.logs.await(t, `"msg":"serving"`)), &serving))
	e.url = serving.URL
	return e
}

// response is an answer whose body may still be coming.
type response struct {
	status int
	header http.Header
	body   io.Reader
}

// request sends apiKey and the usual headers, but for those that extra replaces or empties.
func request(t *testing.T, method, url string, body io.Reader, extra headers) response {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, url, body)
	must(t, err)
	all := headers{"Authorization": "Bearer " + apiKey, "Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
	maps.Copy(all, extra)
	for name, text := range all {
		if text != "" {
			r.Header.Set(name, text)
		}
	}
	r.Host = cmp.Or(extra["Host"], r.Host)
	answer, err := (&http.Client{Timeout: patience}).Do(r)
	must(t, err)
	t.Cleanup(func() { _ = answer.Body.Close() })
	return response{answer.StatusCode, answer.Header, answer.Body}
}

func (e endpoint) post(t *testing.T, message string, extra headers) response {
	t.Helper()
	return request(t, http.MethodPost, e.url, strings.NewReader(message), extra)
}

// text returns the body of a response that must have this status.
func (r response) text(t *testing.T, status int) string {
	t.Helper()
	text := readAll(t, r.body)
	if r.status != status {
		t.Fatalf("status %d, want %d: %s", r.status, status, text)
	}
	return text
}

func TestHTTPFailsClosed(t *testing.T) {
	anonymous := headers{"Authorization": ""}
	for name, c := range map[string]struct {
		env                environment
		headers            headers
		status             int
		challenge, warning string
	}{
		"no key set up":            {environment{"NW_MCP_API_KEY": ""}, nil, 401, "Bearer", "every request is refused"},
		"no key set up or sent":    {environment{"NW_MCP_API_KEY": ""}, headers{"Authorization": "Bearer "}, 401, "Bearer", ""},
		"no key sent":              {nil, anonymous, 401, "Bearer", ""},
		"wrong key":                {nil, headers{"Authorization": "Bearer wrong"}, 401, "invalid_token", ""},
		"open policy alone":        {environment{"NW_MCP_SCOPE_POLICY_DEFAULT": "allow"}, anonymous, 401, "Bearer", ""},
		"authentication off alone": {environment{"NW_MCP_AUTH_DISABLED": "true"}, anonymous, 403, "insufficient_scope", "NW_MCP_SCOPE_POLICY_DEFAULT=allow"},
		"key without scopes":       {environment{"NW_MCP_API_KEY_SCOPES": ""}, nil, 403, `scope="mcp:api.echo"`, "has no scopes"},
		"both":                     {environment{"NW_MCP_AUTH_DISABLED": "true", "NW_MCP_SCOPE_POLICY_DEFAULT": "allow"}, anonymous, 200, "", "authentication is off"},
		"bearer":                   {nil, nil, 200, "", ""},
		"X-API-Key":                {nil, headers{"Authorization": "", "X-API-Key": apiKey}, 200, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			e, admitted := listen(t, c.env), c.status == http.StatusOK
			// Asking for progress must not open a stream, and so settle on 200, before the refusal.
			answer := e.post(t, callMessage(1, "api_echo", `"progressToken":1`), c.headers)
			if text := answer.text(t, c.status); strings.Contains(text, resultOf(1)) != admitted {
				t.Errorf("the call gives %s", text)
			}
			wantText(t, answer.header.Get("WWW-Authenticate"), c.challenge)
			if list := readAll(t, e.post(t, `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`, c.headers).body); strings.Contains(list, "api_echo") != admitted {
				t.Errorf("the list is %s", list)
			}
			if c.warning != "" {
				wantText(t, e.logs.await(t, c.warning), `"level":"WARN"`)
			}
		})
	}
}

func TestHTTPChecksHostAndOrigin(t *testing.T) {
	const public = "https://mcp.example.com"
	for name, c := range map[string]struct {
		public  string
		headers headers
		status  int
	}{
		"localhost":              {"", headers{"Host": "localhost:8081"}, 200},
		"local page":             {"", headers{"Origin": "http://localhost:6274"}, 200},
		"foreign host":           {"", headers{"Host": "other.example"}, 403},
		"look-alike host":        {"", headers{"Host": "localhost.other.example"}, 403},
		"foreign address":        {"", headers{"Host": "192.0.2.1"}, 403},
		"foreign origin":         {"", headers{"Origin": "https://other.example"}, 403},
		"opaque origin":          {"", headers{"Origin": "null"}, 403},
		"public":                 {public, headers{"Host": "mcp.example.com", "Origin": public}, 200},
		"public host over http":  {public, headers{"Host": "mcp.example.com", "Origin": "http://mcp.example.com"}, 403},
		"public host, localhost": {public, headers{"Host": "mcp.example.com", "Origin": "http://localhost"}, 403},
		"not the public host":    {public, headers{"Host": "other.example"}, 403},
	} {
		t.Run(name, func(t *testing.T) {
			text := listen(t, environment{"NW_PUBLIC_URL": c.public}).post(t, callMessage(1, "api_echo", ""), c.headers).text(t, c.status)
			if strings.Contains(text, resultOf(1)) != (c.status == http.StatusOK) {
				t.Errorf("the call gives %s", text)
			}
		})
	}
}

func TestHTTPRefusesWhatItCannotRead(t *testing.T) {
	e := listen(t, environment{"NW_MAX_REQUEST_BYTES": "1KiB"})
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		answer := request(t, method, e.url, nil, nil)
		wantText(t, answer.text(t, 405), "stateless")
		wantText(t, answer.header.Get("Allow"), "POST")
	}
	call, long := callMessage(1, "api_echo", ""), callMessage(1, "api_echo", `"pad":"`+strings.Repeat("x", 2000)+`"`)
	wantText(t, e.post(t, long, nil).text(t, 413), "NW_MAX_REQUEST_BYTES")
	chunked := io.MultiReader(strings.NewReader(long))
	wantText(t, request(t, http.MethodPost, e.url, chunked, nil).text(t, 413), "NW_MAX_REQUEST_BYTES")
	wantText(t, e.post(t, call, headers{"Content-Type": "text/plain"}).text(t, 415), "application/json")
	wantText(t, e.post(t, `{"id":`, nil).text(t, 400), "not valid JSON")
	wantText(t, request(t, http.MethodPost, e.url+"/other", nil, nil).text(t, 404), "/mcp")

	wantResult(t, e.post(t, call, nil).text(t, 200), 1)
	wantText(t, request(t, http.MethodGet, strings.TrimSuffix(e.url, "/mcp")+"/healthz", nil, headers{"Authorization": ""}).text(t, 200), "ok")
}

func TestHTTPLegacyRevisions(t *testing.T) {
	e := listen(t, nil)
	for _, revision := range []string{"2025-11-25", "2025-06-18"} {
		hello := e.post(t, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"`+revision+
			`","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`, nil)
		wantText(t, hello.text(t, 200), `"protocolVersion":"`+revision+`"`, `"name":"rig"`)
		if id := hello.header.Get("Mcp-Session-Id"); id != "" {
			t.Errorf("a stateless server gave the session %s", id)
		}
		version := headers{"Mcp-Protocol-Version": revision}
		e.post(t, `{"jsonrpc":"2.0","method":"notifications/initialized"}`, version).text(t, 202)
		wantResult(t, e.post(t, callMessage(2, "api_echo", ""), version).text(t, 200), 2)
		wantText(t, e.post(t, callMessage(3, "api_absent", ""), version).text(t, 200), `"code":-32602`)
	}
	wantText(t, e.post(t, callMessage(4, "api_echo", ""), headers{"Mcp-Protocol-Version": "1999-01-01"}).text(t, 400), "2026-07-28")
}

func TestHTTPModernRevision(t *testing.T) {
	e := listen(t, nil)
	naming := func(method, tool string) headers {
		return headers{"Mcp-Protocol-Version": "2026-07-28", "Mcp-Method": method, "Mcp-Name": tool}
	}
	ask := func(method string) response {
		return e.post(t, `{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":{"_meta":{`+modernMeta+`}}}`, naming(method, ""))
	}
	wantText(t, ask("server/discover").text(t, 200), "2026-07-28", "2025-11-25", "2025-06-18")
	wantText(t, ask("tools/list").text(t, 200), `"resultType":"complete"`, `"cacheScope":"private"`, "api_echo")
	wantText(t, ask("ping").text(t, 404), `"code":-32601`)

	call := callMessage(2, "api_echo", modernMeta)
	wantResult(t, e.post(t, call, naming("tools/call", "api_echo")).text(t, 200), 2)
	for _, mismatched := range []headers{nil, naming("tools/call", "api_hold"), naming("tools/list", "api_echo")} {
		wantText(t, e.post(t, call, mismatched).text(t, 400), `"code":-32020`)
	}
}

func TestHTTPCancellationReachesTheAPI(t *testing.T) {
	e := listen(t, nil)
	e.post(t, callMessage(1, "api_hold", `"progressToken":1`), nil)
	held := receive(t, e.held)
	e.post(t, cancelMessage(1), nil).text(t, 202)
	receive(t, held.cancelled)
}

func TestHTTPShutdownLetsCallsFinish(t *testing.T) {
	e := listen(t, nil)
	stream := e.post(t, callMessage(1, "api_hold", `"progressToken":1`), nil)
	held := receive(t, e.held)
	e.stop()
	e.logs.await(t, "stopping once running calls have finished")
	select {
	case <-e.ended:
		t.Fatal("the server returned while a call was running")
	default:
	}
	close(held.release)
	wantText(t, stream.text(t, 200), resultOf(1))
	receive(t, e.ended)
}
