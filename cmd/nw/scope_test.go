package main

import (
	"strings"
	"testing"
)

const searchSpec = `openapi: 3.0.3
info: {title: Search, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /search:
    get:
      parameters:
        - {name: admin, in: query, schema: {type: boolean}}
        - {name: filter, in: query, schema: {type: object, additionalProperties: true}}
        - {name: page, in: query, schema: {type: object, properties: {size: {type: integer}}}}
      responses: {200: {description: Found.}}
    post:
      requestBody: {content: {application/json: {schema: {type: object, additionalProperties: true}}}}
      responses: {200: {description: Found.}}
`

func enterSearch(t *testing.T, method, parameters string) {
	t.Helper()
	enterScope(t, `version: "1"
server: {name: shop, description: Orders.}
spec: {source: search.yaml, format: openapi3, base_url: ""}
auth: {type: none}
groups:
  - name: all
    description: All.
    tools:
      - tool_name: search
        endpoint: `+method+` /search
        description: Search.
        response_kind: json
        parameters: `+parameters+"\n", "http://127.0.0.1:1")
	files{"search.yaml": searchSpec}.write(t, ".")
}

func TestScopeKeepsObjectsFromUnlistedParameters(t *testing.T) {
	enterSearch(t, "GET", "[{name: filter, description: x, required: false, location: query}]")
	nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--build")
	api := newUpstream(t)
	s := connect(t, "generated/bin/shop-mcp", "SHOP_BASE_URL="+api.URL)
	for _, name := range []string{"admin", "admin[0]", "size"} {
		wantText(t, s.call(t, "shop_search", `{"filter":{"`+name+`":1}}`), "VALIDATION_ERROR", "cannot set "+name)
	}
	s.call(t, "shop_search", `{"filter":{"colour":"red"}}`)
	wantText(t, api.requests(), "> GET /search?colour=red")
}

func TestObjectCannotSetAHiddenArgument(t *testing.T) {
	enterShop(t)
	files{"specs/shop.yaml": searchSpec, "specs/connectors.yaml": shopConfig + "    arguments: {admin: {hidden: true}}\n"}.write(t, ".")
	wantText(t, nw(t, exitFailed, "call", "shop_get_search", `{"filter":{"admin":true}}`).stderr, "filter cannot set admin")
}

func TestScopeExplainsItsParameters(t *testing.T) {
	enterSearch(t, "GET", "")
	wantText(t, nw(t, 0, "gen-stacklok", "--scope", "scope.yaml").stderr, "search keeps all its arguments")
	enterSearch(t, "POST", "[{name: text, description: x, required: false, location: body}]")
	wantText(t, nw(t, exitFailed, "gen-stacklok", "--scope", "scope.yaml").stderr, "takes its body as one argument")
}

func TestScopeWithSignInLendsNoSecrets(t *testing.T) {
	enterScope(t, strings.Replace(shopScope, "{type: api_key}", `{type: oidc, issuer: "https://id.example"}`, 1), "http://127.0.0.1:1")
	wantText(t, nw(t, exitUsage, "gen-stacklok", "--scope", "scope.yaml", "--auth", "bearer").stderr, "would act with a tenant's secrets")
	wantText(t, nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--header", "X-Partner=${PARTNER}").stderr, "with a tenant's PARTNER")
}

func TestScopeDeploymentFollowsItsFlags(t *testing.T) {
	enterScope(t, shopScope, "http://127.0.0.1:1")
	files{"my tenants.yaml": readFile(t, "config/tenants.yaml"), "empty.yaml": "", "odd.yaml": `tenants: {"a#b": {shop: [{name: main}]}}`}.write(t, ".")
	nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--tenants", "my tenants.yaml", "--out", "out", "--namespace", "1st",
		"--oidc-issuer", "https://login.example/realms/{tenant}", "--proxy-url", "https://{tenant}.mcp.example")
	var all strings.Builder
	for _, text := range readFiles(t, "out/shop-mcp/deploy") {
		all.WriteString(text)
	}
	wantText(t, all.String(), `"https://login.example/realms/Big_Co"`, "tenants.yaml='my tenants.yaml'", "nw image out/shop-mcp", "--file shop-keys.json")
	wantText(t, nw(t, exitFailed, "gen-stacklok", "--scope", "scope.yaml", "--tenants", "empty.yaml").stderr, "has no tenant with a config")
	wantText(t, nw(t, exitFailed, "gen-stacklok", "--scope", "scope.yaml", "--tenants", "odd.yaml").stderr, "cannot be a tenant's name")
	wantText(t, nw(t, exitFailed, "image", "shop", "--out", "out").stderr, "did you mean shop-mcp?")
	wantText(t, nw(t, exitUsage, "bundle", "out/shop-mcp", "--version", "v1").stderr, "semantic version")
}

func TestDraftKeepsItsFlags(t *testing.T) {
	enterScope(t, "", "http://127.0.0.1:1")
	said := nw(t, 0, "gen-stacklok", "--path", "specs/shop.yaml", "--workflow", "place an order", "--scope", "draft.yaml",
		"--connector-id", "shop_", "--auth", "header:X-Key", "--header", "X-Partner=hunter2").stderr
	const flags = "--auth header:X-Key --header X-Partner=...\n"
	wantText(t, said, "--scope draft.yaml "+flags)
	wantText(t, readFile(t, "draft.yaml"), flags, "connector_id: shop_\n")
}
