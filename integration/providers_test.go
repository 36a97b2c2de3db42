package integration_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func shopWith(auth string) string { return "shop: {spec: orders.yaml, auth: {" + auth + "}}" }

func TestStaticProvidersSendAndHideTheirSecret(t *testing.T) {
	const secret = "s3cret/value+1"
	basic := func(pair string) string { return base64.StdEncoding.EncodeToString([]byte(pair)) }
	for _, c := range []struct {
		auth         string
		env          environment
		header, want string
	}{
		{"provider: none", environment{"SHOP_TOKEN": secret}, "Authorization", ""},
		{"provider: static_token", environment{"SHOP_TOKEN": secret}, "Authorization", "Bearer " + secret},
		{"provider: static_token", environment{"SHOP_TOKEN": "Bearer " + secret + "\n"}, "Authorization", "Bearer " + secret},
		{"provider: static_token, secret_key: own_name, prefix: Bot", environment{"OWN_NAME": secret}, "Authorization", "Bot " + secret},
		{"provider: static_token, header_name: X-Key", environment{"SHOP_API_KEY": secret}, "X-Key", secret},
		{"provider: static_token, prefix: Basic, encoding: base64", environment{"SHOP_BASIC_AUTH": "user:" + secret}, "Authorization", "Basic " + basic("user:"+secret)},
		{"provider: apikey_query, name: key", environment{"SHOP_API_KEY": secret}, "", "key=s3cret%2Fvalue%2B1"},
		{"provider: apikey_cookie, name: sid", environment{"SHOP_API_KEY": secret}, "Cookie", "sid=" + secret},
		{"provider: static_credentials", environment{"SHOP_USERNAME": "user", "SHOP_PASSWORD": secret}, "Authorization", "Basic " + basic("user:"+secret)},
		{"provider: static_credentials", environment{"SHOP_USERNAME": "user", "SHOP_PASSWORD": "short"}, "Authorization", "Basic " + basic("user:short")},
	} {
		t.Run(c.auth, func(t *testing.T) {
			upstream := newAPI(t, nil)
			e := listen(t, compile(t, shopWith(c.auth)), c.env.with(sharedSecretIssuer()).with(environment{"SHOP_BASE_URL": upstream.URL}))
			// The caller's own token must not go along.
			reply := e.call(sharedToken(t, nil), listOrders, "").want(t, http.StatusOK, reached).body
			r := upstream.take()[0]
			got := r.Header.Get(c.header)
			if c.header == "" {
				got = r.URL.RawQuery
			}
			if got != c.want || (c.header != "Authorization" && r.Header.Get("Authorization") != "") {
				t.Errorf("want %q, got %s with %v", c.want, r.URL, r.Header)
			}
			wantNoText(t, reply+e.logs.String(), "s3cret", basic("user:s"))

			upstream.Close()
			wantNoText(t, e.call(sharedToken(t, nil), createOrder, "").want(t, http.StatusOK, "HTTP_UNAVAILABLE").body+e.logs.String(), "s3cret")
		})
	}
}

func TestEachAPIGetsOnlyItsOwnCredential(t *testing.T) {
	shop, desk := newAPI(t, nil), newAPI(t, nil)
	moved := httptest.NewServer(http.RedirectHandler(shop.URL, http.StatusFound))
	t.Cleanup(moved.Close)
	r := newRig(t, compile(t, bearerShop, "desk: {spec: orders.yaml}", "old: {spec: orders.yaml}"), environment{
		"SHOP_BASE_URL": shop.URL, "SHOP_TOKEN": "shop-secret", "DESK_BASE_URL": desk.URL, "OLD_BASE_URL": moved.URL, "OLD_TOKEN": "old-secret",
	})
	for _, id := range []string{"shop", "desk", "old"} {
		wantText(t, r.ask(t, id+"_list_orders", ""), reached)
	}
	wantList(t, "sent to shop, then redirected to it", shop.sent("Authorization"), "Bearer shop-secret", "")
	wantList(t, "sent to desk", desk.sent("Authorization"), "")
}

func TestSecretFileIsReadForEachCall(t *testing.T) {
	upstream, file := newAPI(t, nil), tempFile(t, "first-secret\n")
	r := newRig(t, compile(t, bearerShop), environment{"SHOP_BASE_URL": upstream.URL, "SHOP_TOKEN_FILE": file})
	r.ask(t, listOrders, "")
	replaceFile(t, file, "second-secret")
	wantNoText(t, r.ask(t, listOrders, ""), "second-secret")
	replaceFile(t, file, "third-secret\r\nX-Added: 1")
	wantText(t, r.ask(t, listOrders, ""), "control character")
	wantList(t, "sent upstream", upstream.sent("Authorization"), "Bearer first-secret", "Bearer second-secret")
}

func TestSecretGivenAsItsPathIsNotShown(t *testing.T) {
	reply := newRig(t, compile(t, bearerShop), environment{"SHOP_TOKEN_FILE": "the-secret-itself"}).ask(t, listOrders, "")
	wantText(t, reply, "cannot read SHOP_TOKEN_FILE")
	wantNoText(t, reply, "the-secret-itself")
}

func TestUpstreamBearerRelaysTokensButNeverKeys(t *testing.T) {
	upstream := newAPI(t, nil)
	var keys keyring
	inAuthorization := keys.add("", "*")
	inKeyHeader := headers{"X-API-Key": strings.TrimPrefix(inAuthorization["Authorization"], "Bearer ")}
	e := listen(t, compile(t, shopWith("provider: upstream_bearer")),
		sharedSecretIssuer().with(environment{"NW_API_KEYS_FILE": keys.file(t), "SHOP_BASE_URL": upstream.URL, "SHOP_TOKEN": "operator-secret"}))
	for _, h := range []headers{inKeyHeader.and("Authorization", "Bearer callers-own-token"), sharedToken(t, nil)} {
		reply := e.call(h, listOrders, "").want(t, http.StatusOK, reached).body
		wantList(t, "sent upstream", upstream.sent("Authorization"), h["Authorization"])
		wantNoText(t, reply+e.logs.String(), strings.TrimPrefix(h["Authorization"], "Bearer "))
	}
	for _, h := range []headers{inKeyHeader, inAuthorization, inKeyHeader.and("Authorization", inAuthorization["Authorization"])} {
		e.call(h, listOrders, "").want(t, http.StatusOK, "UPSTREAM_TOKEN_MISSING")
	}
	wantList(t, "sent upstream", upstream.sent("Authorization"))
}
