package integration_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const policyTenants = `tenants:
  acme:
    shop: [{name: main}]
    desk: [{name: main}]
  globex:
    shop: [{name: main, blocked: ["delete_*"]}]
  initech: {}
secrets:
  acme: {shop: {main: {SHOP_TOKEN: acme-shop-secret}}}
  globex: {shop: {main: {SHOP_TOKEN: globex-shop-secret}}}
`

// policyCase is a caller, and the tools that it can use, as "connector.verb".
type policyCase struct {
	name, scopes, tenant string
	env                  environment
	want                 string
}

// policyTool is one tool under the names that the modes give it.
type policyTool struct{ short, name, operationID, runWith string }

func policyTools() (tools []policyTool) {
	for _, id := range []string{"desk", "shop"} {
		for _, tool := range [][2]string{{"create_order", "write"}, {"delete_order", "destructive"}, {"list_orders", "read"}} {
			verb, _, _ := strings.Cut(tool[0], "_")
			tools = append(tools, policyTool{id + "." + verb, id + "_" + tool[0], id + "." + tool[0], "run_" + tool[1] + "_operation"})
		}
	}
	return tools
}

func TestListSearchAndCallAgree(t *testing.T) {
	const (
		all      = "desk.create desk.list shop.create shop.delete shop.list"
		scopeMap = `{"shop.delete_order":"orders:admin"}`
	)
	mapped := environment{"NW_MCP_ACTION_SCOPE_MAP_JSON": scopeMap}
	open := mapped.with(environment{"NW_MCP_SCOPE_POLICY_DEFAULT": "allow"})
	cases := []policyCase{
		{"every scope", "*", "", nil, all},
		{"invoke", "mcp:invoke", "", nil, all},
		{"no scope", "", "", nil, ""},
		{"near misses", "mcp:shop mcp:* mcp:sho.* mcp:shop.list shop.list_orders platform:write", "", nil, ""},
		{"read", "mcp:read", "", nil, "desk.list shop.list"},
		{"one connector", "mcp:shop.*", "", nil, "shop.create shop.delete shop.list"},
		{"two tools", "mcp:shop.create_order mcp:desk.list_orders", "", nil, "desk.list shop.create"},
		{"scope of a blocked tool", "mcp:desk.delete_order", "", nil, ""},
		{"mapped scope", "orders:admin", "", mapped, "shop.delete"},
		{"open policy", "", "", open, "desk.create desk.list shop.create shop.list"},
		{"open policy and mapped scope", "orders:admin", "", open, all},
		{"read-only mode", "*", "", environment{"NW_MCP_READ_ONLY": "true"}, "desk.list shop.list"},
		{"tool filter", "*", "", environment{"NW_MCP_TOOLS": "shop_create_*,desk_list_orders"}, "desk.list shop.create"},
		{"connector filter", "*", "", environment{"NW_ALLOWED_CONNECTORS": "desk"}, "desk.create desk.list"},
		{"tenant with both", "*", "acme", nil, all},
		{"tenant that reads", "mcp:read", "acme", nil, "desk.list shop.list"},
		{"tenant with a block", "*", "globex", nil, "shop.create shop.list"},
		{"tenant in read-only mode", "*", "globex", environment{"NW_MCP_READ_ONLY": "true"}, "shop.list"},
		{"scope without a config", "mcp:desk.*", "globex", nil, ""},
		{"tenant with no config", "*", "initech", nil, ""},
		{"unlisted tenant", "mcp:invoke", "hooli", nil, ""},
		{"tenant that is not allowed", "mcp:invoke", "acme", environment{"NW_MCP_ALLOWED_TENANTS": "globex"}, ""},
		{"no tenant", "mcp:invoke", "", multiTenant(t, policyTenants), ""},
	}
	definition := compile(t, bearerShop, "desk: {spec: orders.yaml, auth: {provider: none}, tools: {delete_order: {blocked: true}}}")
	for _, c := range cases {
		for _, mode := range []string{"list", "search", "operations"} {
			t.Run(c.name+"/"+mode, func(t *testing.T) {
				upstream := newAPI(t, nil)
				env := c.env.with(environment{"NW_MCP_TOOL_MODE": mode, "SHOP_BASE_URL": upstream.URL, "DESK_BASE_URL": upstream.URL, "SHOP_TOKEN": "operator-secret"})
				if c.tenant != "" {
					env = env.with(multiTenant(t, policyTenants))
				}
				var keys keyring
				callers := map[string]headers{
					"key": keys.add(c.tenant, strings.Fields(c.scopes)...),
					"JWT": sharedToken(t, claims{"scope": c.scopes, "tenant_id": c.tenant}),
				}
				if c.tenant != "" {
					callers["tenant header"] = keys.add("", strings.Fields(c.scopes)...).and("X-Tenant-ID", c.tenant)
				}
				e := listen(t, definition, env.with(sharedSecretIssuer()).with(environment{"NW_API_KEYS_FILE": keys.file(t), "NW_TRUSTED_TENANT_HEADER": "true"}))
				for name, h := range callers {
					t.Run(name, func(t *testing.T) {
						wantUsable(t, mode, c.want, upstream, func(message string) string { return e.post(h, message).body })
					})
				}
				if c.scopes == "*" { // the caller on stdio has every scope
					t.Run("stdio", func(t *testing.T) {
						r := newRig(t, definition, env.with(environment{"NW_TENANT_ID": c.tenant}))
						wantUsable(t, mode, c.want, upstream, func(message string) string { return r.pipe(t, message)[0] })
					})
				}
			})
		}
	}
}

// wantUsable holds every way of finding or calling a tool to one list.
func wantUsable(t *testing.T, mode, want string, upstream *api, send func(message string) string) {
	usable := strings.Fields(want)
	check := func(way string, holds func(policyTool) bool) {
		t.Helper()
		var got []string
		for _, tool := range policyTools() {
			if holds(tool) {
				got = append(got, tool.short)
			}
		}
		wantList(t, way, got, usable...)
	}
	call := func(tool, arguments string, values ...any) string {
		return send(callMessage(1, tool, fmt.Sprintf(arguments, values...)))
	}
	runs := func(reply string) bool {
		sent := len(upstream.take()) == 1
		if sent != strings.Contains(reply, reached) {
			t.Errorf("the API was reached: %v, but the reply is %s", sent, reply)
		}
		return sent
	}
	names := func(reply string, tool policyTool) bool {
		return strings.Contains(reply, tool.name) || strings.Contains(reply, tool.operationID)
	}
	listing := send(listMessage)
	switch mode {
	case "list":
		check("listed", func(tool policyTool) bool { return names(listing, tool) })
	case "search":
		found := call("nw_search_tools", `{"query":"order","limit":20}`)
		check("found", func(tool policyTool) bool { return names(found, tool) })
		check("found by name", func(tool policyTool) bool { return names(call("nw_search_tools", `{"query":%q}`, tool.name), tool) })
		check("forwarded", func(tool policyTool) bool { return runs(call("nw_call_tool", `{"name":%q}`, tool.name)) })
	case "operations":
		for _, arguments := range []string{`{}`, `{"query":"order"}`} {
			found := call("discover_operations", "%s", arguments)
			check("discovered with "+arguments, func(tool policyTool) bool { return names(found, tool) })
			wantText(t, found, fmt.Sprintf(`"total":%d`, len(usable)))
		}
		check("run", func(tool policyTool) bool { return runs(call(tool.runWith, `{"operationId":%q}`, tool.operationID)) })
	}
	if mode != "operations" {
		check("called", func(tool policyTool) bool { return runs(call(tool.name, "{}")) })
	}
	if mode != "list" {
		counted := 0
		for _, count := range regexp.MustCompile(`Orders \((\d)\)`).FindAllStringSubmatch(listing, -1) {
			counted += int(count[1][0] - '0')
		}
		if counted != len(usable) {
			t.Errorf("the listing counts %d tools, want %d", counted, len(usable))
		}
	}
	for _, tool := range policyTools() {
		misspelt := strings.Replace(tool.name, "order", "ordr", 1)
		if reply := call(misspelt, "{}"); names(reply, tool) != slices.Contains(usable, tool.short) {
			t.Errorf("the suggestion for %s is %s", misspelt, reply)
		}
	}
}

func TestMissingScopeIsAChallengeOrUnknown(t *testing.T) {
	var keys keyring
	reader := keys.add("", "mcp:read")
	e := listen(t, compile(t, bearerShop), environment{
		"NW_API_KEYS_FILE": keys.file(t), "NW_MCP_TOOL_MODE": "search", "NW_MCP_ACTION_SCOPE_MAP_JSON": `{"shop.delete_order":"orders:admin"}`,
	})
	for tool, scope := range map[string]string{createOrder: "mcp:shop.create_order", deleteOrder: "orders:admin"} {
		refusal := e.call(reader, tool, "").want(t, http.StatusForbidden, "POLICY_DENIED", scope)
		wantText(t, refusal.header.Get("WWW-Authenticate"), `Bearer error="insufficient_scope", scope="`+scope+`"`)
		wantNoText(t, e.call(reader, "nw_call_tool", `{"name":"`+tool+`"}`).want(t, http.StatusOK, "UNKNOWN_TOOL").body, scope)
	}
}

func TestScopeMapMustMatchATool(t *testing.T) {
	wantText(t, startError(t, compile(t, bearerShop), environment{"NW_MCP_ACTION_SCOPE_MAP_JSON": `{"shop.remove_order":"orders:admin"}`}), "shop.remove_order", "matches no tool")
}

func TestBlockedToolSaysNotToRetry(t *testing.T) {
	r := newRig(t, compile(t, "shop: {spec: orders.yaml, tools: {delete_order: {blocked: true}}}"), nil)
	wantText(t, r.ask(t, deleteOrder, ""), "TOOL_BLOCKED", "Do not retry")
}
