package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/connector"
)

func sampleIndex() *Index {
	zoo, talk := &connector.Connector{ID: "zoo", Title: "City Zoo"}, &connector.Connector{ID: "talk", Title: "WalkieTalkie"}
	var documents []Document
	add := func(c *connector.Connector, name, request, description string) *connector.Tool {
		method, path, _ := strings.Cut(request, " ")
		tool := &connector.Tool{Name: c.ID + "_" + name, Method: method, Path: path, Description: description, Kind: connector.Write}
		if method == "GET" {
			tool.Kind = connector.Read
		}
		documents = append(documents, Document{c, tool})
		return tool
	}
	add(zoo, "create_keeper_note", "POST /keepers/{id}/notes", "Create a note on a keeper")
	add(zoo, "create_keeper", "POST /keepers", "Create a keeper")
	add(zoo, "get_keepers_id", "GET /keepers/{id}", "GET /keepers/{id}")
	add(zoo, "get_keepers", "GET /keepers", "GET /keepers")
	add(zoo, "delete_keeper", "DELETE /keepers/{id}", "Delete a keeper")
	add(zoo, "patch_keeper", "PATCH /keepers/{id}", "Update a keeper").OperationID = "staff/amendWarden"
	add(zoo, "disable_alarm", "POST /alarm/disable", "Disable the alarm")
	add(zoo, "enable_alarm", "POST /alarm/enable", "Enable the alarm")
	add(zoo, "list_webhooks", "GET /webhooks", "List webhooks")
	add(zoo, "list_feeding_times", "GET /feeding_times", "List feeding times")
	add(zoo, "ring_bell", "POST /bell", "Ring the bell").Keywords = []string{"closing time", "evacuate"}
	add(zoo, "gate_action", "POST /gate", "Operate the gate").InputSchema = `{"properties":{"how":{"enum":["unbolt"],"description":"For a stampede."}}}`
	add(zoo, "post_tickets", "POST /tickets", "入場券を購入する")
	add(zoo, "get_cafe", "GET /cafe", "Menú del café")
	add(zoo, "send_message", "POST /messages", "Send a message")
	add(talk, "send_message", "POST /v1/messages", "Send a message")
	add(talk, "create_pin", "POST /v1/pins", "Create a pin")
	add(talk, "delete_pin", "DELETE /v1/pins/{id}", "Delete a pin")
	return NewIndex(documents)
}

// best returns the first match and its tool's name, which is empty if there is none.
func best(ix *Index, q Query) (Match, string) {
	q.Limit = 1
	for _, m := range ix.Search(q).Matches {
		return m, ix.documents[m.Document].Tool.Name
	}
	return Match{}, ""
}

func TestRanking(t *testing.T) {
	ix := sampleIndex()
	for _, test := range []struct {
		why, query, want string
		complete         bool
	}{
		{"the whole name is said", "create a keeper", "zoo_create_keeper", true},
		{"a longer name", "create keeper note", "zoo_create_keeper_note", true},
		{"a plural lists", "show keepers", "zoo_get_keepers", false},
		{"a singular gets one", "show a keeper", "zoo_get_keepers_id", false},
		{"the method implies a verb", "list keepers", "zoo_get_keepers", true},
		{"a question reads", "who are the keepers?", "zoo_get_keepers", true},
		{"synonym", "erase a keeper", "zoo_delete_keeper", false},
		{"phrase", "get rid of a keeper", "zoo_delete_keeper", false},
		{"split phrase", "turn the alarm off", "zoo_disable_alarm", false},
		{"an everyday word that the API has", "dial", "zoo_ring_bell", false},
		{"its opposite", "turn on the alarm", "zoo_enable_alarm", false},
		{"a verb that an API does by deleting", "cancel a keeper", "zoo_delete_keeper", false},
		{"words that lead up to the verb", "help me get rid of a keeper", "zoo_delete_keeper", false},
		{"un- undoes", "unpin", "talk_delete_pin", false},
		{"inflection", "deleting keepers", "zoo_delete_keeper", true},
		{"operation id", "warden", "zoo_patch_keeper", true},
		{"joined words", "web hooks", "zoo_list_webhooks", true},
		{"split compound", "feedingtimes", "zoo_list_feeding_times", true},
		{"camel case", "listFeedingTimes", "zoo_list_feeding_times", true},
		{"swapped letters", "delete kepeer", "zoo_delete_keeper", false},
		{"missing letter", "webhoks", "zoo_list_webhooks", false},
		{"quoted text is a value", `create a keeper "delete the alarm note"`, "zoo_create_keeper", false},
		{"unless it is all there is", `"delete a keeper"`, "zoo_delete_keeper", true},
		{"an apostrophe is no quote", "create a keeper's note, it's due", "zoo_create_keeper_note", false},
		{"keyword", "closing time", "zoo_ring_bell", true},
		{"enum value", "unbolt", "zoo_gate_action", true},
		{"argument description", "stampede", "zoo_gate_action", true},
		{"connector id", "send a message on talk", "talk_send_message", true},
		{"connector title", "walkietalkie message", "talk_send_message", true},
		{"the other connector", "send a message at the zoo", "zoo_send_message", true},
		{"no spaces", "入場券", "zoo_post_tickets", true},
		{"no spaces, in part", "券を買いたい", "zoo_post_tickets", false},
		{"accents", "MENU cafè", "zoo_get_cafe", true},
		{"unread words", "delete a keeper" + strings.Repeat(" keeper", 1<<16), "zoo_delete_keeper", false},
		{"empty", "", "", false},
		{"stop words", "of the", "", false},
		{"unknown", "жираф", "", false},
	} {
		if m, name := best(ix, Query{Text: test.query}); name != test.want || m.Complete != test.complete || m.Exact {
			t.Errorf("%s: %.50q found %q %+v, want %q, complete %v", test.why, test.query, name, m, test.want, test.complete)
		}
	}
}

func TestExactNamesRankFirst(t *testing.T) {
	ix := sampleIndex()
	for _, query := range []string{"zoo_patch_keeper", "patch_keeper", "zoo.patch_keeper", "staff/amendWarden", "patch /keepers/{id}", " `ZOO_PATCH_KEEPER`\n"} {
		if m, name := best(ix, Query{Text: query}); name != "zoo_patch_keeper" || !m.Exact || !m.Complete {
			t.Errorf("%q found %q %+v", query, name, m)
		}
	}
	if r := ix.Search(Query{Text: "send_message"}); r.Exact != 2 || len(r.Matches) != 0 {
		t.Errorf("a shared name with no limit gave %+v", r)
	}
}

func TestVisibleHidesFromMatchesAndCounts(t *testing.T) {
	ix := sampleIndex()
	all := ix.Search(Query{Text: "zoo_delete_keeper", Limit: 99})
	rest := ix.Search(Query{Text: "zoo_delete_keeper", Limit: 99, Visible: func(i int) bool { return i != all.Matches[0].Document }})
	if !slices.Equal(rest.Matches, all.Matches[1:]) || rest.Total != all.Total-1 || rest.Complete != all.Complete-1 || rest.Exact != 0 {
		t.Errorf("got %+v of %+v", rest, all)
	}
}

func TestEmptyIndex(t *testing.T) {
	if r := NewIndex(nil).Search(Query{Text: "create a keeper", Limit: 5}); r.Total != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestThesaurusIsWellFormed(t *testing.T) {
	for line := range strings.Lines(thesaurusText) {
		words, implied, _ := strings.Cut(line, "=")
		entries := strings.Fields(words)
		if len(entries) == 0 || entries[0] == "#" || line == "[verbs]\n" || line == "[others]\n" {
			continue
		}
		for verb := range strings.FieldsSeq(implied) {
			if verbAction(verb)&changes == 0 {
				t.Errorf("%q is no basic verb of change: %s", verb, line)
			}
		}
		if len(entries) < 2 || entries[0] == "<" || entries[len(entries)-1] == "<" || strings.Count(line, "<") > 1 {
			t.Errorf("not a group: %s", line)
		}
		for _, entry := range entries {
			list, _ := parse(entry)
			var terms []string
			for _, w := range list {
				terms = append(terms, w.term)
			}
			if entry != "<" && (strings.Join(terms, "-") != keyOf(entry) || len(terms) > maxParticleGap+1) {
				t.Errorf("no query can reach %q", entry)
			}
		}
	}
}

func FuzzSearch(f *testing.F) {
	for _, seed := range []string{"", "create a keeper", `add "a 'b" <c> “d`, "turn it off", "how", "un", "入場券a券", "\xff\u0301 \u2003é", "GET /keepers", "aaed iing"} {
		f.Add(seed, uint8(3))
	}
	ix := sampleIndex()
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		if list, _ := parse(text); len(list) > maxQueryWords {
			t.Fatalf("%d words", len(list))
		}
		all := ix.Search(Query{Text: text, Limit: len(ix.documents), CompleteFirst: true})
		for i, m := range all.Matches {
			if m.Complete != (i < all.Complete) || m.Exact != (i < all.Exact) || !(m.score > 0 || m.Exact) {
				t.Fatalf("match %d of %+v", i, all)
			}
		}
		some := ix.Search(Query{Text: text, Limit: int(limit), CompleteFirst: true})
		if len(all.Matches) != all.Total || !slices.Equal(some.Matches, all.Matches[:min(int(limit), all.Total)]) {
			t.Fatalf("the best %d are %+v, of %+v", limit, some, all)
		}
	})
}
