package integration_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

const metadataPath = "/.well-known/oauth-protected-resource"

// behindProxy returns the endpoint as it is reached through a reverse proxy, which keeps Host.
func behindProxy(t *testing.T, e endpoint) endpoint {
	target, err := url.Parse(strings.TrimSuffix(e.url, "/mcp"))
	must(t, err)
	handler := httputil.NewSingleHostReverseProxy(target)
	handler.Transport = e.client.Transport
	proxy := httptest.NewServer(handler)
	t.Cleanup(proxy.Close)
	e.url = proxy.URL + "/mcp"
	return e
}

func TestReverseProxyNeedsThePublicURL(t *testing.T) {
	upstream, definition := newAPI(t, nil), compile(t, bearerShop)
	env := sharedSecretIssuer().with(environment{"SHOP_BASE_URL": upstream.URL, "SHOP_TOKEN": "shop-secret"})
	public := sharedToken(t, nil).and("Host", "mcp.example.com")
	behindProxy(t, listen(t, definition, env)).call(public, listOrders, "").want(t, http.StatusForbidden, "NW_PUBLIC_URL")

	e := behindProxy(t, listen(t, definition, env.with(environment{"NW_PUBLIC_URL": "https://mcp.example.com"})))
	e.call(public.and("Host", "other.example").and("X-Forwarded-Host", "mcp.example.com"), listOrders, "").want(t, http.StatusForbidden, "HOST_NOT_ALLOWED")
	e.call(public.and("Origin", "https://other.example"), listOrders, "").want(t, http.StatusForbidden, "ORIGIN_NOT_ALLOWED")
	wantList(t, "sent upstream", upstream.sent("Authorization"))
	e.call(public, listOrders, "").want(t, http.StatusOK, reached)
	e.call(public.and("Origin", "https://mcp.example.com"), listOrders, "").want(t, http.StatusOK, reached)
}

func TestChallengeLeadsToTheIssuer(t *testing.T) {
	definition := compile(t, bearerShop)
	for public, resource := range map[string]string{
		"":                             "",
		"https://mcp.example.com/":     audience,
		audience:                       audience,
		"https://mcp.example.com/shop": "https://mcp.example.com/shop/mcp",
	} {
		e := listen(t, definition, sharedSecretIssuer().with(environment{"NW_PUBLIC_URL": public}))
		if resource == "" {
			resource = e.url
		}
		u, err := url.Parse(resource)
		must(t, err)
		pointer := `resource_metadata="` + u.Scheme + "://" + u.Host + metadataPath + u.Path + `"`
		wantText(t, e.post(nil, listMessage).want(t, http.StatusUnauthorized).header.Get("WWW-Authenticate"), pointer)
		wantText(t, e.call(sharedToken(t, claims{"scope": nil}), listOrders, "").want(t, http.StatusForbidden).header.Get("WWW-Authenticate"), pointer)
		root := strings.TrimSuffix(e.url, "/mcp") + metadataPath
		for _, suffix := range []string{"", "/mcp", u.Path} {
			e.get(root+suffix, nil).want(t, http.StatusOK, `"resource":"`+resource+`"`, `"authorization_servers":["`+sharedIssuer+`"]`)
		}
		e.get(root+"/other", nil).want(t, http.StatusNotFound)
	}
}
