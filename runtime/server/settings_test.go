package server_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/nw/nw/runtime/server"
)

func TestEveryBadSettingIsNamedAtOnce(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	bad := environment{
		"NW_MCP_TRANSPORT": "pigeon", "NW_MCP_PORT": "65536", "NW_MCP_PATH": "/healthz", "NW_PUBLIC_URL": "mcp.example.com",
		"NW_MCP_TOOL_MODE": "all", "NW_MCP_READ_ONLY": "ture", "NW_MCP_TOOLS": "[", "NW_ALLOWED_CONNECTORS": ",",
		"NW_STREAM_BUFFER_MS": "-1", "NW_TIMEOUT": "0", "NW_MAX_EXECUTION_TIME": "NaN", "NW_MAX_CONCURRENT_CALLS": "0",
		"NW_MAX_RESULT_BYTES": "1", "NW_MAX_REQUEST_BYTES": "lots", "NW_MAX_UPSTREAM_BYTES": "99999999999GiB", "NW_FILES_DIR": absent,
		"NW_LOG_LEVEL": "loud", "NW_MCP_AUTH_DISABLED": "maybe", "NW_MCP_SCOPE_POLICY_DEFAULT": "permit",
	}
	_, err := server.LoadSettings(bad.lookup, nil)
	if err == nil {
		t.Fatal("bad settings were accepted")
	}
	for name, text := range bad {
		wantText(t, err.Error(), name+": "+strconv.Quote(text))
	}
}

func TestSettingsTakeUnitsListsAndFlags(t *testing.T) {
	flags, set := server.Flags{}, flag.NewFlagSet("test", flag.ContinueOnError)
	flags.Register(set)
	must(t, set.Parse([]string{"--port", "9000", "--read-only"}))
	s, err := server.LoadSettings(environment{
		"NW_MCP_PORT": "1", "NW_TIMEOUT": "1.5", "NW_STREAM_BUFFER_MS": "20", "NW_MAX_REQUEST_BYTES": "2 MiB", "NW_MCP_TOOLS": "a, b_*",
	}.lookup, flags)
	must(t, err)
	if s.Port != 9000 || !s.Call.ReadOnly || s.Call.Timeout != 1500*time.Millisecond || s.StreamBuffer != 20*time.Millisecond ||
		s.Call.MaxRequestBytes != 2<<20 || !slices.Equal(s.Call.Tools, []string{"a", "b_*"}) {
		t.Errorf("got %+v", s)
	}
	if s.Transport != server.Stdio || s.Host != "127.0.0.1" || s.Auth.Disabled || s.Call.Policy.AllowByDefault {
		t.Errorf("the defaults are not closed: %+v", s)
	}
}

func TestToolHivesVariablesYieldToOurs(t *testing.T) {
	s, err := server.LoadSettings(environment{"MCP_TRANSPORT": server.HTTP, "MCP_HOST": "0.0.0.0", "MCP_PORT": "7000", "NW_MCP_HOST": "::1"}.lookup, nil)
	must(t, err)
	if s.Transport != server.HTTP || s.Host != "::1" || s.Port != 7000 {
		t.Errorf("it serves %s on %s:%d", s.Transport, s.Host, s.Port)
	}
}

func TestAPIKeyIsReadFromAFile(t *testing.T) {
	env := environment{"NW_MCP_API_KEY_FILE": filepath.Join(t.TempDir(), "key")}
	if _, err := server.LoadSettings(env.lookup, nil); err == nil {
		t.Error("a missing file was accepted")
	} else {
		wantText(t, err.Error(), "NW_MCP_API_KEY_FILE")
	}
	must(t, os.WriteFile(env["NW_MCP_API_KEY_FILE"], []byte(apiKey+"\n"), 0o600))
	if s, err := server.LoadSettings(env.lookup, nil); err != nil || s.Auth.APIKey != apiKey {
		t.Errorf("got %q, %v", s.Auth.APIKey, err)
	}
}

func TestLocalFilesAreForStdioOnly(t *testing.T) {
	folder := t.TempDir()
	for transport, want := range map[string]string{server.Stdio: folder, server.HTTP: ""} {
		s, err := server.LoadSettings(environment{"NW_MCP_TRANSPORT": transport, "NW_FILES_DIR": folder}.lookup, nil)
		if err != nil || s.Call.FilesDir != want {
			t.Errorf("%s: got %q, %v", transport, s.Call.FilesDir, err)
		}
	}
}
