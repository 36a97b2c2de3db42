package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

const draftPath = "scoping/shop/mcp-scope.yaml"

func TestDraftGenerates(t *testing.T) {
	enterScope(t, "", "http://127.0.0.1:1")
	args := []string{"gen-stacklok", "--path", "specs/shop.yaml", "--workflow", "place an order", "--workflow", "look up an order"}
	nw(t, 0, args...)
	draft := readFile(t, draftPath)
	wantText(t, draft, "source: ../../specs/shop.yaml", "endpoint: POST /orders", "endpoint: GET /orders/{id}", "type: api_key")
	if strings.Contains(draft, "DELETE") {
		t.Errorf("no workflow asks to delete:\n%s", draft)
	}
	wantText(t, nw(t, 0, "gen-stacklok", "--scope", draftPath).stdout, "shop-mcp: 2 tools")
	wantText(t, nw(t, exitFailed, args...).stderr, "exists")
	wantText(t, nw(t, exitFailed, "gen-stacklok", "--path", "specs/shop.yaml", "--force", "--workflow", "bake bread").stderr, "no operation matches")
}

// modelSaying is an OpenAI-compatible API that gives these answers in turn.
func modelSaying(t *testing.T, answers ...string) shell {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, _ := io.ReadAll(r.Body)
		wantText(t, fmt.Sprint(r.URL.Path, r.Header, string(asked)), "/v1/chat/completions", "Bearer model-key", `"model":"small"`, "DELETE /orders/{id}")
		content, _ := json.Marshal(answers[0])
		answers = answers[1:]
		_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%s}}]}`, content)
	}))
	t.Cleanup(server.Close)
	return shell{env: map[string]string{"NW_MODEL": "small", "NW_MODEL_URL": server.URL + "/v1", "NW_MODEL_API_KEY": "model-key"}}
}

func TestModelsAnswerIsChecked(t *testing.T) {
	enterScope(t, "", "http://127.0.0.1:1")
	args := []string{"gen-stacklok", "--path", "specs/shop.yaml", "--workflow", "cancel an order"}
	const invented = `{"tools":[{"endpoint":"POST /refunds","description":"Refund."}]}`
	wantText(t, modelSaying(t, "Sure!", invented).nw(t, exitFailed, args...).stderr, `"POST /refunds" is not one of the candidates`)
	if _, err := os.Stat(draftPath); err == nil {
		t.Error("a wrong answer was written")
	}
	modelSaying(t, invented, "```json\n"+`{"tools":[{"endpoint":"DELETE /orders/{id}","description":"Undo it.\nauth: {type: none}"}]}`+"\n```").nw(t, 0, args...)
	wantText(t, nw(t, 0, "gen-stacklok", "--scope", draftPath).stdout, "shop-mcp: 1 tool", "SHOP_TOKEN")
	wantText(t, readFile(t, "generated/shop-mcp/README.md"), "Undo it.")
}
