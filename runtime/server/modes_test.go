package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
)

// echoTool returns its arguments, so that no test of a mode needs an API.
func echoTool(name, description string, kind connector.Kind, schema string) connector.Tool {
	return connector.Tool{Name: name, Description: description, Kind: kind, InputSchema: schema,
		Run: func(_ context.Context, c connector.Call) (any, error) {
			var arguments json.RawMessage
			err := c.Decode(&arguments)
			return arguments, err
		}}
}

func shopAndChat() []*connector.Connector {
	const byID = `{"type":"object","properties":{"id":{"type":"integer"},"name":{"type":"string"}},"required":["id"]}`
	shop := &connector.Connector{ID: "shop", Title: "Corner Shop"}
	shop.Add(echoTool("get_order", "Get an order", connector.Read, byID))
	shop.Add(echoTool("list_orders", "List orders", connector.Read, ""))
	shop.Add(echoTool("create_order", "Create an order", connector.Write, byID))
	shop.Add(echoTool("delete_order", "Delete an order", connector.Destructive, byID))
	shop.Add(echoTool("run_script", "Run a script", connector.Write, `{"type":"object","properties":{"script":{"type":"string"},"arguments":{}}}`))
	blocked := echoTool("wipe_ledger", "Wipe the ledger", connector.Destructive, "")
	blocked.Blocked, blocked.Tags = true, []string{"ledger"}
	shop.Add(blocked)
	chat := &connector.Connector{ID: "chat", Title: "Chatter"}
	chat.Add(echoTool("post_message", "Post a message", connector.Write, ""))
	chat.Add(echoTool("list_orders", "List standing orders of the house", connector.Read, ""))
	return []*connector.Connector{shop, chat}
}

// widgets has many tools that match "widget" equally well.
func widgets(count int, schema string) *connector.Connector {
	c := &connector.Connector{ID: "big"}
	for i := range count {
		c.Add(echoTool(fmt.Sprintf("widget_%03d", i), "Polish a widget\n"+strings.Repeat("At length. ", 40), connector.Write, schema))
	}
	return c
}

func wideSchema(properties int) string {
	var members []string
	for i := range properties {
		members = append(members, fmt.Sprintf(`"p%d":{"type":"string","description":%q}`, i, strings.Repeat("Some words. ", 15)))
	}
	return `{"type":"object","properties":{` + strings.Join(members, ",") + `},"required":["p0"]}`
}

// modeClient calls a server as one caller.
type modeClient struct {
	*testing.T
	server *server.Server
	caller *auth.Caller
}

func newModeClient(t *testing.T, mode connector.Mode, flags server.Flags, connectors ...*connector.Connector) modeClient {
	t.Helper()
	settings, err := server.LoadSettings(environment{}.lookup, flags)
	must(t, err)
	s, err := server.New(server.Definition{Name: "test", Mode: mode, Connectors: connectors}, settings, io.Discard)
	must(t, err)
	return modeClient{t, s, auth.Local()}
}

func (c modeClient) as(principal string, scopes ...string) modeClient {
	c.caller = &auth.Caller{Principal: principal, Scopes: scopes}
	return c
}

func (c modeClient) listing() string { return string(c.server.AppendTools(nil, c.caller)) }

func (c modeClient) call(tool, arguments string) call.Result {
	return c.server.Call(c.Context(), call.Request{Caller: c.caller, Tool: tool, Arguments: []byte(arguments)})
}

// answer wants a call to succeed, and decodes it if into is set.
func (c modeClient) answer(tool, arguments string, into any) string {
	c.Helper()
	result := c.call(tool, arguments)
	if result.Err != nil {
		c.Fatalf("%s %.200s: %v", tool, arguments, result.Err)
	}
	if into != nil {
		must(c, json.Unmarshal(result.JSON, into))
	}
	return string(result.JSON)
}

func (c modeClient) refusal(tool, arguments string) string {
	c.Helper()
	result := c.call(tool, arguments)
	if result.Err == nil {
		c.Fatalf("%s %s gave %s, want an error", tool, arguments, result.JSON)
	}
	return result.Err.Error()
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in %s", part, text)
		}
	}
}

func queryArguments(query string, limit int) string {
	text, _ := json.Marshal(map[string]any{"query": query, "limit": limit}) // these types always encode
	return string(text)
}

func TestForwardedArguments(t *testing.T) {
	for _, mode := range []struct {
		mode         connector.Mode
		tool, target string
	}{
		{connector.SearchMode, server.CallTool, `"name":"shop_`},
		{connector.OperationsMode, "run_write_operation", `"operationId":"shop.`},
	} {
		c := newModeClient(t, mode.mode, nil, shopAndChat()...)
		for _, test := range []struct{ action, rest, want string }{
			{"create_order", `"arguments":{"id":1}`, `{"id":1}`},
			{"create_order", `"id":1`, `{"id":1}`},
			{"create_order", `"arguments":"{\"id\":1}"`, `{"id":1}`},
			{"create_order", `"arguments":null,"id":1`, `{"id":1}`},
			{"create_order", `"arguments":{"id":1},"id":1`, `{"id":1}`},
			{"create_order", `"arguments":{"name":"Ann"},"id":1`, `{"id":1,"name":"Ann"}`},
			{"run_script", `"arguments":{"script":"a","arguments":["-v"]}`, `{"script":"a","arguments":["-v"]}`},
			{"run_script", `"arguments":{"script":"a"}`, `{"script":"a"}`},
			{"run_script", `"arguments":{}`, `{}`},
			{"run_script", `"script":"a","arguments":["-v"]`, `{"script":"a","arguments":["-v"]}`},
			{"run_script", `"script":"a","arguments":{"script":"b"}`, `{"script":"a","arguments":{"script":"b"}}`},
			{"run_script", `"arguments":"-v"`, `{"arguments":"-v"}`},
			{"run_script", `"arguments":{"level":2}`, `{"arguments":{"level":2}}`},
		} {
			wantText(t, c.answer(mode.tool, "{"+mode.target+test.action+`",`+test.rest+"}", nil), test.want)
		}
		wantText(t, c.refusal(mode.tool, "{"+mode.target+`create_order","arguments":{"id":1},"id":2}`), "VALIDATION_ERROR", `"id"`)
		wantText(t, c.refusal(mode.tool, `{"arguments":{"id":1}}`), "missing required argument")
		wantText(t, c.refusal(mode.tool, "{"+mode.target+`create_ordr"}`), "did you mean shop_create_order")
	}
}

func TestHiddenToolsLeaveNoTrace(t *testing.T) {
	for _, mode := range []struct {
		mode              connector.Mode
		find, run, target string
	}{
		{connector.SearchMode, server.SearchTool, server.CallTool, "name"},
		{connector.OperationsMode, "discover_operations", "run_write_operation", "operationId"},
	} {
		c := newModeClient(t, mode.mode, nil, shopAndChat()...).as("clerk", "mcp:shop.*")
		wantText(t, c.listing(), "Corner Shop (5)")
		wantNone(t, c.listing(), "Chatter", "ledger")
		for _, query := range []string{"", "post a message", "chat_post_message", "shop_wipe_ledger", "wipe ledger", "list orders", "chatter"} {
			wantNone(t, c.answer(mode.find, queryArguments(query, 20), nil), "post_message", "wipe_ledger", "Chatter", "standing")
		}
		for _, name := range []string{"chat_post_messag", "shop_wipe_ledge"} {
			wantNone(t, c.refusal(mode.run, fmt.Sprintf(`{%q:%q}`, mode.target, name)), "post_message", "wipe_ledger")
		}
		wantText(t, c.refusal(mode.run, fmt.Sprintf(`{%q:"chat_post_message"}`, mode.target)), "UNKNOWN_TOOL")
		wantText(t, c.refusal(mode.run, fmt.Sprintf(`{%q:"shop_wipe_ledger"}`, mode.target)), "TOOL_BLOCKED")
	}
}

func TestAnswersStayWithinTheResultLimit(t *testing.T) {
	var required []string
	for i := range 300 {
		required = append(required, fmt.Sprintf(`"p%d"`, i))
	}
	demanding := strings.Replace(wideSchema(300), `["p0"]`, "["+strings.Join(required, ",")+"]", 1)
	for mode, tool := range map[connector.Mode]string{connector.SearchMode: server.SearchTool, connector.OperationsMode: "discover_operations"} {
		for _, schema := range []string{wideSchema(40), demanding} {
			for _, ceiling := range []int{call.MinResultBytes, 5000} {
				c := newModeClient(t, mode, server.Flags{"NW_MAX_RESULT_BYTES": fmt.Sprint(ceiling)}, widgets(30, schema))
				for _, query := range []string{"widget", "big_widget_007"} {
					for _, limit := range []int{1, 3, 100} {
						text := c.answer(tool, queryArguments(query, limit), new(any))
						if len(text) > ceiling || !strings.Contains(text, "widget_0") {
							t.Errorf("%s %q, limit %d: %d bytes of %d: %.200s", tool, query, limit, len(text), ceiling, text)
						}
					}
				}
			}
		}
	}
}
