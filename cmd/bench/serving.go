package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"time"
)

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

func (b *bench) calls() {
	spec := b.path("items.json")
	for _, c := range []struct {
		size   int
		target float64
	}{{1000, 0.4}, {100_000, 0.125}} {
		loadOf := func(who contender) load {
			l := callLoad(who.tool, fmt.Sprintf(`{"size":"%d","note":"hello"}`, c.size), 32)
			l.want = lastItem
			return l
		}
		heading("tools/call over HTTP, 32 connections, %d KB answer", c.size/1000)
		// nw delays its collector. This lets plain do the same, in about as much memory.
		roomy := b.baseline("plain", true)
		roomy.name, roomy.env = "plain, GOGC=400", []string{"GOGC=400"}
		got := b.compare([]contender{b.nw("nw", "items", spec, true), b.baseline("plain", true), roomy, b.baseline("floor", true), b.fastMCP(spec, "list", true)}, loadOf)
		b.judge(fmt.Sprintf("CPU of a %d KB call, of plain", c.size/1000), ratio(got["nw"].cpu, got["plain"].cpu), c.target)
		fmt.Printf("     floor is %.3f of plain\n", ratio(got["floor"].cpu, got["plain"].cpu))

		heading("tools/call on stdio, 32 in flight, %d KB answer", c.size/1000)
		b.compare([]contender{
			b.nw("nw", "items", spec, false), b.baseline("plain", false), b.ivotoby(spec, "all"), b.peerGenerated("items", spec), b.fastMCP(spec, "list", false),
		}, loadOf)
	}
}

func (b *bench) list() {
	heading("tools/list of GitHub over HTTP, repeated")
	listing := execute(b.work, b.path("nw"), "tools", "--json", "--connector-id", "github", "--path", b.github())
	var compact bytes.Buffer
	check(json.Compact(&compact, []byte(listing.output[strings.IndexByte(listing.output, '['):])))
	check(os.WriteFile(b.path("tools.json"), compact.Bytes(), 0o600))
	got := b.compare([]contender{
		b.nw("nw", "github", b.github(), true, "NW_MCP_TOOL_MODE=list"), b.baseline("plain", true, "-tools", b.path("tools.json")),
	}, func(contender) load {
		return load{method: "tools/list", params: "{}", want: "github_users_unfollow", leastBytes: compact.Len() * 9 / 10, width: 2}
	})
	b.judge("CPU of a list, of plain", ratio(got["nw"].cpu, got["plain"].cpu), 0.1)
}

// startUp times a spawn up to the last byte of the first tool list, and then reads the memory.
func (b *bench) startUp(c contender, rounds int) (took time.Duration, idleMB float64) {
	var times []time.Duration
	var sizes []float64
	var tools int
	for range rounds {
		start := time.Now()
		p := b.spawn(c)
		func() {
			defer p.stop()
			p.initialize()
			p.send(request(1, "tools/list", "{}"))
			reply := p.receive()
			times = append(times, time.Since(start))
			var listing struct{ Result struct{ Tools []struct{} } }
			if check(json.Unmarshal(reply, &listing)); len(listing.Result.Tools) == 0 {
				check(fmt.Errorf("%s lists no tools: %.200s", c.name, reply))
			}
			time.Sleep(300 * time.Millisecond)
			tools, sizes = len(listing.Result.Tools), append(sizes, p.memoryMB("VmRSS"))
		}()
	}
	fmt.Printf("  %-44s %10.1f ms %7.1f MB idle %6d tools\n", c.name, ms(median(times)), median(sizes), tools)
	return median(times), median(sizes)
}

func (b *bench) start() {
	heading("Spawn to first tools/list on stdio, GitHub")
	spec := b.github()
	var slowest, fastestPeer time.Duration = 0, math.MaxInt64
	largest, smallestPeer := 0.0, math.Inf(1)
	for _, mode := range []string{"list", "search"} {
		took, size := b.startUp(b.nw("nw, "+mode, "github", spec, false, "NW_MCP_TOOL_MODE="+mode), 3*b.rounds)
		slowest, largest = max(slowest, took), max(largest, size)
	}
	for _, peer := range []contender{
		b.peerGenerated("github", spec), b.ivotoby(spec, "all"), b.ivotoby(spec, "dynamic"), b.fastMCP(spec, "list", false), b.fastMCP(spec, "search", false),
	} {
		took, size := b.startUp(peer, b.rounds)
		fastestPeer, smallestPeer = min(fastestPeer, took), min(smallestPeer, size)
	}
	b.judge("start, of the fastest peer", ratio(slowest, fastestPeer), 1.0/15)
	b.judge("idle memory, of the smallest peer", largest/smallestPeer, 0.2)
}
