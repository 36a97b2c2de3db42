package clients

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// codexFormat is a table in config.toml. Codex expands nothing: a table names
// the variables to pass on.
type codexFormat struct{}

type codexServer struct {
	existing
	Env         map[string]any `toml:"env"`
	EnvVars     []any          `toml:"env_vars"`
	KeyVariable string         `toml:"bearer_token_env_var"`
	Headers     map[string]any `toml:"http_headers"`
	EnvHeaders  map[string]any `toml:"env_http_headers"`
}

// provides reports whether the table gives the server a variable, in any way.
func (c codexServer) provides(variable string) bool {
	return c.Env[variable] != nil || slices.ContainsFunc(c.EnvVars, func(item any) bool {
		table, _ := item.(map[string]any)
		return item == variable || table["name"] == variable
	})
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func (codexFormat) advice(variables string) string { return exportAdvice(variables) }

func (codexFormat) merge(text string, s Server, newline string) (string, error) {
	servers, err := decodeCodex(text)
	if err != nil {
		return "", err
	}
	old := servers[s.Name]
	if s, err = old.update(s); err != nil {
		return "", err
	}
	t := &codexTable{text: text, name: s.Name, newline: newline}
	if s.URL != old.URL {
		t.set("url", s.URL)
	}
	if s.Command != old.Command {
		t.set("command", s.Command)
	}
	if !slices.Equal(s.Args, old.Args) {
		t.set("args", s.Args)
	}
	if s.URL == "" {
		t.extend("env_vars", slices.DeleteFunc(slices.Clone(s.Variables), func(variable string) bool {
			return old.provides(variable) || old.provides(variable+"_FILE")
		}))
	} else if old.KeyVariable == "" && !hasCredential(old.Headers) && !hasCredential(old.EnvHeaders) {
		t.set("bearer_token_env_var", s.Variables[0])
	}
	// TOML forbids a header for a table that was written inline or with dotted keys.
	if _, err := decodeCodex(t.text); err != nil {
		return "", fmt.Errorf("it has servers inline or as dotted keys; give them headers such as %s", t.header())
	}
	return t.text, nil
}

func decodeCodex(text string) (map[string]codexServer, error) {
	var file struct {
		Servers map[string]codexServer `toml:"mcp_servers"`
	}
	// Decoding into a map checks the tables that the struct would skip.
	for _, into := range []any{new(map[string]any), &file} {
		err := toml.Unmarshal([]byte(text), into)
		if err == nil {
			continue
		}
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := placed.Position()
			cause = fmt.Sprintf("line %d, column %d: %s", line, column, cause)
		}
		return nil, errors.New("it is not valid TOML: " + cause)
	}
	return file.Servers, nil
}

// codexTable edits one server's table by splicing the file's text.
type codexTable struct{ text, name, newline string }

func (t *codexTable) header() string {
	if bareKey.MatchString(t.name) {
		return "[mcp_servers." + t.name + "]"
	}
	return "[mcp_servers." + oneLine(t.name) + "]"
}

// locate returns where a key's value starts and ends. If the table lacks the
// key, start is 0 and end is in the table's last line; with no table, both are 0.
func (t *codexTable) locate(key string) (start, end int) {
	var parser unstable.Parser
	parser.Reset([]byte(t.text))
	for inside := false; parser.NextExpression(); {
		node := parser.Expression()
		var path []string
		var keyEnd int
		for parts := node.Key(); parts.Next(); {
			part := parts.Node()
			path, keyEnd = append(path, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
		}
		if node.Kind != unstable.KeyValue {
			if inside = slices.Equal(path, []string{"mcp_servers", t.name}); inside {
				end = keyEnd
			}
		} else if inside {
			if end = int(node.Raw.Offset + node.Raw.Length); slices.Equal(path, []string{key}) {
				return end - len(strings.TrimLeft(t.text[keyEnd:end], " \t=")), end
			}
		}
	}
	return 0, end
}

func (t *codexTable) set(key string, value any) {
	start, end := t.locate(key)
	line := key + " = " + oneLine(value) + t.newline
	switch {
	case start > 0:
		t.text = t.text[:start] + oneLine(value) + t.text[end:]
	case end > 0:
		t.text = endLine(t.text, t.newline)
		end += strings.IndexByte(t.text[end:], '\n') + 1
		t.text = t.text[:end] + line + t.text[end:]
	default:
		if t.text = endLine(t.text, t.newline); t.text != "" && !strings.HasSuffix(t.text, t.newline+t.newline) {
			t.text += t.newline
		}
		t.text += t.header() + t.newline + line
	}
}

// extend adds to the front of a list, where no comment or trailing comma is in the way.
func (t *codexTable) extend(key string, items []string) {
	if len(items) == 0 {
		return
	}
	if start, _ := t.locate(key); start == 0 {
		t.set(key, items)
	} else {
		rest := t.text[start+1:]
		if !strings.ContainsAny(rest[:1], " \r\n") {
			rest = " " + rest
		}
		t.text = t.text[:start] + strings.TrimSuffix(oneLine(items), "]") + "," + rest
	}
}
