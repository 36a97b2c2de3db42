package main

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// build generates and builds a server, once.
func (b *bench) build(id, spec string) string {
	binary := b.path("generated", "bin", id)
	if _, err := os.Stat(binary); err != nil {
		execute(b.work, b.path("nw"), "gen-mcp", "--connector-id", id, "--path", spec, "--base-url", b.api.URL, "--build")
	}
	return binary
}

// nw has its checks on: a key, a scope, validation, a secret to redact, a rate
// limit too high to reach, and a log line for each call.
func (b *bench) nw(name, id, spec string, overHTTP bool, env ...string) contender {
	c := contender{name: name, args: []string{b.build(id, spec)}, tool: id + "_get_items"}
	c.env = []string{strings.ToUpper(id) + "_TOKEN=upstream-secret-0123456789", "NW_MAX_RESULT_BYTES=1MiB"}
	if overHTTP {
		c.address = freeAddress()
		c.env = append(c.env, "NW_MCP_TRANSPORT=streamable-http", "NW_MCP_PORT="+port(c.address),
			"NW_MCP_API_KEY="+apiKey, "NW_MCP_API_KEY_SCOPES=mcp:invoke", "NW_RATE_LIMIT=10000000/s")
	}
	c.env = append(c.env, env...)
	return c
}

func port(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

func (b *bench) baseline(name string, overHTTP bool, args ...string) contender {
	c := contender{name: name, args: slices.Concat([]string{b.path(name), "-api", b.api.URL}, args), tool: "get_items"}
	if overHTTP {
		c.address = freeAddress()
		c.args = append(c.args, "-listen", c.address)
	}
	return c
}

func (b *bench) fastMCP(spec, mode string, overHTTP bool) contender {
	c := contender{
		name: "FastMCP, " + mode, tool: "get_items", env: []string{"FASTMCP_CHECK_FOR_UPDATES=off", "FASTMCP_LOG_LEVEL=WARNING"},
		args: []string{filepath.Join(b.peers, "python", "bin", "python"), b.path("fastmcp_server.py"), spec, b.api.URL, mode},
	}
	if overHTTP {
		c.address = freeAddress()
		c.args = append(c.args, port(c.address))
	}
	return c
}

func (b *bench) ivotoby(spec, tools string) contender {
	return contender{name: "@ivotoby/openapi-mcp-server, " + tools, tool: "get-items", args: []string{
		"node", filepath.Join(b.peers, "node_modules", "@ivotoby", "openapi-mcp-server", "bin", "mcp-server.js"),
		"--openapi-spec", spec, "--api-base-url", b.api.URL, "--tools", tools, "--verbose", "false", "--disable-abbreviation",
	}}
}

const generatorName = "openapi-mcp-generator"

func (b *bench) peerGenerate(spec, folder string) []string {
	return []string{"node", filepath.Join(b.peers, "node_modules", generatorName, "bin", generatorName+".js"), "-i", spec, "-o", folder, "-b", b.api.URL, "--force"}
}

// peerBuild takes a spec to a runnable server, and returns the time that took.
func (b *bench) peerBuild(spec, folder string) time.Duration {
	generated := execute(b.work, b.peerGenerate(spec, folder)...)
	installed := execute(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts")
	// On GitHub's spec tsc reports an error, but what it writes runs.
	compiled, err := attempt(folder, "npx", "--no", "--", "tsc")
	if _, missing := os.Stat(filepath.Join(folder, "build", "index.js")); missing != nil {
		check(errors.Join(err, missing))
	}
	return generated.wall + installed.wall + compiled.wall
}

// peerGenerated is on stdio only: as generated, its HTTP server fails at the first request.
func (b *bench) peerGenerated(id, spec string) contender {
	folder := b.path("peer-" + id)
	if _, err := os.Stat(folder); err != nil {
		b.peerBuild(spec, folder)
	}
	return contender{name: generatorName, tool: "get_items", args: []string{"node", filepath.Join(folder, "build", "index.js")}}
}
