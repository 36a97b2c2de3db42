package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// soakTest mixes loads, and holds the process's size at the end against that after the first fifth.
func (b *bench) soakTest() {
	heading("Soak for %s: 50 tenants, small and large answers, refusals, new connections", b.soak)
	metrics := freeAddress()
	p := b.spawn(b.nw("nw", "items", b.path("items.json"), true, append(b.tenantSettings(50), "NW_METRICS_ADDR="+metrics, "NW_MCP_TOOL_MODE=operations", "NW_LOG_LEVEL=warn")...))
	defer p.stop()
	var loads []load
	for _, arguments := range []string{`{"size":"1000"}`, `{"size":"100000","nw_fields":["items.id","last"]}`, `{"size":"2000","nw_pages":3}`} {
		loads = append(loads, callLoad("run_read_operation", `{"operationId":"items.get_items","arguments":`+arguments+`}`, 50))
	}
	loads = append(loads, load{method: "tools/call", params: `{"name":"no_such_tool"}`, want: "UNKNOWN_TOOL", width: 50})
	var first, last [3]float64
	var calls int64
	for fifth := range 5 {
		for end := time.Now().Add(b.soak / 5); time.Now().Before(end); {
			for _, l := range loads {
				l.header = func(connection int) string { return fmt.Sprintf("X-Tenant-ID: t%d\r\n", connection) }
				calls += p.apply(l, min(b.turn, b.soak/20)).count
			}
		}
		time.Sleep(200 * time.Millisecond) // for the load's connections to close
		last = [3]float64{p.memoryMB("VmRSS"), goroutines(metrics), float64(len(must(os.ReadDir(p.proc("fd")))))}
		fmt.Printf("  %9d calls %7.1f MB %5.0f goroutines %5.0f descriptors\n", calls, last[0], last[1], last[2])
		if fifth == 0 {
			first = last
		}
	}
	for i, name := range []string{"memory", "goroutines", "descriptors"} {
		b.judge(name+" at the end, of the first fifth", last[i]/first[i], 1.25)
	}
}

func goroutines(metricsAddress string) float64 {
	response, err := http.Get("http://" + metricsAddress + "/metrics")
	check(err)
	defer func() { _ = response.Body.Close() }()
	_, rest, _ := strings.Cut(string(must(io.ReadAll(response.Body))), "\ngo_goroutines ")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64))
}
