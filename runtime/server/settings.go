package server

import (
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/tenant"
)

// The transports.
const (
	Stdio = "stdio"
	HTTP  = "streamable-http"
)

// Settings is all that a server reads at start. docs/settings.md explains each.
type Settings struct {
	Transport string
	Host      string
	Port      int
	Path      string
	PublicURL *url.URL

	Mode         connector.Mode
	StreamBuffer time.Duration
	LogLevel     slog.Level

	Auth auth.Options
	Call call.Options
}

// setting ties a variable and a flag to a field of Settings. Secrets have no
// flag, because other users can read a command line.
type setting struct {
	variable, flag, fallback, help string
	parse                          parser
}

func (s *Settings) table() []setting {
	c := &s.Call
	return []setting{
		{"NW_MCP_TRANSPORT", "transport", Stdio, "stdio or streamable-http", transport(&s.Transport)},
		{"NW_MCP_HOST", "host", "127.0.0.1", "`address` to listen on", text(&s.Host)},
		{"NW_MCP_PORT", "port", "8081", "`port` to listen on", integer(&s.Port, 0, 65535)},
		{"NW_MCP_PATH", "mcp-path", "/mcp", "`path` of the endpoint", urlPath(&s.Path)},
		{"NW_PUBLIC_URL", "public-url", "", "the server's `URL` behind a proxy", publicURL(&s.PublicURL)},
		{"NW_MCP_TOOL_MODE", "tool-mode", "", "list, search or operations", oneOf(&s.Mode, connector.ListMode, connector.SearchMode, connector.OperationsMode)},
		{"NW_MCP_READ_ONLY", "read-only", "false", "serve read tools only", boolean(&c.ReadOnly)},
		{"NW_MCP_TOOLS", "tools", "", "serve only these tool `names` or globs", globs(&c.Tools)},
		{"NW_ALLOWED_CONNECTORS", "allowed-connectors", "", "serve only these connector `ids`", list(&c.Connectors)},
		{"NW_STREAM_BUFFER_MS", "stream-buffer-ms", "0", "batch progress events for this many `ms`", duration(&s.StreamBuffer, time.Millisecond, 0)},
		{"NW_TIMEOUT", "timeout", "30s", "how long an API may be silent", duration(&c.Timeout, time.Second, time.Millisecond)},
		{"NW_MAX_EXECUTION_TIME", "max-execution-time", "5m", "how long a call may run", duration(&c.MaxExecutionTime, time.Second, time.Millisecond)},
		{"NW_MAX_CONCURRENT_CALLS", "max-concurrent-calls", "64", "calls that may run at once", integer(&c.MaxConcurrent, 1, 1<<20)},
		{"NW_MAX_RESULT_BYTES", "max-result-bytes", "48KiB", "`size` at which a result is trimmed", size(&c.MaxResultBytes, call.MinResultBytes)},
		{"NW_MAX_REQUEST_BYTES", "max-request-bytes", "16MiB", "largest `size` of a client's message", size(&c.MaxRequestBytes, 1)},
		{"NW_MAX_UPSTREAM_BYTES", "max-upstream-bytes", "32MiB", "largest `size` of an API's answer", size(&c.MaxUpstreamBytes, 1)},
		{"NW_FILES_DIR", "files-dir", "", "`folder` that file arguments may read on stdio", folder(&c.FilesDir)},
		{"NW_LOG_LEVEL", "log-level", "info", "debug, info, warn or error", logLevel(&s.LogLevel)},
		{"NW_MCP_API_KEY", "", "", "", text(&s.Auth.APIKey)},
		{"NW_MCP_API_KEY_SCOPES", "api-key-scopes", "", "`scopes` of NW_MCP_API_KEY", list(&s.Auth.APIKeyScopes)},
		{"NW_MCP_AUTH_DISABLED", "auth-disabled", "false", "admit HTTP callers without a credential", boolean(&s.Auth.Disabled)},
		{"NW_MCP_SCOPE_POLICY_DEFAULT", "scope-policy-default", "deny", "deny or allow tools to callers without their scope", policy(&c.Policy.AllowByDefault)},
	}
}

// Flags are settings given on a command line, by variable. They beat the environment.
type Flags map[string]string

// Register adds a flag for each setting.
func (f Flags) Register(set *flag.FlagSet) {
	for _, s := range new(Settings).table() {
		if s.flag == "" {
			continue
		}
		help := s.help + " (" + s.variable
		if s.fallback != "" && s.fallback != "false" {
			help += ", default " + s.fallback
		}
		register := set.Func
		if s.fallback == "false" {
			register = set.BoolFunc
		}
		register(s.flag, help+")", func(text string) error {
			f[s.variable] = text
			return nil
		})
	}
}

// LoadSettings reads every setting, and reports all the bad ones together.
func LoadSettings(env tenant.Env, flags Flags) (Settings, error) {
	s := Settings{Call: call.Options{Env: env}}
	var failures []error
	for _, setting := range s.table() {
		name := setting.variable
		text, _ := env(name)
		var err error
		if given, ok := flags[name]; ok {
			name, text = "--"+setting.flag+" ("+name+")", given
		} else if setting.flag == "" {
			text, _, err = env.Read(name)
		}
		if text = strings.TrimSpace(text); text == "" {
			text = setting.fallback
		}
		if err == nil && text != "" {
			if err = setting.parse(text); err != nil && setting.flag != "" {
				err = fmt.Errorf("%q %w", text, err)
			}
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	if s.Transport != Stdio {
		s.Call.FilesDir = "" // a remote caller has no business with this machine's files
	}
	return s, errors.Join(failures...)
}
