package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

const shopScope = `version: "1"
server: {name: shop, description: Orders.}
spec: {source: specs/shop.yaml, format: openapi3, base_url: "http://127.0.0.1:1"}
groups:
  - name: orders
    description: Taking orders.
    tools:
      - tool_name: order_status
        endpoint: GET /orders/{id}
        description: Say where an order is.
        response_kind: json
        hints: [Numbers are on the receipt.]
      - tool_name: order
        endpoint: POST /orders
        description: Order the usual.
        response_kind: json
        parameters:
          - {name: count, description: How many., required: true, location: body}
auth: {type: api_key}
`

func enterScope(t *testing.T, scope, baseURL string) {
	t.Helper()
	enterShop(t)
	files{"scope.yaml": scope, "config/tenants.yaml": fmt.Sprintf(`tenants:
  acme: {shop: [{name: main, base_url: %[1]q}]}
  Big_Co: {shop: [{name: main, base_url: %[1]q}]}
  other: {crm: [{name: main}]}
secrets:
  acme: {shop: {main: {SHOP_TOKEN: token-of-acme}}}
  Big_Co: {shop: {main: {SHOP_TOKEN: token-of-big}}}
`, baseURL)}.write(t, ".")
}

// manifest has the fields of every kind that the tests act on.
type manifest struct {
	Kind     string
	Metadata struct{ Name string }
	Spec     struct {
		RemoteURL     string                           `yaml:"remoteUrl"`
		OIDC          *struct{ Name, Audience string } `yaml:"oidcConfigRef"`
		HeaderForward struct {
			Plain  map[string]string `yaml:"addPlaintextHeaders"`
			Secret []struct {
				Name string                `yaml:"headerName"`
				From struct{ Name string } `yaml:"valueSecretRef"`
			} `yaml:"addHeadersFromSecret"`
		} `yaml:"headerForward"`
		Template struct {
			Spec struct {
				Containers []struct {
					Env []struct{ Name, Value string }
				}
			}
		}
	}
}

// deployed decodes every document under deploy/.
func deployed[Document any](t *testing.T) (documents []Document) {
	t.Helper()
	found := readFiles(t, "generated/shop-mcp/deploy")
	for _, name := range slices.Sorted(maps.Keys(found)) {
		for decoder := yaml.NewDecoder(strings.NewReader(found[name])); strings.HasSuffix(name, ".yaml"); {
			var document Document
			err := decoder.Decode(&document)
			if errors.Is(err, io.EOF) {
				break
			}
			must(t, err)
			documents = append(documents, document)
		}
	}
	return documents
}

func TestScopeServesOnlyWhatItLists(t *testing.T) {
	api := newUpstream(t)
	enterScope(t, shopScope, api.URL)
	wantText(t, nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--build").stderr, "the proxies admit nobody yet", "other has no config for shop")
	nw(t, 0, "gen-all")
	nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--check")

	s := connect(t, "generated/bin/shop-mcp", "SHOP_TOKEN=t0ken", "SHOP_BASE_URL="+api.URL)
	tools := s.tools(t)
	if len(tools) != 2 {
		t.Fatalf("the tools are %v", tools)
	}
	listed, _ := json.Marshal(tools)
	wantText(t, string(listed), `"shop_order_status"`, `Say where an order is.\nNumbers are on the receipt.`, "How many.")
	wantText(t, s.call(t, "shop_order", `{"count":2,"sku":"gold"}`), "VALIDATION_ERROR")
	wantText(t, s.call(t, "shop_order", `{"count":2}`), upstreamResult)
	if sent := api.requests(); strings.Count(sent, "> ") != 1 || !strings.Contains(sent, `{"count":2}`) {
		t.Errorf("the API got:\n%s", sent)
	}
}

func TestScopeMismatchesComeInOneRun(t *testing.T) {
	enterScope(t, strings.Replace(shopScope, "auth:", `      - {tool_name: Bad-Name, endpoint: GET /order, description: x, response_kind: json}
      - tool_name: cancel
        endpoint: DELETE /orders/{id}
        description: x
        response_kind: json
        colour: red
        parameters:
          - {name: id, description: x, required: true, location: query}
          - {name: force, description: x, required: false, location: query}
auth:`, 1), "http://127.0.0.1:1")
	files{"scope.yaml": strings.Replace(readFile(t, "scope.yaml"), "name: count", "name: sku", 1)}.write(t, ".")
	wantText(t, nw(t, exitFailed, "gen-stacklok", "--scope", "scope.yaml").stderr,
		"scope.yaml:14:9: error: POST /orders needs count in the body",
		"scope.yaml:19:10: error: Bad-Name must be snake_case",
		"scope.yaml:19:31: error: GET /order matches no operation",
		`scope.yaml:24:9: error: unknown key "colour"`,
		"scope.yaml:26:14: error: DELETE /orders/{id} takes id in the path, not the query",
		"scope.yaml:27:14: error: DELETE /orders/{id} has no parameter force")
	if _, err := os.Stat("generated"); err == nil {
		t.Error("a failed run left output")
	}
}

// closeObjects refuses unknown fields, as kubectl's strict validation does.
func closeObjects(node any) {
	if object, ok := node.(map[string]any); ok {
		if object["properties"] != nil && object["type"] == "object" && object["x-kubernetes-preserve-unknown-fields"] == nil {
			object["additionalProperties"] = false
		}
		for _, member := range object {
			closeObjects(member)
		}
	}
}

func crdSchema(t *testing.T, folder, kind string) *jsonschema.Schema {
	t.Helper()
	var crd struct {
		Spec struct {
			Versions []struct {
				Name   string
				Schema map[string]any
			}
		}
	}
	plural := strings.Replace(strings.ToLower(kind), "proxy", "proxie", 1) + "s"
	must(t, yaml.Unmarshal([]byte(readFile(t, filepath.Join(folder, "toolhive.stacklok.dev_"+plural+".yaml"))), &crd))
	compiler := jsonschema.NewCompiler()
	for _, version := range crd.Spec.Versions {
		closeObjects(version.Schema)
		must(t, compiler.AddResource(version.Name, version.Schema["openAPIV3Schema"]))
	}
	return compiler.MustCompile("v1beta1")
}

func TestManifestsFitToolHivesCRDs(t *testing.T) {
	crds := filepath.Join(checkout(t), "../shared/schemas/toolhive")
	if _, err := os.Stat(crds); err != nil {
		t.Skip("ToolHive's CRDs are not beside the checkout")
	}
	for auth, want := range map[string]int{
		"{type: api_key}": 4, "{type: none}": 4, `{type: oidc, issuer: "https://id.example", scopes_required: [openid]}`: 6,
		`{type: oauth2, flow: authorizationCode, authorization_url: "https://id.example/a?x=1", token_url: "https://id.example/t", userinfo_url: "https://id.example/me", scopes_required: ["a: b", "#c"]}`: 6,
	} {
		enterScope(t, strings.Replace(shopScope, "{type: api_key}", auth, 1), "http://127.0.0.1:1")
		nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--proxy-url", "https://{tenant}.mcp.example")
		checked := 0
		for _, document := range deployed[map[string]any](t) {
			if document["apiVersion"] != "toolhive.stacklok.dev/v1beta1" {
				continue
			}
			schema := crdSchema(t, crds, document["kind"].(string))
			if checked++; schema.Validate(document) != nil {
				t.Errorf("with %s: %v", auth, schema.Validate(document))
			}
			if document["spec"].(map[string]any)["unknown"] = true; schema.Validate(document) == nil {
				t.Error("an unknown field passes")
			}
		}
		if checked != want {
			t.Errorf("with %s there are %d ToolHive resources, want %d", auth, checked, want)
		}
	}
}

// startBackend runs the server as its Deployment would, with the mounted files in the working folder.
func startBackend(t *testing.T, deployment manifest) *url.URL {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	var env []string
	local := strings.NewReplacer("/etc/nw/", "config/", "/var/lib/nw", "state", "0.0.0.0", "127.0.0.1")
	for _, variable := range deployment.Spec.Template.Spec.Containers[0].Env {
		env = append(env, variable.Name+"="+local.Replace(variable.Value))
	}
	backend := command(t, ".", append(env, fmt.Sprint("NW_MCP_PORT=", listener.Addr().(*net.TCPAddr).Port)), "generated/bin/shop-mcp")
	must(t, backend.Start())
	t.Cleanup(func() { _ = backend.Wait() })
	for range 500 {
		if connection, err := net.Dial("tcp", listener.Addr().String()); err == nil {
			must(t, connection.Close())
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return &url.URL{Scheme: "http", Host: listener.Addr().String()}
}

// callThrough plays a proxy that found this value in its Secret.
func callThrough(t *testing.T, proxy manifest, secret string, backend *url.URL) int {
	t.Helper()
	remote, err := url.Parse(proxy.Spec.RemoteURL)
	must(t, err)
	front := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL, r.Out.Host = backend.JoinPath("/", remote.Path), remote.Host
		r.Out.URL.Path = remote.Path
		for name, value := range proxy.Spec.HeaderForward.Plain {
			r.Out.Header.Set(name, value)
		}
		if secret != "" {
			r.Out.Header.Set(proxy.Spec.HeaderForward.Secret[0].Name, secret)
		}
	}})
	defer front.Close()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, front.URL,
		strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"shop_order_status","arguments":{"id":7}}}`))
	must(t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer token-of-user"}}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	must(t, response.Body.Close())
	return response.StatusCode
}

func TestEachProxyReachesOnlyItsTenant(t *testing.T) {
	for auth, tokens := range map[string]map[string]string{
		"{type: api_key}": {"acme": "token-of-acme", "Big_Co": "token-of-big"},
		`{type: oidc, issuer: "https://id.example"}`: {"acme": "token-of-user", "Big_Co": "token-of-user"},
	} {
		t.Run(auth[7:11], func(t *testing.T) {
			api := newUpstream(t)
			enterScope(t, strings.Replace(shopScope, "{type: api_key}", auth, 1), api.URL)
			nw(t, 0, "gen-stacklok", "--scope", "scope.yaml", "--build")
			for name, text := range readFiles(t, "generated/shop-mcp") {
				if strings.Contains(text, "token-of") {
					t.Errorf("%s holds a secret", name)
				}
			}
			all := deployed[manifest](t)
			proxies := slices.DeleteFunc(slices.Clone(all), func(m manifest) bool { return m.Kind != "MCPRemoteProxy" })
			if len(proxies) != 2 || proxies[0].Spec.OIDC.Audience == proxies[1].Spec.OIDC.Audience {
				t.Fatalf("the proxies are %+v", proxies)
			}
			secrets := map[string]string{}
			secretOf := func(proxy manifest) string { return proxy.Spec.HeaderForward.Secret[0].From.Name }
			for _, proxy := range proxies {
				key := nw(t, 0, "keygen", "--tenant", proxy.Spec.HeaderForward.Plain["X-Tenant-ID"], "--scope", "mcp:invoke", "--file", "config/keys.json")
				secrets[secretOf(proxy)] = strings.TrimSpace(key.stdout)
			}
			backend := startBackend(t, all[0])
			for i, proxy := range proxies {
				for _, secret := range []string{"", "nw_wrong", "REPLACE_ME_PROXY_SECRET", secrets[secretOf(proxies[1-i])]} {
					if status, sent := callThrough(t, proxy, secret, backend), api.requests(); status/100 != 4 || sent != "" {
						t.Errorf("%s with the secret %q gets %d, and the API:\n%s", proxy.Metadata.Name, secret, status, sent)
					}
				}
				callThrough(t, proxy, secrets[secretOf(proxy)], backend)
				wantText(t, api.requests(), "> GET /orders/7", "Authorization: Bearer "+tokens[proxy.Spec.HeaderForward.Plain["X-Tenant-ID"]]+"\n")
			}
		})
	}
}

func TestProxiesNeverShareAnAudience(t *testing.T) {
	enterScope(t, shopScope, "http://127.0.0.1:1")
	wantText(t, nw(t, exitUsage, "gen-stacklok", "--scope", "scope.yaml", "--proxy-url", "https://mcp.example").stderr, "needs {tenant}")
}
