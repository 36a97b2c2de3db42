package server

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/search"
	"github.com/nw/nw/runtime/words"
)

// The tools of search mode.
const (
	SearchTool = "nw_search_tools"
	CallTool   = "nw_call_tool"
)

const (
	defaultMatches = 5
	maxMatches     = 20
	furtherMatches = 15
	// overviewBytes keeps the whole listing under 2 KB.
	overviewBytes = 700
)

func (s *Server) searchTools() []*metaTool {
	return []*metaTool{{
		Tool: connector.Tool{
			Name: SearchTool,
			Kind: connector.Read,
			Description: "Find the tool for a task, then run it with " + CallTool + ". Returns the best matches with their input " +
				"schemas, and more names. Search for an exact tool name to get its full schema.",
			InputSchema: `{"type":"object","properties":{` +
				`"query":{"type":"string","description":"The task in a few English words, such as \"list open issues\", or a tool name."},` +
				`"limit":{"type":"integer","minimum":1,"description":"Matches with schemas: 5 by default, at most 20."}},"required":["query"]}`,
		},
		describe: func(caller *auth.Caller) string { return " Available here: " + s.overview(caller, true) + "." },
		answer:   s.answerSearch,
	}, {
		Tool: connector.Tool{
			Name:        CallTool,
			Kind:        connector.Destructive,
			Description: "Run a tool that " + SearchTool + " found. " + reservedHelp,
			InputSchema: `{"type":"object","properties":{"name":{"type":"string","description":"The tool's name."},` +
				argumentsProperty + `},"required":["name"]}`,
		},
		target:  "name",
		resolve: func(name string) string { return name },
	}}
}

const (
	reservedHelp      = "Among the arguments, nw_fields (dot paths) returns only those fields, and nw_pages merges several pages."
	argumentsProperty = `"arguments":{"type":"object","description":"As its input schema describes.","additionalProperties":true}`
)

func (s *Server) buildIndex() *search.Index {
	entries := s.pipeline.Entries()
	documents := make([]search.Document, len(entries))
	for i := range entries {
		documents[i] = search.Document{Connector: entries[i].Connector, Tool: entries[i].Tool}
	}
	return search.NewIndex(documents)
}

// Search ranks the tools that a caller may see, as search mode does.
func (s *Server) Search(caller *auth.Caller, text string, limit int) []*call.Entry {
	var entries []*call.Entry
	for _, m := range s.rank(caller, search.Query{Text: text, Limit: limit}, nil).Matches {
		entries = append(entries, &s.pipeline.Entries()[m.Document])
	}
	return entries
}

// rank searches within one connector, or all if only is nil.
func (s *Server) rank(caller *auth.Caller, query search.Query, only *connector.Connector) search.Result {
	entries := s.pipeline.Entries()
	query.Visible = func(i int) bool {
		return (only == nil || entries[i].Connector == only) && s.pipeline.Access(caller, &entries[i]) == call.Allowed
	}
	return s.index().Search(query)
}

func (s *Server) answerSearch(caller *auth.Caller, arguments value.Value) ([]byte, error) {
	limit := limitOf(arguments, defaultMatches, maxMatches)
	matches := s.rank(caller, search.Query{Text: arguments.Get("query").Text, Limit: limit + furtherMatches}, nil).Matches
	var best []*connector.Tool
	var more []value.Value
	for i, m := range matches {
		if tool := s.pipeline.Entries()[m.Document].Tool; i < limit {
			best = append(best, tool)
		} else {
			more = append(more, object(member("name", tool.Name), member("description", words.Clip(tool.Summary(), 70))))
		}
	}
	if len(best) == 0 {
		hint := "Nothing matched. Describe the task in a few English words, such as a verb and a noun. Available here: " + s.overview(caller, true) + "."
		return object(array("tools", nil), array("more", nil), member("hint", hint)).Append(nil), nil
	}
	ceiling := int(s.settings.Call.MaxResultBytes)
	for len(more) > 0 && len(array("", more).Append(nil)) > ceiling/4 {
		more = more[:len(more)-1]
	}
	budget := answerBudget(best, matches[0].Exact, ceiling-len(array("", more).Append(nil)))
	var tools []value.Value
	for i, card := range fitCards(best, budget) {
		tools = append(tools, object(append([]value.Value{member("name", best[i].Name)}, card.members()...)...))
	}
	return object(array("tools", tools), array("more", more)).Append(nil), nil
}

// overview counts what a caller can see: "GitHub (1234)", with its largest
// topics if there is room.
func (s *Server) overview(caller *auth.Caller, withTopics bool) string {
	counts, topics := map[*connector.Connector]int{}, map[string]int{}
	for entry := range s.pipeline.Visible(caller) {
		counts[entry.Connector]++
		if len(entry.Tags) > 0 {
			topic, _, _ := strings.Cut(entry.Tags[0], ".")
			topics[topic]++
		}
	}
	var parts []string
	for _, c := range s.pipeline.Connectors() {
		if counts[c] > 0 {
			parts = append(parts, fmt.Sprintf("%s (%d)", integrationName(c), counts[c]))
		}
	}
	text := cmp.Or(strings.Join(parts, ", "), "nothing")
	if withTopics && len(topics) > 1 {
		names := slices.SortedFunc(maps.Keys(topics), func(a, b string) int { return cmp.Or(topics[b]-topics[a], strings.Compare(a, b)) })
		text += "; topics: " + strings.Join(names, ", ")
	}
	return words.Clip(text, overviewBytes)
}

func integrationName(c *connector.Connector) string { return words.Clip(cmp.Or(c.Title, c.ID), 48) }
