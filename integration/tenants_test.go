package integration_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
)

const twoTenants = `tenants:
  acme:
    shop:
      - {name: support, blocked: [create_order]}
      - {name: sales, default: true}
  globex:
    shop: [{name: main}]
secrets:
  acme:
    shop:
      sales: {SHOP_TOKEN: "${ACME_SALES}"}
      support: {SHOP_TOKEN: acme-support-secret}
  globex: {shop: {main: {SHOP_TOKEN: globex-main-secret}}}
`

func twoTenantsOn(t *testing.T, upstream *api) environment {
	return multiTenant(t, twoTenants).with(environment{"SHOP_BASE_URL": upstream.URL, "ACME_SALES": "acme-sales-secret", "SHOP_TOKEN": "operator-secret"})
}

func TestSelectionsOnStdioHoldForWhatFollows(t *testing.T) {
	upstream := newAPI(t, nil)
	steps := []struct{ tool, arguments, says, sends string }{
		{listOrders, "", "MISSING_TENANT", ""},
		{"nw_list_tenants", "", `"tenants":["acme","globex"],"current_tenant_id":null`, ""},
		{"nw_select_tenant", `{"tenant_id":"acne"}`, "TENANT_NOT_ALLOWED", ""},
		{"nw_select_tenant", `{"tenant_id":"acme"}`, `"tenant_id":"acme"`, ""},
		{"nw_list_configs", "", `"name":"support","default":false},{"connector_id":"shop","name":"sales","default":true}]`, ""},
		{listOrders, `{"note":"a"}`, `"tenant":"acme","config":"sales"`, "a Bearer acme-sales-secret"},
		{listOrders, `{"note":"b","config_name":"support"}`, `"config":"support"`, "b Bearer acme-support-secret"},
		{listOrders, `{"config_name":"main"}`, "CONFIG_NOT_FOUND", ""},
		{listOrders, `{"config_name":["support"]}`, "VALIDATION_ERROR", ""},
		{"nw_select_config", `{"config_name":"main"}`, "CONFIG_NOT_FOUND", ""},
		{"nw_select_config", `{"config_name":"support"}`, `"connectors_with_config":["shop"]`, ""},
		{listOrders, `{"note":"c"}`, `"config":"support"`, "c Bearer acme-support-secret"},
		{createOrder, "", "TOOL_BLOCKED", ""},
		{createOrder, `{"config_name":"sales"}`, `"config":"sales"`, " Bearer acme-sales-secret"},
		{"nw_select_tenant", `{"tenant_id":"globex"}`, `"selected_config_name":null`, ""},
		{listOrders, `{"note":"d"}`, `"tenant":"globex","config":"main"`, "d Bearer globex-main-secret"},
	}
	var messages, want, got []string
	for i, step := range steps {
		if messages = append(messages, callMessage(i+1, step.tool, step.arguments)); step.sends != "" {
			want = append(want, step.sends)
		}
	}
	replies := byID(t, newRig(t, compile(t, bearerShop), twoTenantsOn(t, upstream)).pipe(t, messages...))
	for i, step := range steps {
		wantText(t, replies[i+1], step.says)
	}
	for _, r := range upstream.take() {
		got = append(got, r.URL.Query().Get("note")+" "+r.Header.Get("Authorization"))
	}
	wantList(t, "sent upstream", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))...)
}

func TestTenantToolsAreListedInEveryMode(t *testing.T) {
	definition := compile(t, bearerShop)
	for _, mode := range []string{"list", "search", "operations"} {
		env := environment{"NW_MCP_TOOL_MODE": mode}
		wantText(t, newRig(t, definition, env.with(multiTenant(t, twoTenants))).pipe(t, listMessage)[0],
			`"nw_list_tenants"`, `"nw_select_tenant"`, `"nw_list_configs"`, `"nw_select_config"`)
		wantNoText(t, newRig(t, definition, env).pipe(t, listMessage)[0], "tenant", "config_name")
	}
}

func TestLockedTenantCannotBeLeft(t *testing.T) {
	r := newRig(t, compile(t, bearerShop), twoTenantsOn(t, newAPI(t, nil)).with(environment{"NW_TENANT_ID": "globex", "NW_MCP_TENANT_PIN_LOCKED": "true"}))
	replies := byID(t, r.pipe(t,
		callMessage(1, "nw_select_tenant", `{"tenant_id":"acme"}`), callMessage(2, "nw_list_configs", `{"tenant_id":"acme"}`),
		callMessage(3, "nw_list_tenants", ""), callMessage(4, listOrders, "")))
	wantText(t, replies[1], "TENANT_PIN_LOCKED")
	wantText(t, replies[2], "TENANT_PIN_LOCKED")
	wantText(t, replies[3], `"tenants":["globex"]`)
	wantText(t, replies[4], reached, `"tenant":"globex"`)
}

func TestSwitchOfTenantAnnouncesANewList(t *testing.T) {
	const (
		meta    = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
		changed = `"method":"notifications/tools/list_changed"`
	)
	r := newRig(t, compile(t, bearerShop), multiTenant(t, twoTenants))
	for name, c := range map[string]struct {
		opening, acknowledged, notice string
		notices                       int
	}{
		"initialized": {`"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`,
			`"listChanged":true`, changed + "}", 2},
		"subscribed": {`"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},` + meta + `}`,
			`"toolsListChanged":true`, changed + `,"params":{"_meta":{"io.modelcontextprotocol/subscriptionId":9}}`, 2},
		"not subscribed": {`"method":"server/discover","params":{` + meta + `}`, `"listChanged":true`, changed, 0},
	} {
		t.Run(name, func(t *testing.T) {
			messages := []string{`{"jsonrpc":"2.0","id":9,` + c.opening + `}`}
			for i, tenant := range []string{"acme", "acme", "absent", "globex"} {
				messages = append(messages, callMessage(i+1, "nw_select_tenant", `{"tenant_id":"`+tenant+`"}`))
			}
			lines := r.pipe(t, messages...)
			wantText(t, lines[0], c.acknowledged)
			if output := strings.Join(lines, "\n"); strings.Count(output, c.notice) != c.notices {
				t.Errorf("want %d notices in\n%s", c.notices, output)
			}
		})
	}
}

func TestTenantOverHTTPIsTheCredentials(t *testing.T) {
	upstream, definition := newAPI(t, nil), compile(t, bearerShop)
	var keys keyring
	acme, gateway := keys.add("acme", "*"), keys.add("", "*")
	env := twoTenantsOn(t, upstream).with(environment{"NW_API_KEYS_FILE": keys.file(t), "NW_TENANT_ID": "globex"})
	e := listen(t, definition, env)

	wantNoText(t, e.call(acme, "nw_list_tenants", "").want(t, http.StatusOK, `"tenants":["acme"]`).body, "globex")
	e.call(acme, "nw_list_configs", "").want(t, http.StatusOK, `"name":"sales"`)
	e.call(acme, "nw_select_tenant", `{"tenant_id":"acme"}`).want(t, http.StatusOK, `"ok":true`)
	e.call(acme, "nw_select_config", `{"config_name":"sales"}`).want(t, http.StatusOK, `"ok":true`)
	e.call(acme, "nw_select_config", `{"config_name":"support"}`).want(t, http.StatusOK, "SELECTION_NOT_KEPT", "config_name")
	for _, tool := range []string{"nw_select_tenant", "nw_list_configs"} {
		for _, other := range []string{"globex", "absent"} {
			e.call(acme, tool, `{"tenant_id":"`+other+`"}`).want(t, http.StatusOK, "TENANT_NOT_ALLOWED", "send that tenant's credential")
		}
	}
	e.call(acme, listOrders, `{"tenant_id":"globex"}`).want(t, http.StatusOK, "VALIDATION_ERROR")
	e.call(gateway.and("X-Tenant-ID", "acme"), listOrders, "").want(t, http.StatusOK, "MISSING_TENANT")
	e.call(headers{"Mcp-Session-Id": "any"}, listOrders, "").want(t, http.StatusUnauthorized)
	e.call(acme, listOrders, "")
	e.call(acme, listOrders, `{"config_name":"support"}`)
	wantList(t, "sent upstream", upstream.sent("Authorization"), "Bearer acme-sales-secret", "Bearer acme-support-secret")

	e = listen(t, definition, env.with(environment{"NW_TRUSTED_TENANT_HEADER": "true"}))
	e.call(acme.and("X-Tenant-ID", "globex"), listOrders, "").want(t, http.StatusForbidden, "TENANT_IDENTITY_MISMATCH")
	e.call(gateway.and("X-Tenant-ID", "globex"), listOrders, "")
	e.call(gateway, listOrders, "").want(t, http.StatusOK, "MISSING_TENANT")
	wantList(t, "sent upstream", upstream.sent("Authorization"), "Bearer globex-main-secret")
}

func TestRunsAreShownToTheirTenantOnly(t *testing.T) {
	e := listen(t, compile(t, bearerShop), twoTenantsOn(t, newAPI(t, nil)).with(sharedSecretIssuer()).with(environment{"NW_MCP_TOOL_MODE": "operations"}))
	acme, globex := sharedToken(t, claims{"tenant_id": "acme"}), sharedToken(t, claims{"tenant_id": "globex"})
	e.call(acme, "run_read_operation", `{"operationId":"shop.list_orders"}`).want(t, http.StatusOK, reached)
	show := `{"runId":"` + e.logs.await(t, "call").TraceID + `"}`
	wantNoText(t, e.call(acme, "show_run", show).want(t, http.StatusOK, "REDACTED").body, "acme-sales-secret")
	e.call(globex, "show_run", show).want(t, http.StatusOK, "RUN_NOT_FOUND")
	e.call(globex, "list_recent_runs", "").want(t, http.StatusOK, `"runs":[]`)
}

func TestTenantNeverGetsTheOperatorsSecrets(t *testing.T) {
	upstream := newAPI(t, nil)
	operator := multiTenant(t, "tenants: {acme: {shop: [{name: main}]}}").with(environment{"NW_TENANT_ID": "acme", "SHOP_BASE_URL": upstream.URL, "SHOP_TOKEN_URL": upstream.URL})
	for _, suffix := range []string{"TOKEN", "API_KEY", "USERNAME", "PASSWORD", "ACCESS_TOKEN", "CLIENT_ID", "CLIENT_SECRET", "REFRESH_TOKEN", "SA_JSON", "OWNER"} {
		operator["SHOP_"+suffix], operator["SHOP_"+suffix+"_FILE"] = "operator-secret", tempFile(t, "operator-secret")
	}
	for _, block := range []string{
		"auth: {provider: static_token}", "auth: {provider: apikey_query, name: key}", "auth: {provider: static_credentials}",
		"auth: {provider: oauth2}", "auth: {provider: service_account}",
		`headers: {X-Owner: "${SHOP_OWNER}"}`, `arguments: {note: {value: "${SHOP_OWNER}"}}`,
	} {
		wantText(t, newRig(t, compile(t, "shop: {spec: orders.yaml, "+block+"}"), operator).ask(t, listOrders, ""), "TENANT_SECRET_NOT_FOUND")
	}
	wantList(t, "sent upstream", upstream.sent("Authorization"))
}

func TestConfigHasItsOwnAddressAndHeaders(t *testing.T) {
	definition := compile(t, "shop: {spec: orders.yaml, headers: {X-Region: eu}}")
	for _, address := range []string{"base_url: %q", "config: {SHOP_BASE_URL: %q}"} {
		own := newAPI(t, nil)
		env := multiTenant(t, fmt.Sprintf("tenants: {acme: {shop: [{name: main, headers: {X-Region: us}, "+address+"}]}}", own.URL))
		newRig(t, definition, env.with(environment{"NW_TENANT_ID": "acme", "SHOP_BASE_URL": newAPI(t, nil).URL})).ask(t, listOrders, "")
		wantList(t, address, own.sent("X-Region"), "us")
	}
}

func TestMistakesAboutTenantsAreLogged(t *testing.T) {
	definition, env := compile(t, bearerShop), multiTenant(t, twoTenants)
	wantText(t, newRig(t, definition, env).logs.String(), `"level":"WARN"`, "ACME_SALES is not set")
	e := listen(t, definition, env.with(environment{"NW_MULTITENANCY_ENABLED": "false"}))
	eventually(t, "the unused file is warned of", func() bool { return strings.Contains(e.logs.String(), "NW_TENANTS_PATH is ignored") })
}

func TestBadTenantsFileIsExplainedWithoutItsSecrets(t *testing.T) {
	const tenants, secret = "tenants: {acme: {shop: [{name: main}]}}\n", "hunter22"
	definition := compile(t, bearerShop)
	for says, file := range map[string]string{
		"no tenants key":       "",
		"unknown key bloked":   "tenants: {acme: {shop: [{name: main, bloked: [delete_order]}]}}",
		"matches no tool":      "tenants: {acme: {shop: [{name: main, blocked: [delete_ordr]}]}}",
		"two configs":          "tenants: {acme: {shop: [{name: main}, {name: main}]}}",
		"only one config":      "tenants: {acme: {shop: [{name: a, default: true}, {name: b, default: true}]}}",
		"holds a user name":    `tenants: {acme: {shop: [{name: main, base_url: "https://u:` + secret + `@shop.invalid"}]}}`,
		"no such config":       tenants + "secrets: {acme: {shop: {mian: {SHOP_TOKEN: " + secret + "}}}}",
		"line 2":               tenants + "secrets: {acme: {shop: {main: " + secret + "}}}",
		"needs quotes":         tenants + "secrets: {acme: {shop: {main: {SHOP_TOKEN: *" + secret + "}}}}",
		"cannot decode":        tenants + "secrets: {acme: {shop: {main: {SHOP_TOKEN: !!int " + secret + "}}}}",
		"second YAML document": tenants + "---\nsecrets: {acme: {shop: {main: {SHOP_TOKEN: " + secret + "}}}}",
	} {
		t.Run(says, func(t *testing.T) {
			failure := startError(t, definition, multiTenant(t, file))
			wantText(t, failure, "NW_TENANTS_PATH", says)
			wantNoText(t, failure, secret)
		})
	}
}

func TestBadKeysFileIsExplained(t *testing.T) {
	entry := `{"key_id":"a","hash":"` + strings.Repeat("ab", 32) + `"}`
	definition := compile(t, bearerShop)
	for says, file := range map[string]string{
		"write []":      "",
		"line 3":        "[\n" + entry + ",\n]",
		"tennant":       `[{"tennant":"acme"}]`,
		"not a SHA-256": `[{"key_id":"a","hash":"nw_the_key_itself"}]`,
		"repeats":       "[" + entry + "," + entry + "]",
	} {
		failure := startError(t, definition, environment{"NW_API_KEYS_FILE": tempFile(t, file)})
		wantText(t, failure, "NW_API_KEYS_FILE", says)
		wantNoText(t, failure, "nw_the_key_itself")
	}
}

func TestEditsAreReloadedAndBrokenOnesKeptOut(t *testing.T) {
	const kept = "cannot reload; keeping the last good state"
	upstream := newAPI(t, nil)
	var keys keyring
	first := keys.add("globex", "*")
	env := twoTenantsOn(t, upstream).with(environment{"NW_API_KEYS_FILE": keys.file(t), "NW_RATE_LIMIT": "off"})
	e := listen(t, compile(t, bearerShop), env)
	keysFile, tenantsFile := env["NW_API_KEYS_FILE"], env["NW_TENANTS_PATH"]
	sends := func(h headers, secret string) bool {
		e.call(h, listOrders, "")
		return slices.Equal(upstream.sent("Authorization"), []string{"Bearer " + secret})
	}

	second := keys.add("globex", "*")
	replaceFile(t, keysFile, encode(t, keys[1:]))
	replaceFile(t, tenantsFile, strings.Replace(twoTenants, "globex-main-secret", "globex-next-secret", 1))
	eventually(t, "both edits apply", func() bool { return sends(second, "globex-next-secret") })
	e.call(first, listOrders, "").want(t, http.StatusUnauthorized)

	for i, breakage := range []struct {
		setting, says string
		apply         func()
	}{
		{"NW_API_KEYS_FILE", "JSON list", func() { replaceFile(t, keysFile, "[{") }},
		{"NW_TENANTS_PATH", "unknown key bloked", func() { replaceFile(t, tenantsFile, strings.Replace(twoTenants, "blocked", "bloked", 1)) }},
		{"NW_API_KEYS_FILE", keysFile, func() { must(t, os.Remove(keysFile)) }},
	} {
		breakage.apply()
		eventually(t, "the fault is logged", func() bool {
			if !sends(second, "globex-next-secret") {
				t.Fatalf("the last good state of %s is lost", breakage.setting)
			}
			return len(e.logs.find(t, kept)) > i
		})
		line := e.logs.find(t, kept)[i]
		wantText(t, line.Setting+line.Error, breakage.setting, breakage.says)
	}

	replaceFile(t, tenantsFile, "tenants: {}")
	eventually(t, "the tenant is gone", func() bool { return strings.Contains(e.call(second, listOrders, "").body, "CONFIG_NOT_FOUND") })
	replaceFile(t, keysFile, "[]")
	eventually(t, "every key is revoked", func() bool { return e.post(second, listMessage).status == http.StatusUnauthorized })
}
