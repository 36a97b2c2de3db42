// Command plain is a baseline: the obvious stateless mcp-go server, which
// validates, proxies, decodes, and returns text with structured content.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	address := flag.String("listen", "", "the `address` for HTTP; without one, stdio")
	api := flag.String("api", "", "the API's base `URL`")
	listing := flag.String("tools", "", "a `file` with a JSON list of further tools, to list only")
	flag.Parse()

	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	handle := func(ctx context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		address := *api + "/items/" + url.PathEscape(call.GetString("size", "")) + "?note=" + url.QueryEscape(call.GetString("note", ""))
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		response, err := client.Do(request)
		if err != nil {
			return nil, err
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		var decoded any
		if err == nil {
			err = json.Unmarshal(body, &decoded)
		}
		return mcp.NewToolResultStructured(decoded, string(body)), err
	}
	s := server.NewMCPServer("plain", "1", server.WithInputSchemaValidation())
	s.AddTool(mcp.NewTool("get_items", mcp.WithString("size", mcp.Required()), mcp.WithString("note", mcp.MaxLength(100))), handle)
	if *listing != "" {
		var tools []struct {
			Name, Description string
			InputSchema       json.RawMessage
			Annotations       mcp.ToolAnnotation
		}
		data, err := os.ReadFile(*listing)
		if err != nil || json.Unmarshal(data, &tools) != nil {
			log.Fatal("cannot read the tools: ", err)
		}
		for _, t := range tools {
			s.AddTool(mcp.Tool{Name: t.Name, Description: t.Description, RawInputSchema: t.InputSchema, Annotations: t.Annotations}, handle)
		}
	}
	if *address == "" {
		log.Fatal(server.ServeStdio(s, server.WithWorkerPoolSize(32)))
	}
	log.Fatal(server.NewStreamableHTTPServer(s, server.WithStateLess(true)).Start(*address))
}
