package main

import (
	"strings"
	"testing"
)

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		args string
		exit int
		says string
	}{
		{"--help", 0, "gen-mcp"},
		{"schema", 0, `"connectors"`},
		{"gen-mcp --connector-id shop", 0, "shop: 3 tools"},
		{"gen-mcp --connector-id shop --path absent.yaml", exitFailed, "absent.yaml"},
		{"gen-mcp --connector-id shoq", exitFailed, "has no connector shoq"},
		{"gen-all --config absent.yaml", exitFailed, "absent.yaml"},
		{"serve --port 70000", exitFailed, "NW_MCP_PORT"},
		{"frobnicate", exitUsage, "frobnicate"},
		{"gen-mcp", exitUsage, "--connector-id"},
		{"gen-all --frobnicate", exitUsage, "--frobnicate"},
		{"gen-all stray", exitUsage, "stray"},
		{"gen-all --check --build", exitUsage, "check"},
		{"gen-all --connector-id shop", exitUsage, "--path"},
		{"gen-mcp --connector-id shop --auth magic", exitUsage, "--auth"},
		{"call shop_get_order 7", exitUsage, "NAME=VALUE"},
	} {
		t.Run(c.args, func(t *testing.T) {
			enterShop(t)
			printed := nw(t, c.exit, strings.Fields(c.args)...)
			used, silent := printed.stdout, printed.stderr
			if c.exit != 0 {
				used, silent = silent, used
			}
			wantText(t, used, c.says)
			if silent != "" {
				t.Errorf("printed on the wrong stream: %s", silent)
			}
		})
	}
}
