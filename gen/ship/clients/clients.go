// Package clients writes the configuration that connects an MCP client to a server.
package clients

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/nw/nw/runtime/tenant"
	"github.com/nw/nw/runtime/words"
)

// Scope says whose configuration a file is.
type Scope string

// The scopes.
const (
	Project Scope = "project"
	User    Scope = "user"
)

// Client is a program that uses MCP servers.
type Client struct {
	Name, Title string
	// ProjectFile is relative to the project's folder. It is empty if the client has none.
	ProjectFile string

	userFile func(Machine) string
	format   format
}

// format is how a client's file describes a server.
type format interface {
	// merge returns the text, which may be blank, with the server in it.
	merge(text string, s Server, newline string) (string, error)
	// advice says how the variables, a list of names, get their values.
	advice(variables string) string
}

// All lists the clients.
func All() []Client {
	return []Client{
		{"claude-code", "Claude Code", ".mcp.json",
			func(m Machine) string { return under(m.homeOr("CLAUDE_CONFIG_DIR"), ".claude.json") },
			jsonFormat{servers: "mcpServers", reference: "${%s}", typed: true}},
		{"claude-desktop", "Claude Desktop", "",
			func(m Machine) string {
				if m.OS != "darwin" && m.OS != "windows" {
					return ""
				}
				return under(m.settings(), "Claude/claude_desktop_config.json")
			},
			jsonFormat{servers: "mcpServers", stdioOnly: true}},
		{"cursor", "Cursor", ".cursor/mcp.json",
			func(m Machine) string { return under(m.home(), ".cursor/mcp.json") },
			jsonFormat{servers: "mcpServers", reference: "${env:%s}"}},
		{"vscode", "VS Code", ".vscode/mcp.json",
			func(m Machine) string { return under(m.settings(), "Code/User/mcp.json") },
			jsonFormat{servers: "servers", reference: "${input:%s}", typed: true, prompts: true}},
		{"codex", "Codex", ".codex/config.toml",
			func(m Machine) string {
				return under(cmp.Or(m.get("CODEX_HOME"), under(m.home(), ".codex")), "config.toml")
			},
			codexFormat{}},
		{"gemini", "Gemini CLI", ".gemini/settings.json",
			func(m Machine) string { return under(m.homeOr("GEMINI_CLI_HOME"), ".gemini/settings.json") },
			jsonFormat{servers: "mcpServers", reference: "${%s}", httpURL: true}},
	}
}

// Find returns the client with this name.
func Find(name string) (Client, error) {
	var names []string
	for _, c := range All() {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return Client{}, fmt.Errorf("there is no client %s%s", name, words.Suggest(name, slices.Values(names)))
}

// File is where the client keeps its servers, or empty if that is not known.
// With no scope it is the project's file, if the client has one.
func (c Client) File(scope Scope, m Machine) string {
	if scope == Project || (scope == "" && c.ProjectFile != "") {
		return filepath.FromSlash(c.ProjectFile)
	}
	return c.userFile(m)
}

// Machine is the computer that a client runs on.
type Machine struct {
	// OS is a value of GOOS.
	OS  string
	Env tenant.Env
}

func (m Machine) get(variable string) string {
	text, _ := m.Env(variable)
	return text
}

func (m Machine) home() string {
	if m.OS == "windows" {
		return m.get("USERPROFILE")
	}
	return m.get("HOME")
}

func (m Machine) homeOr(variable string) string { return cmp.Or(m.get(variable), m.home()) }

// settings is the folder in which desktop programs keep theirs.
func (m Machine) settings() string {
	switch m.OS {
	case "windows":
		return m.get("APPDATA")
	case "darwin":
		return under(m.home(), "Library/Application Support")
	}
	return cmp.Or(m.get("XDG_CONFIG_HOME"), under(m.home(), ".config"))
}

// under keeps an unknown folder unknown, where joining would name the working folder.
func under(folder, path string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, path)
}
