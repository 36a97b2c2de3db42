package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/connector"
)

type foundOperations []struct {
	OperationID, RunWith string
	InputSchema          json.RawMessage
}

func (list foundOperations) ids() string {
	var ids []string
	for _, operation := range list {
		ids = append(ids, operation.OperationID)
	}
	return strings.Join(ids, " ")
}

type discoverAnswer struct {
	Operations, Related foundOperations
	Total               int
	Truncated           bool
	Note                string
}

func (c modeClient) discover(arguments string) (answer discoverAnswer) {
	c.Helper()
	c.answer("discover_operations", arguments, &answer)
	return answer
}

func TestOperationsModeListsSixTools(t *testing.T) {
	listing := newModeClient(t, connector.OperationsMode, nil, shopAndChat()...).listing()
	var tools []struct{ Name string }
	must(t, json.Unmarshal([]byte(listing), &tools))
	const want = "[{discover_operations} {run_read_operation} {run_write_operation} {run_destructive_operation} {list_recent_runs} {show_run}]"
	if fmt.Sprint(tools) != want {
		t.Errorf("got %v", tools)
	}
	wantText(t, listing, "Available here: Corner Shop (5), Chatter (2).")
}

func TestDiscoverFindsOperations(t *testing.T) {
	c := newModeClient(t, connector.OperationsMode, nil, shopAndChat()...)
	for arguments, want := range map[string]string{
		`{"query":"delete order"}`:                       "shop.delete_order",
		`{"query":"list orders"}`:                        "shop.list_orders chat.list_orders",
		`{"query":"chatter orders"}`:                     "chat.list_orders",
		`{"query":"list orders","integration":"chat"}`:   "chat.list_orders",
		`{"query":"list orders","integration":"corner"}`: "shop.list_orders",
		`{"query":"shop.get_order"}`:                     "shop.get_order",
		`{"query":"list_orders"}`:                        "shop.list_orders chat.list_orders",
		`{"integration":"Chatter"}`:                      "chat.list_orders chat.post_message",
	} {
		answer := c.discover(arguments)
		if answer.Operations.ids() != want || answer.Note != "" || answer.Truncated || answer.Operations[0].InputSchema == nil {
			t.Errorf("%s gave %+v, want %s", arguments, answer, want)
		}
	}
	closest := c.discover(`{"query":"erase a purchase"}`)
	if first := closest.Operations[0]; first.OperationID != "shop.delete_order" || first.RunWith != "run_destructive_operation" {
		t.Errorf("the closest is %+v", first)
	}
	wantText(t, closest.Note, "No operation matches every word")
	wantText(t, c.discover(`{"query":"注文"}`).Note, "Nothing matched")
	wantText(t, c.refusal("discover_operations", `{"integration":"mail"}`), `no integration "mail"`, "Corner Shop (5)")
}

func TestDiscoverNamesBetterMatchesThatLackAWord(t *testing.T) {
	connectors := shopAndChat()
	connectors[0].Add(echoTool("get_terms", "Get the terms\nThey say when the shop may erase an order.", connector.Read, ""))
	answer := newModeClient(t, connector.OperationsMode, nil, connectors...).discover(`{"query":"erase an order"}`)
	if answer.Operations.ids() != "shop.get_terms" || !strings.HasPrefix(answer.Related.ids(), "shop.delete_order") {
		t.Errorf("got %s, and related %s", answer.Operations.ids(), answer.Related.ids())
	}
}

func TestDiscoverLimits(t *testing.T) {
	c := newModeClient(t, connector.OperationsMode, nil, widgets(120, ""))
	for arguments, want := range map[string]int{`{}`: 20, `{"query":"widget"}`: 20, `{"limit":3}`: 3, `{"limit":4}`: 4, `{"query":"widget","limit":500}`: 100} {
		answer := c.discover(arguments)
		if len(answer.Operations) != want || answer.Total != 120 || !answer.Truncated || (answer.Operations[0].InputSchema != nil) != (want <= 3) {
			t.Errorf("%s gave %d of %d, the first %+v", arguments, len(answer.Operations), answer.Total, answer.Operations[0])
		}
	}
}

func TestRunToolsTakeOneKind(t *testing.T) {
	c := newModeClient(t, connector.OperationsMode, nil, shopAndChat()...)
	actions := map[string]string{"run_read_operation": "get_order", "run_write_operation": "create_order", "run_destructive_operation": "delete_order"}
	for right, action := range actions {
		arguments := `{"operationId":"shop.` + action + `","id":1,"name":"Ann"}`
		for tool := range actions {
			if tool == right {
				wantText(t, c.answer(tool, arguments, nil), `{"id":1,"name":"Ann"}`)
			} else {
				wantText(t, c.refusal(tool, arguments), "WRONG_KIND", right)
			}
		}
		wantText(t, c.refusal("shop_"+action, `{"id":1}`), "cannot be called directly", right, "shop."+action)
	}
}

type recentRuns struct {
	Runs     []struct{ RunID, OperationID, Outcome string }
	HasOlder bool
}

func TestEachCallerSeesItsOwnRuns(t *testing.T) {
	c := newModeClient(t, connector.OperationsMode, nil, shopAndChat()...)
	owner, other := c.as("owner", "*"), c.as("other", "*")
	owner.answer("run_read_operation", `{"operationId":"shop.get_order","id":41}`, nil)
	owner.refusal("run_read_operation", `{"operationId":"shop.delete_order","id":42}`)
	owner.discover(`{}`)
	var recent recentRuns
	owner.answer("list_recent_runs", `{}`, &recent)
	if len(recent.Runs) != 2 || recent.Runs[0].Outcome != "refused" || recent.Runs[1].OperationID != "shop.get_order" || recent.HasOlder {
		t.Fatalf("got %+v", recent)
	}
	show := func(i int) string { return `{"runId":"` + recent.Runs[i].RunID + `"}` }
	wantText(t, owner.answer("show_run", show(0), new(any)), `"arguments":{"id":42}`, "WRONG_KIND")
	wantText(t, owner.answer("show_run", show(1), new(any)), `"outcome":"ok"`, `"result":`)
	wantText(t, other.answer("list_recent_runs", `{}`, nil), `"runs":[]`)
	if foreign, unknown := other.refusal("show_run", show(1)), other.refusal("show_run", `{"runId":"none"}`); foreign != unknown {
		t.Errorf("another caller's run gives %q, and no run %q", foreign, unknown)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	c := newModeClient(t, connector.OperationsMode, nil, shopAndChat()...)
	large := c.call("run_read_operation", `{"operationId":"shop.get_order","id":1,"name":"`+strings.Repeat("é", 9000)+`"}`)
	show := `{"runId":"` + large.TraceID + `"}`
	for range 999 {
		c.answer("run_read_operation", `{"operationId":"shop.list_orders"}`, nil)
	}
	if text := c.answer("show_run", show, new(any)); len(text) > 5000 || !strings.Contains(text, "resultStart") {
		t.Errorf("%d bytes were kept: %.200s", len(text), text)
	}
	c.answer("run_read_operation", `{"operationId":"shop.list_orders"}`, nil)
	wantText(t, c.refusal("show_run", show), "RUN_NOT_FOUND")
	var recent recentRuns
	if c.answer("list_recent_runs", `{"limit":999}`, &recent); len(recent.Runs) != 50 || !recent.HasOlder {
		t.Errorf("%d runs, hasOlder %v", len(recent.Runs), recent.HasOlder)
	}
}
