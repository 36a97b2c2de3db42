package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestToolsListsSearchesAndShows(t *testing.T) {
	enterShop(t)
	const table = "shop_cancel_order  destructive  Cancel an order.\n" +
		"shop_create_order  write        Place an order.\n" +
		"shop_get_order     read         Get an order.\n"
	if got := nw(t, 0, "tools").stdout; got != table {
		t.Errorf("got:\n%s\nwant:\n%s", got, table)
	}
	if got := nw(t, 0, "tools", "--search", "place an order", "--limit", "1").stdout; got != "shop_create_order  write  Place an order.\n" {
		t.Errorf("search found:\n%s", got)
	}
	var listed []struct{ Name string }
	must(t, json.Unmarshal([]byte(nw(t, 0, "tools", "--json").stdout), &listed))
	if len(listed) != 3 || listed[2].Name != "shop_get_order" {
		t.Errorf("--json lists %v", listed)
	}
	wantText(t, nw(t, 0, "tools", "--connector-id", "shop", "get_order").stdout, `"name": "shop_get_order"`, `"inputSchema"`)
	wantText(t, nw(t, exitFailed, "tools", "shop_get_ordr").stderr, "shop_get_order")
}

func TestToolsHidesBlockedTools(t *testing.T) {
	enterShop(t)
	files{"specs/connectors.yaml": shopConfig + "    tools: {cancel_order: {blocked: true}}\n"}.write(t, ".")
	for _, args := range []string{"tools", "tools --search order", "tools --connector-id shop --path specs/shop.yaml"} {
		if got := nw(t, 0, strings.Fields(args)...).stdout; strings.Contains(got, "cancel") || !strings.Contains(got, "shop_get_order") {
			t.Errorf("nw %s lists:\n%s", args, got)
		}
	}
}
