package gen_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
)

// searchData has real specs and labelled queries, which are too large to keep in the repository.
const searchData = "../../shared"

type labelledQuery struct {
	Query, Style, Spec string
	Relevant           []string
}

func searchMust(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func readQueries(tb testing.TB, pattern string) (queries []labelledQuery) {
	tb.Helper()
	files, _ := filepath.Glob(filepath.Join(searchData, "search", pattern+".jsonl"))
	if len(files) == 0 {
		tb.Skip("there are no labelled queries in " + searchData)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		searchMust(tb, err)
		for line := range strings.Lines(string(text)) {
			var query labelledQuery
			searchMust(tb, json.Unmarshal([]byte(line), &query))
			if query.Style == "" {
				query.Style, _, _ = strings.Cut(filepath.Base(file), "-")
			}
			queries = append(queries, query)
		}
	}
	return queries
}

func compileForSearch(tb testing.TB, spec string) server.Definition {
	tb.Helper()
	path := filepath.Join(searchData, spec)
	if name, packed := strings.CutSuffix(filepath.Base(spec), ".gz"); packed {
		file, err := os.Open(path)
		searchMust(tb, err)
		defer func() { _ = file.Close() }()
		reader, err := gzip.NewReader(file)
		searchMust(tb, err)
		text, err := io.ReadAll(reader)
		searchMust(tb, err)
		path = filepath.Join(tb.TempDir(), name)
		searchMust(tb, os.WriteFile(path, text, 0o600))
	}
	compilation, err := gen.Compile(tb.Context(), gen.Options{ConnectorID: "api", Path: path, Mode: connector.SearchMode, Env: wireEnv(nil)})
	searchMust(tb, err)
	return compilation.Definition
}

func newSearchServer(tb testing.TB, definition server.Definition) *server.Server {
	tb.Helper()
	settings, err := server.LoadSettings(wireEnv(nil), nil)
	searchMust(tb, err)
	s, err := server.New(definition, settings, io.Discard)
	searchMust(tb, err)
	return s
}

// searchAnswerSize makes a whole call to the search tool.
func searchAnswerSize(tb testing.TB, s *server.Server, query string) int {
	arguments, err := json.Marshal(map[string]string{"query": query})
	searchMust(tb, err)
	result := s.Call(tb.Context(), call.Request{Caller: auth.Local(), Tool: server.SearchTool, Arguments: arguments})
	if result.Err != nil {
		tb.Fatal(result.Err)
	}
	return len(result.JSON)
}

func TestSearchQuality(t *testing.T) {
	servers, ranks, sizes := map[string]*server.Server{}, map[string][]int{}, map[string][]int{}
	for _, q := range readQueries(t, "*") {
		if servers[q.Spec] == nil {
			servers[q.Spec] = newSearchServer(t, compileForSearch(t, q.Spec))
		}
		rank := slices.IndexFunc(servers[q.Spec].Search(auth.Local(), q.Query, 5), func(e *call.Entry) bool {
			return slices.Contains(q.Relevant, e.Method+" "+e.Path)
		})
		ranks[q.Style] = append(ranks[q.Style], rank)
		sizes[q.Spec] = append(sizes[q.Spec], searchAnswerSize(t, servers[q.Spec], q.Query))
	}
	for style, least := range map[string][2]float64{"api": {.93, .98}, "paraphrase": {.40, .70}, "restbench": {0, .90}, "wapii": {0, .98}} {
		var first, found float64
		for _, rank := range ranks[style] {
			if rank == 0 {
				first++
			}
			if rank >= 0 {
				found++
			}
		}
		count := float64(max(1, len(ranks[style])))
		t.Logf("%s: hit@1 %.3f, hit@5 %.3f", style, first/count, found/count)
		if first/count < least[0] || found/count < least[1] {
			t.Errorf("%s is below %v", style, least)
		}
	}
	for spec, list := range sizes {
		if slices.Sort(list); list[len(list)/2] >= 8000 {
			t.Errorf("%s: the median answer has %d bytes", spec, list[len(list)/2])
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	// The queries of all styles for APIs of several kinds.
	queries := readQueries(b, "model-*")
	for _, api := range []string{"github", "msgraph"} {
		b.Run(api, func(b *testing.B) {
			definition := compileForSearch(b, "specs/"+api+".json.gz")
			b.Run("first", func(b *testing.B) {
				for b.Loop() {
					searchAnswerSize(b, newSearchServer(b, definition), queries[0].Query)
				}
			})
			b.Run("later", func(b *testing.B) {
				s := newSearchServer(b, definition)
				before := liveHeap()
				searchAnswerSize(b, s, queries[0].Query)
				index := liveHeap() - before
				for i := 0; b.Loop(); i++ {
					searchAnswerSize(b, s, queries[i%len(queries)].Query)
				}
				b.ReportMetric(index/1e6, "index-MB")
			})
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
