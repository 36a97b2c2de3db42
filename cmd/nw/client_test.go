package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

type clientEntry struct {
	Command string
	Args    []string
	Env     map[string]string
}

func printedEntry(t *testing.T, name, flags string) clientEntry {
	t.Helper()
	var file struct{ MCPServers map[string]clientEntry }
	must(t, json.Unmarshal([]byte(nw(t, 0, strings.Fields("client cursor "+flags)...).stdout), &file))
	return file.MCPServers[name]
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	must(t, err)
	return path
}

func TestClientServesFromAnyFolder(t *testing.T) {
	enterShop(t)
	api := newUpstream(t)
	entry := printedEntry(t, "shop", "--path specs/shop.yaml --header X-Team=${TEAM} --full-tool-list --base-url "+api.URL)
	want := []string{
		"serve", "--connector-id", "shop", "--path", absolute(t, "specs/shop.yaml"), "--config", absolute(t, "specs/connectors.yaml"),
		"--base-url", api.URL, "--header", "X-Team=${TEAM}", "--tool-mode", "list",
	}
	if self, _ := os.Executable(); entry.Command != self || !slices.Equal(entry.Args, want) {
		t.Errorf("got %s %q\nwant %s %q", entry.Command, entry.Args, self, want)
	}
	wantFiles(t, entry.Env, files{"SHOP_TOKEN": "${env:SHOP_TOKEN}", "TEAM": "${env:TEAM}"})

	t.Chdir(t.TempDir())
	printed := shell{
		env: map[string]string{"SHOP_TOKEN": "shop-secret", "TEAM": "tea"},
		stdin: `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
`}.nw(t, 0, entry.Args...)
	wantText(t, printed.stdout, `"shop_get_order"`)
}

func TestClientPrefersTheBinary(t *testing.T) {
	enterShop(t)
	nw(t, 0, "gen-all")
	binary := "generated/bin/combined"
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	files{binary: ""}.write(t, ".")
	if entry := printedEntry(t, "combined", "--serve"); !slices.Equal(entry.Args, []string{"serve", "--config", absolute(t, "specs/connectors.yaml")}) {
		t.Errorf("with --serve, got %q", entry.Args)
	}
	must(t, os.RemoveAll("specs"))
	entry := printedEntry(t, "all", "--name all")
	if entry.Command != absolute(t, binary) || entry.Args != nil {
		t.Errorf("got %s %q", entry.Command, entry.Args)
	}
	wantFiles(t, entry.Env, files{"SHOP_TOKEN": "${env:SHOP_TOKEN}"})
}

func TestClientWritesOnlyWhenAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	home := t.TempDir()
	user := shell{env: map[string]string{"HOME": home, "USERPROFILE": home, "SHOP_MCP_KEY": "shop-secret"}}
	run := func(flags string) output {
		return user.nw(t, 0, strings.Fields("client codex --connector-id shop --url http://127.0.0.1:1/mcp "+flags)...)
	}
	const table = "[mcp_servers.shop]\nurl = \"http://127.0.0.1:1/mcp\"\nbearer_token_env_var = \"SHOP_MCP_KEY\"\n"
	printed := run("")
	if printed.stdout != table {
		t.Errorf("printed %s", printed.stdout)
	}
	wantText(t, printed.stderr, "config.toml", "set SHOP_MCP_KEY")
	wantFiles(t, readFiles(t, "."), files{})
	wantText(t, run("--write").stdout, "now has the server shop")
	wantText(t, run("--write").stdout, "is up to date")
	run("--write --file other.toml")
	wantFiles(t, readFiles(t, home), files{})
	run("--write --scope user")
	wantFiles(t, readFiles(t, "."), files{".codex/config.toml": table, "other.toml": table})
	wantFiles(t, readFiles(t, home), files{".codex/config.toml": table})
	wantText(t, user.nw(t, 0, "client").stdout, "claude-desktop", filepath.Join(home, ".gemini", "settings.json"))
}

func TestClientMistakes(t *testing.T) {
	enterShop(t)
	for _, c := range []struct {
		args string
		exit int
		says string
	}{
		{"cursr", exitUsage, "cursor"},
		{"--write", exitUsage, "name of a client"},
		{"cursor --scope team", exitUsage, "project or user"},
		{"claude-desktop --scope project", exitUsage, "no project scope"},
		{"cursor --url mcp.test", exitUsage, "--url"},
		{"cursor --url https://me:shop-secret@mcp.test", exitUsage, "COMBINED_MCP_KEY"},
		{"cursor --connector-id shop --header X-Api-Key=shop-secret", exitFailed, "${VAR}"},
		{"cursor --connector-id shoq", exitFailed, "has no connector shoq"},
		{"cursor --scope user --write", exitFailed, "--file"},
	} {
		printed := nw(t, c.exit, strings.Fields("client "+c.args)...)
		wantText(t, printed.stderr, c.says)
		if printed.stdout != "" || strings.Contains(printed.stderr, "shop-secret") {
			t.Errorf("%s printed %+v", c.args, printed)
		}
	}
}
