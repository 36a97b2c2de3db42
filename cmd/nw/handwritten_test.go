package main

import "testing"

const handWrittenTool = `package tools

import (
	"context"

	"github.com/nw/nw/runtime/connector"
)

func init() {
	Connector.Add(connector.Tool{
		Name:        "track_order",
		Description: "Track an order.",
		Kind:        connector.Read,
		InputSchema: ` + "`" + `{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}` + "`" + `,
		Run: func(ctx context.Context, call connector.Call) (any, error) {
			var in struct{ ID int }
			if err := call.Decode(&in); err != nil {
				return nil, err
			}
			token, err := call.Secret("SHOP_TOKEN")
			if err != nil {
				return nil, err
			}
			order, err := call.Tool(ctx, "shop_get_order", map[string]int{"id": in.ID})
			return map[string]any{"order": order, "token": token}, err
		},
	})
}
`

func TestHandWrittenToolSurvivesAndUsesThePipeline(t *testing.T) {
	enterShop(t)
	nw(t, 0, "gen-all")
	files{
		"generated/shop/tools/track.go": handWrittenTool,
		"specs/connectors.yaml":         shopConfig + "    exclude: [tag:refunds]\n",
		// A dependency of the user's own, in a folder that the combined module must find too.
		"generated/shop/tools/uses.go":   "package tools\n\nimport _ \"example.com/carrier\"\n",
		"generated/shop/carrier/go.mod":  "module example.com/carrier\n",
		"generated/shop/carrier/ship.go": "package carrier\n",
	}.write(t, ".")
	execute(t, "generated/shop", nil, "go", "mod", "edit", "-require=example.com/carrier@v0.0.0", "-replace=example.com/carrier=./carrier", "-godebug=panicnil=1")
	nw(t, 0, "gen-all", "--force")
	nw(t, 0, "gen-all", "--check")
	wantText(t, readFile(t, "generated/shop/go.mod"), "godebug panicnil=1")

	for _, module := range []string{"shop", "combined"} {
		t.Run(module, func(t *testing.T) {
			api := newUpstream(t)
			s := connect(t, build(t, "generated/"+module), "SHOP_BASE_URL="+api.URL, "SHOP_TOKEN=shop-secret")
			if tools := s.tools(t); len(tools) != 3 || tools[2].Name != "shop_track_order" {
				t.Errorf("want two generated tools and shop_track_order, got %v", tools)
			}
			wantText(t, s.call(t, "shop_track_order", `{}`), "VALIDATION_ERROR")
			// The string is repaired to a number, and the secret is taken out of the result.
			wantText(t, s.call(t, "shop_track_order", `{"id":"7"}`), `"order":`+upstreamResult, `"token":"[REDACTED]"`)
			wantText(t, api.requests(), "> GET /orders/7\n", "Authorization: Bearer shop-secret\n")
		})
	}
}
