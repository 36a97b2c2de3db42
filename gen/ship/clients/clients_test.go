package clients

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func local() Server {
	return Server{Name: "shop", Command: "/bin/shop", Variables: []string{"SHOP_TOKEN"}}
}

func remote() Server {
	return Server{Name: "shop", URL: "https://mcp.test/mcp", Variables: []string{"KEY"}}
}

func served() Server {
	return Server{Name: "shop", Command: `C:\nw.exe`, Args: []string{"serve", "--connector-id", "shop"}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, name string) Client {
	t.Helper()
	c, err := Find(name)
	must(t, err)
	return c
}

func TestFormats(t *testing.T) {
	for name, want := range map[string][2]string{
		"claude-code": {
			`{"mcpServers":{"shop":{"type":"stdio","command":"/bin/shop","env":{"SHOP_TOKEN":"${SHOP_TOKEN}"}}}}`,
			`{"mcpServers":{"shop":{"type":"http","url":"https://mcp.test/mcp","headers":{"Authorization":"Bearer ${KEY}"}}}}`},
		"claude-desktop": {
			`{"mcpServers":{"shop":{"command":"/bin/shop","env":{"SHOP_TOKEN":""}}}}`,
			`{"mcpServers":{"shop":{"command":"npx","args":["-y","mcp-remote","https://mcp.test/mcp","--header","X-API-Key:${KEY}"],"env":{"KEY":""}}}}`},
		"cursor": {
			`{"mcpServers":{"shop":{"command":"/bin/shop","env":{"SHOP_TOKEN":"${env:SHOP_TOKEN}"}}}}`,
			`{"mcpServers":{"shop":{"url":"https://mcp.test/mcp","headers":{"Authorization":"Bearer ${env:KEY}"}}}}`},
		"vscode": {
			`{"servers":{"shop":{"type":"stdio","command":"/bin/shop","env":{"SHOP_TOKEN":"${input:SHOP_TOKEN}"}}},"inputs":[{"type":"promptString","id":"SHOP_TOKEN","description":"SHOP_TOKEN for shop","password":true}]}`,
			`{"servers":{"shop":{"type":"http","url":"https://mcp.test/mcp","headers":{"Authorization":"Bearer ${input:KEY}"}}},"inputs":[{"type":"promptString","id":"KEY","description":"KEY for shop","password":true}]}`},
		"codex": {
			`[mcp_servers.shop]command = "/bin/shop"env_vars = ["SHOP_TOKEN"]`,
			`[mcp_servers.shop]url = "https://mcp.test/mcp"bearer_token_env_var = "KEY"`},
		"gemini": {
			`{"mcpServers":{"shop":{"command":"/bin/shop","env":{"SHOP_TOKEN":"${SHOP_TOKEN}"}}}}`,
			`{"mcpServers":{"shop":{"httpUrl":"https://mcp.test/mcp","headers":{"Authorization":"Bearer ${KEY}"}}}}`},
	} {
		for i, server := range []Server{local(), remote()} {
			got, err := find(t, name).Merge("", server)
			must(t, err)
			if compact := strings.NewReplacer("\n", "", "  ", "", `": `, `":`, `", `, `",`).Replace(got); compact != want[i] {
				t.Errorf("%s:\n got %s\nwant %s", name, compact, want[i])
			}
			if again, err := find(t, name).Merge(got, server); again != got {
				t.Errorf("%s: a second merge gave %s, %v", name, again, err)
			}
		}
	}
}

func TestMerge(t *testing.T) {
	change := regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)
	bare := Server{Name: "shop", Command: "/bin/shop"}
	for _, c := range []struct {
		name, client string
		server       Server
		// In text, «old→new» marks what the merge changes.
		text string
	}{
		{"comments, tabs, CRLF and a BOM", "cursor", bare,
			"\uFEFF// mine\r\n{\r\n\t\"mcpServers\": {\r\n\t\t\"a\": {}«→,» // a's«→\r\n\t\t\"shop\": {\r\n\t\t\t\"command\": \"/bin/shop\"\r\n\t\t}»\r\n\t},\r\n\t\"z\": 1.50\r\n} // end"},
		{"trailing commas", "cursor", bare,
			"{\n    \"a\": 1,«→\n    \"mcpServers\": {\n        \"shop\": {\n            \"command\": \"/bin/shop\"\n        }\n    },»\n}\n"},
		{"one line", "cursor", bare, `{"mcpServers":{"a":{}«→, "shop": {"command":"/bin/shop"}»}}`},
		{"comments alone", "cursor", bare, "// later«→\n{\n  \"mcpServers\": {\n    \"shop\": {\n      \"command\": \"/bin/shop\"\n    }\n  }\n}\n»"},
		{"a filled-in secret", "claude-desktop", local(),
			`{"mcpServers": {"shop": {"env": {"SHOP_TOKEN": "mine"}, "command": "«/old→/bin»/shop", "args": [ "--read-only" ]}}}`},
		{"a secret in a file needs no prompt", "vscode", local(),
			`{"servers": {"shop": {"type": "stdio", "command": "/bin/shop", "env": {"SHOP_TOKEN_FILE": "/t"}}}}`},
		{"another prompt", "vscode", remote(),
			`{"inputs": [{"id": "a"}«→, {"type":"promptString","id":"KEY","description":"KEY for shop","password":true}»], "servers": {"shop": {"type": "http", "url": "https://mcp.test/mcp"«→, "headers": {"Authorization":"Bearer ${input:KEY}"}»}}}`},
		{"from serve to a binary", "cursor", bare,
			`{"mcpServers": {"shop": {"command": "/bin/«nw→shop»", "args": [«"serve", "--config", "/c", "--auth=none", →»"--read-only"]}}}`},
		{"a key of the user's", "gemini", remote(),
			`{"mcpServers": {"shop": {"httpUrl": "https://mcp.test/«old→mcp»", "headers": {"x-api-key": "mine"}}}}`},
		{"a new table", "codex", bare,
			"\uFEFFnote = '''\r\n[mcp_servers.shop]\r\n''' # mine«→\r\n\r\n[mcp_servers.shop]\r\ncommand = \"/bin/shop\"\r\n»"},
		{"from a binary to serve", "codex", served(),
			"[mcp_servers.\"shop\"] # mine\ncommand=«'/bin/shop'→\"C:\\\\nw.exe\"»\n«→args = [\"serve\", \"--connector-id\", \"shop\"]\n»\n# next\n[other]\n"},
		{"a table with more in it", "codex", local(),
			"[mcp_servers.shop]\ncommand  = «'/old/shop'→\"/bin/shop\"» # mine\nenv_vars = [«→\"SHOP_TOKEN\",»\n  {name = \"A\"}, # a\n]\n\n[other]\ncommand = 1\n"},
		{"a secret in a subtable", "codex", local(),
			"[mcp_servers.shop]\ncommand = \"/bin/shop\"\n[mcp_servers.shop.env]\nSHOP_TOKEN = \"mine\"\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, want := change.ReplaceAllString(c.text, "$1"), change.ReplaceAllString(c.text, "$2")
			for _, text := range []string{before, want} {
				if got, err := find(t, c.client).Merge(text, c.server); got != want {
					t.Errorf("from %q (%v)\n got %q\nwant %q", text, err, got, want)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		client     string
		server     Server
		text, says string
	}{
		{"cursor", local(), "{\n\"a\": 1\n\"b\": 2}", "not valid JSON: line 3"},
		{"cursor", local(), `{"a":`, "not valid JSON"},
		{"cursor", local(), "[]", "not a JSON object"},
		{"cursor", local(), "{\n\"mcpServers\": []}", "line 2: mcpServers is not an object"},
		{"cursor", local(), `{"mcpServers": {"shop": {"args": 1}}}`, "wrong type"},
		{"cursor", local(), "\xff\xfe{\x00}\x00", "not UTF-8"},
		{"cursor", local(), `{"mcpServers": {"shop": {"command": "docker"}}}`, "another server named shop"},
		{"cursor", local(), `{"mcpServers": {"shop": {"url": "https://mcp.test"}}}`, "another server named shop"},
		{"cursor", remote(), `{"mcpServers": {"shop": {"url": "https://other.test"}}}`, "another server named shop"},
		{"codex", remote(), "[mcp_servers.shop]\ncommand = 'shop'", "another server named shop"},
		{"codex", local(), "a = 1\nb =\n", "not valid TOML: line 2"},
		{"codex", local(), "mcp_servers = {a = {command = 'a'}}", "[mcp_servers.shop]"},
	} {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, []byte(c.text), 0o600))
		if _, err := find(t, c.client).Write(path, c.server); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.says)
		}
		if after, _ := os.ReadFile(path); string(after) != c.text {
			t.Errorf("%q became %q", c.text, after)
		}
	}
}

func TestWriteKeepsLinkAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	target, link, codex := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link"), find(t, "codex")
	must(t, os.Symlink(target, link))
	if _, err := codex.Write(link, local()); err == nil {
		t.Error("a link to nothing was replaced")
	}
	must(t, os.WriteFile(target, nil, 0o600))
	for _, want := range []bool{true, false} {
		if changed, err := codex.Write(link, local()); err != nil || changed != want {
			t.Errorf("changed = %v, %v; want %v", changed, err, want)
		}
	}
	info, err := os.Stat(target)
	must(t, err)
	if info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has %d bytes and mode %v", info.Size(), info.Mode())
	}
}

func TestUserFiles(t *testing.T) {
	for _, c := range []struct{ client, os, variable, want string }{
		{"claude-code", "linux", "HOME", "/x/.claude.json"},
		{"claude-code", "linux", "CLAUDE_CONFIG_DIR", "/x/.claude.json"},
		{"claude-desktop", "darwin", "HOME", "/x/Library/Application Support/Claude/claude_desktop_config.json"},
		{"claude-desktop", "windows", "APPDATA", "/x/Claude/claude_desktop_config.json"},
		{"claude-desktop", "linux", "HOME", ""},
		{"cursor", "windows", "USERPROFILE", "/x/.cursor/mcp.json"},
		{"cursor", "linux", "OTHER", ""},
		{"vscode", "linux", "HOME", "/x/.config/Code/User/mcp.json"},
		{"vscode", "linux", "XDG_CONFIG_HOME", "/x/Code/User/mcp.json"},
		{"codex", "darwin", "HOME", "/x/.codex/config.toml"},
		{"codex", "linux", "CODEX_HOME", "/x/config.toml"},
		{"gemini", "linux", "GEMINI_CLI_HOME", "/x/.gemini/settings.json"},
	} {
		machine := Machine{c.os, func(name string) (string, bool) {
			text, set := map[string]string{c.variable: "/x"}[name]
			return text, set
		}}
		if got := filepath.ToSlash(find(t, c.client).File(User, machine)); got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}
