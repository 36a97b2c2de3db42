package server_test

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
)

// pipes is the client's end of a server on stdio.
type pipes struct {
	in *io.PipeWriter
	// lines is closed when the server has returned.
	lines chan string
	stop  context.CancelFunc
}

func (p pipes) Write(line []byte) (int, error) {
	p.lines <- string(line)
	return len(line), nil
}

func (r *rig) stdio(t *testing.T) pipes {
	ctx, stop := context.WithCancel(t.Context())
	stdin, in := io.Pipe()
	p := pipes{in, make(chan string, 64), stop}
	ended := make(chan error, 1)
	go func() {
		ended <- r.Serve(ctx, stdin, p)
		close(p.lines)
	}()
	t.Cleanup(func() {
		must(t, in.Close())
		must(t, receive(t, ended))
	})
	return p
}

func (p pipes) send(t *testing.T, line string) {
	t.Helper()
	_, err := io.WriteString(p.in, line+"\n")
	must(t, err)
}

func (p pipes) wantEnd(t *testing.T) {
	t.Helper()
	if line := receive(t, p.lines); line != "" {
		t.Errorf("want no more output, got %s", line)
	}
}

func TestStdioRunsCallsConcurrently(t *testing.T) {
	r := newRig(t, nil)
	p := r.stdio(t)
	var held []heldRequest
	for id := range 10 {
		p.send(t, callMessage(id, "api_hold", ""))
		held = append(held, receive(t, r.held))
	}
	for id, request := range slices.Backward(held) {
		close(request.release)
		wantResult(t, receive(t, p.lines), id)
	}
}

func TestStdioAnswersEveryPipedRequest(t *testing.T) {
	// More than the queue holds, with a byte order mark, CRLF and no final line break.
	const calls = 1500
	var lines []string
	for id := range calls {
		lines = append(lines, callMessage(id, "api_echo", ""))
	}
	var out strings.Builder
	r := newRig(t, environment{"NW_MAX_CONCURRENT_CALLS": "4"})
	must(t, r.Serve(t.Context(), strings.NewReader("\ufeff"+strings.Join(lines, "\r\n")), &out))
	answered := map[int]bool{}
	for line := range strings.Lines(out.String()) {
		id, _ := strconv.Atoi(string(parseReply(t, line).ID))
		wantResult(t, line, id)
		answered[id] = true
	}
	if len(answered) != calls {
		t.Errorf("%d of %d calls were answered", len(answered), calls)
	}
}

func TestStdioFinishesRunningCalls(t *testing.T) {
	for name, end := range map[string]func(pipes){
		"at the end of input": func(p pipes) { _ = p.in.Close() },
		"when told to stop":   func(p pipes) { p.stop() },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, nil)
			p := r.stdio(t)
			p.send(t, callMessage(1, "api_hold", ""))
			request := receive(t, r.held)
			end(p)
			close(request.release)
			wantResult(t, receive(t, p.lines), 1)
			p.wantEnd(t)
		})
	}
}

func TestStdioCancellationIsSilentAndReachesTheAPI(t *testing.T) {
	r := newRig(t, nil)
	p := r.stdio(t)
	p.send(t, callMessage(1, "api_hold", `"progressToken":1`))
	wantText(t, receive(t, p.lines), `"started"`)
	first := receive(t, r.held)
	p.send(t, callMessage(2, "api_hold", ""))
	second := receive(t, r.held)

	p.send(t, cancelMessage(99))
	p.send(t, cancelMessage(1))
	receive(t, first.cancelled)
	close(second.release)
	wantResult(t, receive(t, p.lines), 2)
	p.stop()
	p.wantEnd(t)
}

func TestStdioReportsAHungAPI(t *testing.T) {
	p := newRig(t, environment{"NW_TIMEOUT": "50ms"}).stdio(t)
	p.send(t, callMessage(1, "api_hold", ""))
	wantText(t, receive(t, p.lines), `"isError":true`, "NW_TIMEOUT")
}

type badMessage struct {
	name, line, id string
	code           int
	says           string
}

func badMessages() []badMessage {
	return []badMessage{
		{"not JSON", `hello`, "null", mcp.PARSE_ERROR, "not valid JSON"},
		{"cut short", `{"jsonrpc":"2.0","id":5,"method":`, "5", mcp.PARSE_ERROR, "not valid JSON"},
		{"two on a line", `{"jsonrpc":"2.0","id":5,"method":"ping"}{}`, "5", mcp.PARSE_ERROR, "text follows"},
		{"batch", `[{"jsonrpc":"2.0","id":5,"method":"ping"}]`, "null", mcp.INVALID_REQUEST, "batches"},
		{"object as id", `{"jsonrpc":"2.0","id":{},"method":"ping"}`, "null", mcp.INVALID_REQUEST, "string or a number"},
		{"id in capitals", `{"jsonrpc":"2.0","ID":5,"method":"tools/list"}`, "5", mcp.INVALID_REQUEST, `"ID"`},
		{"method in capitals", `{"jsonrpc":"2.0","id":5,"Method":"tools/call","params":{"name":"api_echo"}}`, "5", mcp.INVALID_REQUEST, `"Method"`},
		{"wrong version", `{"jsonrpc":"1.0","id":5,"method":"ping"}`, "5", mcp.INVALID_REQUEST, "version"},
		{"unknown method", `{"jsonrpc":"2.0","id":"five","method":"dance"}`, `"five"`, mcp.METHOD_NOT_FOUND, "dance"},
		{"large id", `{"jsonrpc":"2.0","id":9007199254740993,"method":"dance"}`, "9007199254740993", mcp.METHOD_NOT_FOUND, "dance"},
		{"unknown tool", callMessage(5, "api_ecko", ""), "5", mcp.INVALID_PARAMS, "api_echo"},
		{"too long", callMessage(5, "api_echo", `"pad":"`+strings.Repeat("x", 200_000)+`"`), "5", mcp.INVALID_REQUEST, "NW_MAX_REQUEST_BYTES"},
	}
}

func TestStdioKeepsServingAfterABadMessage(t *testing.T) {
	for _, c := range badMessages() {
		t.Run(c.name, func(t *testing.T) {
			p := newRig(t, environment{"NW_MAX_REQUEST_BYTES": "1KiB"}).stdio(t)
			p.send(t, c.line)
			line := receive(t, p.lines)
			if r := parseReply(t, line); string(r.ID) != c.id || r.Error.Code != c.code || !strings.Contains(r.Error.Message, c.says) {
				t.Errorf("want id %s, code %d and %q, got %s", c.id, c.code, c.says, line)
			}
			p.send(t, callMessage(6, "api_echo", ""))
			wantResult(t, receive(t, p.lines), 6)
		})
	}
}

// Whatever comes in, only JSON goes out, and the next request is answered.
func FuzzStdio(f *testing.F) {
	for _, c := range badMessages() {
		f.Add(c.line[:min(len(c.line), 200)])
	}
	f.Add(callMessage(1, "api_echo", `"progressToken":"p"`))
	f.Add(cancelMessage(1))
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},"_meta":{` + modernMeta + `}}}`)
	r := newRig(f, environment{"NW_MCP_READ_ONLY": "true", "NW_LOG_LEVEL": "error"})
	f.Fuzz(func(t *testing.T, input string) {
		var out strings.Builder
		must(t, r.Serve(t.Context(), strings.NewReader(input+"\n"+callMessage(6, "api_echo", "")), &out))
		for line := range strings.Lines(out.String()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("not JSON: %s", line)
			}
		}
		wantText(t, out.String(), resultOf(6))
	})
}
