package main

import (
	"encoding/base64"
	"fmt"
	"os"
	"slices"
	"strings"
)

// wide times each feature through each interface, small and large.
func (b *bench) wide() {
	narrow := *b
	narrow.rounds, narrow.turn = min(b.rounds, 3), b.turn/2
	narrow.wideCalls()
	b.api.bodies.Clear()
	narrow.wideCommands()
}

func (b *bench) wideCalls() {
	heading("Other calls, with the default result cap")
	spec, small := b.path("items.json"), `{"size":"1000","note":"hello"}`
	run := func(name string, l load, transports string, env ...string) {
		var contenders []contender
		for transport := range strings.FieldsSeq(transports) {
			contenders = append(contenders, b.nw(name+", "+transport, "items", spec, transport == "HTTP", append(env, "NW_MAX_RESULT_BYTES=48KiB")...))
		}
		b.compare(contenders, func(contender) load { return l })
	}
	run("direct, 1 KB", callLoad("items_get_items", small, 32), "HTTP stdio")
	run("nw_call_tool, 1 KB", callLoad("nw_call_tool", `{"name":"items_get_items","arguments":`+small+`}`, 32), "HTTP stdio", "NW_MCP_TOOL_MODE=search")
	run("run_read_operation, 1 KB", callLoad("run_read_operation", `{"operationId":"items.get_items","arguments":`+small+`}`, 32), "HTTP stdio", "NW_MCP_TOOL_MODE=operations")
	run("with metrics, 1 KB", callLoad("items_get_items", small, 32), "HTTP", "NW_METRICS_ADDR="+freeAddress())
	modern := callLoad("items_get_items", small+`,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`, 32)
	run("revision 2026-07-28, 1 KB", modern, "stdio")
	tenants := callLoad("items_get_items", small, 32)
	tenants.header = func(connection int) string { return fmt.Sprintf("X-Tenant-ID: t%d\r\n", connection*311) }
	run("32 of 10,000 tenants, 1 KB", tenants, "HTTP", b.tenantSettings(10_000)...)

	for _, size := range []int{100_000, 30_000_000} {
		run(fmt.Sprintf("trimmed, %d KB", size/1000), callLoad("items_get_items", fmt.Sprintf(`{"size":"%d"}`, size), 1), "HTTP")
		run(fmt.Sprintf("nw_fields, %d KB", size/1000), callLoad("items_get_items", fmt.Sprintf(`{"size":"%d","nw_fields":["items.id","last"]}`, size), 1), "HTTP")
	}
	pages := callLoad("items_get_items", `{"size":"2000","nw_pages":20}`, 1)
	pages.requests = 20
	run("nw_pages, 20 of 2 KB", pages, "HTTP")
	for _, size := range []int{1000, 8_000_000} {
		body := strings.Replace(string(items(size, 0)), `,"last":"`+endMark+`"`, "", 1)
		run(fmt.Sprintf("JSON body, %d KB", size/1000), callLoad("items_add_items", body, 1), "HTTP stdio")
		file := base64.StdEncoding.EncodeToString(make([]byte, size))
		run(fmt.Sprintf("upload, %d KB", size/1000), callLoad("items_upload_file", `{"file":{"base64":"`+file+`"}}`, 1), "HTTP stdio")
	}
	for mode, tool := range map[string]string{"search": "nw_search_tools", "operations": "discover_operations"} {
		l := callLoad(tool, `{"query":"add a reviewer to my pull request"}`, 1)
		l.want, l.requests = "request_reviewers", 0
		b.compare([]contender{b.nw(tool+", GitHub, stdio", "github", b.github(), false, "NW_MCP_TOOL_MODE="+mode)}, func(contender) load { return l })
	}
}

// largeAnswers holds the memory that a 30 MB answer adds against its size.
func (b *bench) largeAnswers() {
	const size = 30_000_000
	heading("Five 30 MB answers in a row")
	for _, c := range []struct{ name, arguments string }{
		{"trimmed", ``}, {"trimmed, of unknown length", `,"note":"chunked"`},
		{"a few nw_fields", `,"nw_fields":["items.id","last"]`}, {"all nw_fields", `,"nw_fields":["items.*","last"]`},
		{"all nw_fields, of unknown length", `,"note":"chunked","nw_fields":["items.*","last"]`},
	} {
		p := b.spawn(b.nw(c.name, "items", b.path("items.json"), true, "NW_MAX_RESULT_BYTES=48KiB"))
		defer p.stop()
		p.apply(callLoad(p.tool, `{"size":"1000"}`, 1), 0)
		idle := p.memoryMB("VmRSS")
		for range 5 {
			p.apply(callLoad(p.tool, fmt.Sprintf(`{"size":"%d"%s}`, size, c.arguments), 1), 0)
		}
		b.judge(c.name+", added memory of the answer's size", (p.memoryMB("VmHWM")-idle)*(1<<20)/size, 3)
	}
}

// tenantSettings writes a tenants file, and returns the settings that use it.
func (b *bench) tenantSettings(count int) []string {
	var tenants, secrets strings.Builder
	for i := range count {
		fmt.Fprintf(&tenants, "  t%d: {items: [{name: main}]}\n", i)
		fmt.Fprintf(&secrets, "  t%d: {items: {main: {ITEMS_TOKEN: secret-of-tenant-%d}}}\n", i, i)
	}
	check(os.WriteFile(b.path("tenants.yaml"), []byte("tenants:\n"+tenants.String()+"secrets:\n"+secrets.String()), 0o600))
	return []string{"NW_MULTITENANCY_ENABLED=true", "NW_TRUSTED_TENANT_HEADER=true", "NW_TENANTS_PATH=" + b.path("tenants.yaml")}
}

func (b *bench) wideCommands() {
	heading("Commands, whole processes")
	for _, c := range []struct{ name, spec string }{{"3 tools", b.path("items.json")}, {"GitHub", b.github()}, {"Graph", b.unpack(vendorSpec{file: "msgraph.json.gz"})}} {
		source := []string{"--connector-id", "api", "--path", c.spec, "--base-url", b.api.URL}
		execute(b.work, append([]string{b.path("nw"), "gen-mcp", "--out", b.path("wide")}, source...)...)
		commands := [][]string{{"gen-mcp", "--check", "--out", b.path("wide")}, {"diff", "--json", "--out", b.path("wide")}, {"verify"}, {"tools", "--search", "add items"}}
		if c.name == "3 tools" {
			commands = append(commands, []string{"call", "get_items", "size=1000"})
		}
		for _, args := range commands {
			u := must(b.timeFresh(b.rounds, slices.Concat([]string{b.path("nw")}, args, source)))
			fmt.Printf("  %-44s %10.1f ms %7.0f MB peak\n", "nw "+strings.Join(args[:min(len(args), 2)], " ")+", "+c.name, ms(u.wall), u.peakMB)
		}
		b.startUp(contender{name: "nw serve, to first list, " + c.name, args: append([]string{b.path("nw"), "serve"}, source...)}, b.rounds)
	}
}
