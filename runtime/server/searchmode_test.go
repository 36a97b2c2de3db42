package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
)

type searchAnswer struct {
	Tools, More []struct {
		Name, Description, Kind string
		InputSchema             json.RawMessage
		Abridged                bool
	}
	Hint string
	size int
}

func (c modeClient) search(query string, limit int) (answer searchAnswer) {
	c.Helper()
	answer.size = len(c.answer(server.SearchTool, queryArguments(query, limit), &answer))
	return answer
}

func TestSearchListingStaysSmall(t *testing.T) {
	for _, title := range []string{"Shop", strings.Repeat("長い名前", 100), strings.Repeat("\"\x01", 100)} {
		for _, count := range []int{1, 3, 200} {
			var connectors []*connector.Connector
			for i := range count {
				c := widgets(200/count, "")
				c.ID, c.Title = fmt.Sprint("c", i), title
				for j, tool := range c.Tools {
					tool.Name, tool.Tags = c.ID+"_"+tool.Name, []string{fmt.Sprint(j, title)}
				}
				connectors = append(connectors, c)
			}
			listing := newModeClient(t, connector.SearchMode, nil, connectors...).listing()
			if len(listing) >= 2000 || !json.Valid([]byte(listing)) {
				t.Errorf("%d connectors: %d bytes: %s", count, len(listing), listing)
			}
			wantText(t, listing, fmt.Sprintf("(%d)", 200/count))
			if count == 200 {
				wantText(t, listing, " more.")
			}
		}
	}
}

func TestMoreIsTheNextFifteen(t *testing.T) {
	c := newModeClient(t, connector.SearchMode, nil, widgets(60, wideSchema(3)))
	var byDefault searchAnswer
	c.answer(server.SearchTool, `{"query":"widget"}`, &byDefault)
	for want, answer := range map[int]searchAnswer{5: byDefault, 1: c.search("widget", 1), 20: c.search("widget", 999)} {
		if len(answer.Tools) != want || len(answer.More) != 15 {
			t.Fatalf("%d tools and %d more, want %d and 15", len(answer.Tools), len(answer.More), want)
		}
		for i, tool := range append(answer.Tools, answer.More...) {
			if tool.Name != fmt.Sprintf("big_widget_%03d", i) || (i >= want && tool.Description != "Polish a widget") {
				t.Errorf("match %d is %+v", i, tool)
			}
		}
	}
}

func TestMatchesWithoutRoomMoveToMore(t *testing.T) {
	c := newModeClient(t, connector.SearchMode, server.Flags{"NW_MAX_RESULT_BYTES": "3000"}, widgets(60, wideSchema(3)))
	answer := c.search("widget", 20)
	if next := len(answer.Tools); next == 20 || answer.More[0].Name != fmt.Sprintf("big_widget_%03d", next) {
		t.Errorf("%d tools, then %s", next, answer.More[0].Name)
	}
}

func TestBudgetGoesToTheBestFirst(t *testing.T) {
	schema := wideSchema(9)
	answer := newModeClient(t, connector.SearchMode, nil, widgets(60, schema)).search("widget", 5)
	first, last := answer.Tools[0], answer.Tools[4]
	if string(first.InputSchema) != schema || first.Abridged || first.Kind != "write" {
		t.Errorf("the best match is %+v", first)
	}
	if !last.Abridged || !strings.Contains(string(last.InputSchema), `"p8"`) || answer.size > 8<<10 {
		t.Errorf("%d bytes, ending in %s", answer.size, last.InputSchema)
	}
}

func TestExactNameGetsTheFullestSchema(t *testing.T) {
	schema := wideSchema(150)
	c := newModeClient(t, connector.SearchMode, nil, widgets(30, schema))
	if first := c.search("big_widget_017", 5).Tools[0]; first.Name != "big_widget_017" || string(first.InputSchema) != schema {
		t.Errorf("got %s with %d bytes of %d", first.Name, len(first.InputSchema), len(schema))
	}
	if !c.search("widget", 5).Tools[0].Abridged {
		t.Error("a schema this large was sent without being asked for")
	}
}

func TestAbridgedSchemasAcceptWhatTheFullOneDoes(t *testing.T) {
	note := strings.Repeat("Some words. ", 100)
	schema := fmt.Sprintf(`{"type":"object","additionalProperties":false,"required":["id"],"$defs":{"n":{"type":"integer"}},"properties":{
		"id":{"$ref":"#/properties/count"}, "count":{"$ref":"#/$defs/n","minimum":0,"description":%[1]q}, "any":true,
		"pair":{"type":"array","prefixItems":[{"type":"string"}],"items":{"type":"integer"},"description":%[1]q},
		"either":{"oneOf":[{"type":"object","required":["a"]},{"type":"object","required":["b"]}],"description":%[1]q},
		"map":{"type":"object","patternProperties":{"^x":{}},"additionalProperties":false,"description":%[1]q},
		"description":{"type":"object","properties":{"type":{"type":"object","properties":{"deep":{"enum":[1,2]}}}}}}}`, note)
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(
		`{"id":1,"count":2,"any":0,"pair":["a",1],"either":{"a":1},"map":{"x1":1},"description":{"type":{"deep":1}}}`))
	must(t, err)
	seen := map[string]bool{}
	for ceiling := call.MinResultBytes; ceiling < 9000; ceiling += 50 {
		c := newModeClient(t, connector.SearchMode, server.Flags{"NW_MAX_RESULT_BYTES": fmt.Sprint(ceiling)}, widgets(3, schema))
		for _, tool := range append(c.search("widget", 3).Tools, c.search("big_widget_001", 1).Tools...) {
			seen[string(tool.InputSchema)] = true
		}
	}
	if len(seen) < 6 {
		t.Errorf("only %d levels of detail were seen", len(seen))
	}
	for text := range seen {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		must(t, err)
		compiler := jsonschema.NewCompiler()
		must(t, compiler.AddResource("urn:card", document))
		compiled, err := compiler.Compile("urn:card")
		if err == nil {
			err = compiled.Validate(instance)
		}
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestCallToolIsLikeADirectCall(t *testing.T) {
	c := newModeClient(t, connector.SearchMode, nil, shopAndChat()...)
	via := func(arguments string) string { return `{"name":"shop_get_order","arguments":` + arguments + `}` }
	for _, arguments := range []string{`{"id":1,"name":"Ann"}`, `{"id":"1"}`, `{"id":1,"name":"Ann","nw_fields":["id"]}`} {
		if direct, got := c.answer("shop_get_order", arguments, nil), c.answer(server.CallTool, via(arguments), nil); got != direct {
			t.Errorf("%s gave %s, directly %s", arguments, got, direct)
		}
	}
	for _, arguments := range []string{`{}`, `{"id":"x"}`, `{"id":1,"nme":"Ann"}`, `[1]`, `"{"`, `7`} {
		if direct, got := c.refusal("shop_get_order", arguments), c.refusal(server.CallTool, via(arguments)); got != direct {
			t.Errorf("%s gave %s, directly %s", arguments, got, direct)
		}
	}
}

func TestSearchAnswersOddQueries(t *testing.T) {
	c := newModeClient(t, connector.SearchMode, nil, shopAndChat()...)
	for _, query := range []string{"", "  ", "the", "注文を削除", strings.Repeat("z", 1<<20)} {
		wantText(t, c.search(query, 5).Hint, "English", "Corner Shop (5), Chatter (2)")
	}
	if answer := c.search(strings.Repeat("delete an order ", 1<<16), 5); answer.Tools[0].Name != "shop_delete_order" {
		t.Errorf("a huge query found %s", answer.Tools[0].Name)
	}
	wantText(t, c.refusal(server.SearchTool, `{}`), "missing required argument query")
	wantText(t, c.refusal(server.SearchTool, `{"query":"order","limit":0}`), "limit")
}
