package server_test

import (
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

func TestRealClientListsAndCalls(t *testing.T) {
	for _, revision := range []string{"2026-07-28", "2025-11-25", "2025-06-18"} {
		t.Run(revision, func(t *testing.T) {
			wire, err := transport.NewStreamableHTTP(listen(t, nil).url, transport.WithHTTPHeaders(headers{"X-API-Key": apiKey}))
			must(t, err)
			c := client.NewClient(wire, client.WithProtocolVersion(revision))
			must(t, c.Start(t.Context()))
			defer func() { must(t, c.Close()) }()
			hello, err := c.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "test", Version: "1"}}})
			must(t, err)
			if hello.ProtocolVersion != revision {
				t.Errorf("agreed on %s", hello.ProtocolVersion)
			}

			list, err := c.ListTools(t.Context(), mcp.ListToolsRequest{})
			must(t, err)
			if len(list.Tools) != 2 || !*list.Tools[0].Annotations.ReadOnlyHint || *list.Tools[1].Annotations.ReadOnlyHint {
				t.Errorf("want a read tool and a write tool, got %+v", list.Tools)
			}

			const large = 1<<53 + 1 // a float would lose its last digit
			result, err := c.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: "api_echo", Arguments: map[string]int{"n": large}}})
			must(t, err)
			wantText(t, mcp.GetTextFromContent(result.Content[0]), resultOf(large))
		})
	}
}
