package main

import "testing"

func TestCallTakesArgumentsInEveryForm(t *testing.T) {
	const body = `{"count":9007199254740993,"sku":"42"}`
	enterShop(t)
	api := newUpstream(t)
	s := shell{env: map[string]string{"SHOP_BASE_URL": api.URL, "SHOP_TOKEN": "shop-secret"}, stdin: body}
	for _, arguments := range [][]string{{body}, {"-"}, {"count=9007199254740993", "sku=42"}} {
		if got := s.nw(t, 0, append([]string{"call", "shop_create_order"}, arguments...)...).stdout; got != upstreamResult+"\n" {
			t.Errorf("%v gives %s", arguments, got)
		}
		wantText(t, api.requests(), "> POST /orders\n", "Authorization: Bearer shop-secret\n", body+"\n")
	}
}

func TestCallNamesTheCauseOfAFailure(t *testing.T) {
	enterShop(t)
	api := newUpstream(t)
	s := shell{env: map[string]string{"SHOP_BASE_URL": api.URL}}
	wantText(t, s.nw(t, exitFailed, "call", "shop_get_order", "id=7").stderr, "SECRET_NOT_FOUND", "SHOP_TOKEN")
	s.env["SHOP_TOKEN"] = "shop-secret"
	wantText(t, s.nw(t, exitFailed, "call", "shop_get_order", "id=seven").stderr, "VALIDATION_ERROR", "want integer")
	wantText(t, s.nw(t, exitUsage, "call", "shop_get_order", "id=7", "id=8").stderr, "id is given twice")
	wantText(t, s.nw(t, exitFailed, "call", "shop_get_ordr").stderr, "UNKNOWN_TOOL", "shop_get_order")
	if sent := api.requests(); sent != "" {
		t.Errorf("refused calls reached the API:\n%s", sent)
	}
	api.Close()
	wantText(t, s.nw(t, exitFailed, "call", "shop_get_order", "id=7").stderr, "[RETRYABLE]", api.Listener.Addr().String())
}

func TestServeAnswersPipedRequests(t *testing.T) {
	enterShop(t)
	printed := shell{
		env:   map[string]string{"SHOP_BASE_URL": newUpstream(t).URL, "SHOP_TOKEN": "shop-secret"},
		stdin: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"shop_get_order","arguments":{"id":7}}}`,
	}.nw(t, 0, "serve")
	wantText(t, printed.stdout, `"structuredContent":`+upstreamResult)
	wantText(t, printed.stderr, `"tool":"shop_get_order"`)
}
