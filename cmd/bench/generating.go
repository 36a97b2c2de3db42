package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// timeFresh is the median time of a command that writes to a folder which is not there yet.
func (b *bench) timeFresh(rounds int, args []string) (usage, error) {
	var runs []usage
	for range rounds {
		check(os.RemoveAll(b.path("fresh")))
		u, err := attempt(b.work, args...)
		if err != nil {
			return u, err
		}
		runs = append(runs, u)
	}
	slices.SortFunc(runs, func(a, b usage) int { return int(a.wall - b.wall) })
	return runs[len(runs)/2], nil
}

func (b *bench) generateArgs(id, spec string) []string {
	return []string{b.path("nw"), "gen-mcp", "--connector-id", id, "--path", spec, "--out", b.path("fresh"), "--base-url", b.api.URL}
}

func (b *bench) generate() {
	heading("Generating: nw, then %s", generatorName)
	var github, worst float64
	for _, s := range b.vendorSpecs() {
		spec := b.unpack(s)
		ours := must(b.timeFresh(min(b.rounds, 3), b.generateArgs("api", spec)))
		fmt.Printf("  %-28s %7.0f ms %6.0f MB", s.file, ms(ours.wall), ours.peakMB)
		theirs, err := b.timeFresh(min(b.rounds, 3), append([]string{"timeout", "20"}, b.peerGenerate(spec, b.path("fresh"))...))
		if err != nil {
			fmt.Println("   the peer fails, or takes over 20 s")
			continue
		}
		share := ratio(ours.wall, theirs.wall)
		fmt.Printf(" %9.0f ms %6.0f MB %7.2f\n", ms(theirs.wall), theirs.peakMB, share)
		if worst = max(worst, share); s.id() == "github" {
			github = share
		}
	}
	b.judge("generating GitHub, of the peer", github, 0.5)
	b.judge("the worst spec, of the peer", worst, 1)
}

func (b *bench) runnable() {
	heading("GitHub's spec to a runnable server, warm caches")
	b.build("items", b.path("items.json"))
	b.peerGenerated("items", b.path("items.json"))
	var ours []time.Duration
	for range 3 {
		// A new id each time, so that only the dependencies come from Go's cache.
		id := fmt.Sprintf("gh%d", time.Now().UnixMilli()%1e8)
		ours = append(ours, must(b.timeFresh(1, append(b.generateArgs(id, b.github()), "--build"))).wall)
	}
	theirs := b.peerBuild(b.github(), b.path("peer-runnable"))
	fmt.Printf("  %-44s %7.2f s\n  %-44s %7.2f s\n", "nw", median(ours).Seconds(), generatorName+", npm install, tsc", theirs.Seconds())
	b.judge("spec to server, of the peer", ratio(median(ours), theirs), 0.1)
}

func (b *bench) corpus() {
	heading("gen-all over every vendor spec")
	var config strings.Builder
	var peaks []float64
	config.WriteString("connectors:\n")
	for i, s := range b.vendorSpecs() {
		spec := b.unpack(s)
		fmt.Fprintf(&config, "  c%d_%.12s: {spec: %q, base_url: %q}\n", i, s.id(), spec, b.api.URL)
		peaks = append(peaks, must(b.timeFresh(1, b.generateArgs("api", spec))).peakMB)
	}
	check(os.WriteFile(b.path("connectors.yaml"), []byte(config.String()), 0o600))
	slices.Sort(peaks)
	var sum float64
	for _, peak := range peaks {
		sum += peak
	}
	largestTwo := peaks[len(peaks)-1] + peaks[len(peaks)-2]
	fmt.Printf("  one at a time, the largest two peak at %.0f MB together, and all at %.0f MB\n", largestTwo, sum)
	for _, flags := range [][]string{nil, {"--check"}} {
		name := strings.TrimSpace("gen-all " + strings.Join(flags, " "))
		u := execute(b.work, append([]string{b.path("nw"), "gen-all", "--config", b.path("connectors.yaml"), "--out", b.path("all")}, flags...)...)
		fmt.Printf("  %-44s %7.2f s %5.2f cores %6.0f MB\n", name, u.wall.Seconds(), ratio(u.cpu, u.wall), u.peakMB)
		b.judge(name+", wall time of CPU time", ratio(u.wall, u.cpu), 0.65)
		b.judge(name+", memory of the largest two", u.peakMB/largestTwo, 1.25)
	}
}
