package main

import "testing"

// Go reads the proxy variables once, so this needs a process of its own.
func TestServerUsesTheProxyOfItsEnvironment(t *testing.T) {
	enterShop(t)
	nw(t, 0, "gen-all")
	proxy := newUpstream(t)
	s := connect(t, build(t, "generated/shop"),
		"HTTP_PROXY="+proxy.URL, "http_proxy="+proxy.URL, "NO_PROXY=", "no_proxy=", "SHOP_BASE_URL=http://shop.invalid", "SHOP_TOKEN=shop-secret")
	wantText(t, s.call(t, "shop_get_order", `{"id":7}`), upstreamResult)
	wantText(t, proxy.requests(), "> GET http://shop.invalid/orders/7\n", "Authorization: Bearer shop-secret\n")
}
