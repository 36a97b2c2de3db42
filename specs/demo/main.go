// Command demo starts a small library API on loopback, and uses it through the
// generated server as an MCP client would. It fails if a call goes wrong.
package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/nw/nw/runtime/words"
)

// step is a call, and text that its result must have.
type step struct{ title, tool, arguments, want string }

func steps() []step {
	return []step{
		{"Read, following the Link header and keeping one field", "library_list_books", `{"nw_pages":2,"nw_fields":["title"]}`, `{"title":"Middlemarch"}`},
		{"Write", "library_create_loan", `{"book_id":1,"card":"C-1042"}`, `"status":201`},
		{"The API's refusal comes back with its reason", "library_create_loan", `{"book_id":1,"card":"C-2077"}`, "already on loan"},
		{"Bad arguments never reach the API", "library_get_book", `{"book_id":"first"}`, "VALIDATION_ERROR"},
		{"Nor does a tool that connectors.yaml blocks", "library_delete_book", `{"book_id":1}`, "TOOL_BLOCKED"},
	}
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: demo SERVER, where SERVER is the library connector's binary")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(binary string) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	token := rand.Text()
	api := httptest.NewServer(printRequests(newAPI(token)))
	defer api.Close()

	env := []string{"LIBRARY_BASE_URL=" + api.URL + "/v1", "LIBRARY_TOKEN=" + token, "NW_LOG_LEVEL=error"}
	arguments := []string{"--transport=stdio", "--tool-mode=list"}
	session, err := client.NewStdioMCPClientWithOptions(binary, env, arguments, transport.WithCommandStderrWriter(os.Stderr))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if err := printTools(ctx, session); err != nil {
		return err
	}
	for _, s := range steps() {
		if err := s.play(ctx, session); err != nil {
			return fmt.Errorf("%s: %w", s.tool, err)
		}
	}
	return nil
}

func printRequests(api http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Printf("  api     %s %s\n", r.Method, r.URL)
		api.ServeHTTP(w, r)
	})
}

func printTools(ctx context.Context, session *client.Client) error {
	hello, err := session.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "demo", Version: "1"}}})
	if err != nil {
		return err
	}
	list, err := session.ListTools(ctx, mcp.ListToolsRequest{})
	if err != nil {
		return err
	}
	fmt.Printf("\n%s speaks MCP %s on stdio, and lists %d tools\n", hello.ServerInfo.Name, hello.ProtocolVersion, len(list.Tools))
	for _, tool := range list.Tools {
		fmt.Printf("  %-20s %s\n", tool.Name, tool.Description)
	}
	return nil
}

func (s step) play(ctx context.Context, session *client.Client) error {
	fmt.Printf("\n%s\n  call    %s %s\n", s.title, s.tool, s.arguments)
	result, err := session.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: s.tool, Arguments: json.RawMessage(s.arguments)}})
	if err != nil {
		return err
	}
	label, text := "result", mcp.GetTextFromContent(result.Content[0])
	if result.IsError {
		label = "error"
	}
	fmt.Printf("  %-7s %s\n", label, words.Clip(text, 140))
	if !strings.Contains(text, s.want) {
		return fmt.Errorf("the result lacks %s: %s", s.want, text)
	}
	return nil
}
