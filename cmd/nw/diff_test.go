package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const kitchenSpec = `openapi: 3.0.3
info: {title: Kitchen, version: '1'}
servers: [{url: 'https://127.0.0.1:1'}]
paths:
  /pots:
    get:
      operationId: listPots
      parameters:
        - {name: size, in: query, schema: {type: string, enum: [small, large]}}
        - {name: limit, in: query, schema: {type: integer}}
    post: {operationId: createPot}
  /pots/{id}:
    delete: {operationId: deletePot, parameters: [{name: id, in: path, schema: {type: string}}]}
`

func TestDiffNamesEachChange(t *testing.T) {
	for _, c := range []struct{ from, to, flags, want string }{
		{"Kitchen", "Galley", "", "No tool changes."},
		{"listPots", "findPots", "", "BREAKING renamed   k_list_pots: becomes k_find_pots"},
		{"    post: {operationId: createPot}\n", "", "", "BREAKING removed   k_create_pot: POST /pots"},
		{"    post:", "    head: {operationId: peek}\n    post:", "", "         added     k_peek: HEAD /pots (read)"},
		{"limit, in: query", "limit, required: true, in: query", "", "BREAKING argument  k_list_pots: limit becomes required"},
		{"name: limit", "name: count", "", "BREAKING argument  k_list_pots: limit is removed"},
		{"type: integer", "type: number", "", "         argument  k_list_pots: limit changes from integer to number"},
		{"[small, large]", "[small]", "", "BREAKING argument  k_list_pots: size no longer takes large"},
		{"createPot}", "createPot, summary: Create or replace a pot}", "", "BREAKING kind      k_create_pot: write becomes destructive"},
		{"127.0.0.1:1", "127.0.0.1:2", "", "BREAKING origin    k: calls and secrets go to https://127.0.0.1:2, not https://127.0.0.1:1"},
		{"/pots/{id}", "/v2/pots/{id}", "", "         operation k_delete_pot: DELETE /pots/{id} becomes DELETE /v2/pots/{id}"},
		{"", "", "--tool-search", "BREAKING mode      k: list becomes search"},
		{"", "", "--auth query:key", "BREAKING secrets   k: reads K_API_KEY, not K_TOKEN"},
		{"listPots", "findPots", "--format markdown", "| **breaking** | renamed | `k_list_pots` | `becomes k_find_pots` |"},
		{"listPots", "findPots", "--json", `"change": "renamed"`},
		{"type: integer", "type: number", "--breaking", "No tool changes."},
	} {
		folder := t.TempDir()
		var stdout, stderr bytes.Buffer
		run := func(spec, command string) int {
			path := filepath.Join(folder, "spec.yaml")
			if err := os.WriteFile(path, []byte(spec), 0o600); err != nil {
				t.Fatal(err)
			}
			stdout.Reset()
			a := &app{stdout: &stdout, stderr: &stderr, env: func(string) (string, bool) { return "", false }}
			return a.run(t.Context(), append(strings.Fields(command), "--connector-id", "k", "--path", path, "--out", filepath.Join(folder, "out")))
		}
		if code := run(kitchenSpec, "gen-mcp"); code != 0 {
			t.Fatal(stderr.String())
		}
		wantCode := exitDifferent
		if c.want == "No tool changes." {
			wantCode = 0
		}
		if code := run(strings.Replace(kitchenSpec, c.from, c.to, 1), "diff "+c.flags); code != wantCode || !strings.Contains(stdout.String(), c.want) {
			t.Errorf("%q to %q %s: exit %d, want %d and %q in:\n%s", c.from, c.to, c.flags, code, wantCode, c.want, &stdout)
		}
	}
}
