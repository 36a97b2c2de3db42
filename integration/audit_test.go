package integration_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestEachCallAndRefusalHasOneLineAndOneCount(t *testing.T) {
	upstream := newAPI(t, func(r *http.Request) int {
		if r.URL.Query().Get("note") == "private-absent" {
			return http.StatusNotFound
		}
		return http.StatusOK
	})
	var keys keyring
	reader := keys.add("acme", "mcp:read")
	e := listen(t, compile(t, bearerShop), twoTenantsOn(t, upstream).with(environment{
		"NW_API_KEYS_FILE": keys.file(t), "NW_MCP_TOOL_MODE": "search", "NW_METRICS_ADDR": "127.0.0.1:0", "NW_RATE_LIMIT": "7/h",
	}))
	call := func(line logLine) logLine {
		line.Msg, line.Caller, line.Tenant = "call", "key:k0", "acme"
		return line
	}
	unread := func(caller, tenant, code string) logLine {
		return logLine{Msg: "request refused", Outcome: "refused", Caller: caller, Tenant: tenant, Code: code}
	}
	var want []logLine
	for _, c := range []struct {
		headers         headers
		tool, arguments string
		line            logLine
	}{
		{reader, listOrders, `{"note":"private-note"}`, call(logLine{Tool: listOrders, Outcome: "ok", Config: "sales", Status: 200})},
		{reader, "nw_call_tool", `{"name":"shop_list_orders"}`, call(logLine{Tool: listOrders, Outcome: "ok", Config: "sales", Status: 200, Via: "nw_call_tool"})},
		{reader, listOrders, `{"note":"private-absent"}`, call(logLine{Tool: listOrders, Outcome: "error", Config: "sales", Status: 404, Code: "HTTP_STATUS_ERROR"})},
		{reader, listOrders, `{"private-typo":1}`, call(logLine{Tool: listOrders, Outcome: "refused", Config: "sales", Code: "VALIDATION_ERROR"})},
		{reader, createOrder, "", call(logLine{Tool: createOrder, Outcome: "refused", Code: "POLICY_DENIED"})},
		{reader, "made_up", "", call(logLine{Tool: "made_up", Outcome: "refused", Code: "UNKNOWN_TOOL"})},
		{reader, "nw_search_tools", `{"query":"private-query"}`, call(logLine{Tool: "nw_search_tools", Outcome: "ok"})},
		{reader, listOrders, "", unread("key:k0", "acme", "RATE_LIMIT_EXCEEDED")},
		{reader.and("X-Tenant-ID", "made_up"), listOrders, "", unread("key:k0", "acme", "TENANT_IDENTITY_MISMATCH")},
		{reader.and("Host", "other.example"), listOrders, "", unread("", "", "HOST_NOT_ALLOWED")},
		{nil, listOrders, "", unread("", "", "MCP_AUTH_REQUIRED")},
		{bearer("private-key"), listOrders, "", unread("", "", "MCP_AUTH_INVALID")},
	} {
		e.call(c.headers, c.tool, c.arguments)
		want = append(want, c.line)
	}
	got := e.logs.find(t, "call", "request refused")
	for i := range got {
		got[i].Level, got[i].TraceID = "", ""
	}
	wantList(t, "the log", got, want...)
	wantNoText(t, e.logs.String(), "private-", "-secret", strings.TrimPrefix(reader["Authorization"], "Bearer "))

	address := e.logs.await(t, "serving metrics").URL
	metrics := e.get(address, nil).want(t, http.StatusOK,
		`nw_calls_total{connector="shop",tool="shop_list_orders",tenant="acme",outcome="ok",category=""} 2`+"\n",
		`nw_calls_total{connector="shop",tool="shop_list_orders",tenant="acme",outcome="error",category="BUSINESS"} 1`+"\n",
		`nw_call_duration_seconds_count{connector="shop"} 3`+"\n",
		`nw_requests_refused_total{code="MCP_AUTH_INVALID"} 1`+"\n")
	wantNoText(t, metrics.body, "made_up", "private-", "-secret")
	e.get(address, headers{"Host": "other.example"}).want(t, http.StatusForbidden)
	e.get(strings.TrimSuffix(e.url, "mcp")+"metrics", reader).want(t, http.StatusNotFound)
}

func TestMetricsAreOffByDefault(t *testing.T) {
	e := listen(t, compile(t, bearerShop), nil)
	wantList(t, "metrics listeners", e.logs.find(t, "serving metrics"))
	e.get(strings.TrimSuffix(e.url, "mcp")+"metrics", nil).want(t, http.StatusNotFound)
}

func TestTraceContextIsPassedOn(t *testing.T) {
	const (
		id     = "4bf92f3577b34da6a3ce929d0e0e4736"
		parent = "00-" + id + "-00f067aa0ba902b7-01"
	)
	upstream := newAPI(t, nil)
	e := listen(t, compile(t, openShop), sharedSecretIssuer().with(environment{"SHOP_BASE_URL": upstream.URL}))
	caller := sharedToken(t, nil)
	inMeta := strings.Replace(callMessage(1, listOrders, ""), `"arguments"`, `"_meta":{"traceparent":"`+parent+`","tracestate":"a=1"},"arguments"`, 1)
	e.call(caller.and("Traceparent", parent).and("Tracestate", "a=1"), listOrders, "")
	e.post(caller, inMeta)
	e.pipe(t, inMeta)
	e.call(caller.and("Traceparent", strings.ToUpper(parent)).and("Tracestate", "a=1"), listOrders, "")
	e.call(caller, listOrders, "")

	var sent []string
	for _, r := range upstream.take() {
		sent = append(sent, r.Header.Get("Traceparent")+r.Header.Get("Tracestate"))
	}
	wantList(t, "sent upstream", sent, parent+"a=1", parent+"a=1", parent+"a=1", "", "")
	var logged []bool
	for _, line := range e.logs.find(t, "call") {
		logged = append(logged, line.TraceID == id)
	}
	wantList(t, "logged under the caller's trace", logged, true, true, true, false, false)
}
