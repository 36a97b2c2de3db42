// Package search ranks tools against a request in words. It works offline.
//
// A query is parsed into words (query.go), each word gets its readings in the
// index's vocabulary (plan.go), and each tool is scored by BM25F over the best
// readings, then by how well it fits the request as a whole (score.go).
package search

import (
	"cmp"
	"slices"

	"github.com/nw/nw/runtime/connector"
)

// Document is a tool and the connector that it belongs to.
type Document struct {
	Connector *connector.Connector
	Tool      *connector.Tool
}

// Index is safe for concurrent use.
type Index struct {
	documents []Document
	traits    []traits
	sources   []source
	names     names

	vocabulary vocabulary
	thesaurus  thesaurus
	// postings, in the order of documents, and rarity go by termID.
	postings [][]posting
	rarity   []float32
}

// Match is a document that a query found.
type Match struct {
	Document int
	// Exact says that the query is the tool's name, and Complete that each of
	// the query's words is in the document. An exact match is complete.
	Exact, Complete bool

	// tier counts before score.
	tier  int
	score float32
}

// Query is a request for the best Limit documents among those that are Visible.
type Query struct {
	Text  string
	Limit int
	// Visible may be nil, to search all documents.
	Visible func(document int) bool
	// CompleteFirst ranks complete matches before all others.
	CompleteFirst bool
}

// Result has the best matches, and counts of all.
type Result struct {
	Matches                []Match
	Total, Complete, Exact int
}

// Search ranks documents.
func (ix *Index) Search(q Query) Result {
	list, whole := parse(q.Text)
	s := ix.score(ix.plan(list))
	named := ix.named(q.Text)
	var r Result
	best := leaders{limit: max(0, min(q.Limit, len(s.tallies)))}
	for i := range s.tallies {
		t, sureness := &s.tallies[i], 0
		if len(named) > 0 {
			sureness = named[i]
		}
		if (t.score.sum == 0 && sureness == 0) || (q.Visible != nil && !q.Visible(i)) {
			continue
		}
		m := Match{Document: i, Exact: sureness > 0, score: s.final(t, ix.traits[i])}
		m.Complete = m.Exact || (whole && s.required != 0 && t.has&s.required == s.required)
		r.Total++
		if m.Complete {
			r.Complete++
		}
		if m.Exact {
			r.Exact++
			m.tier = 1 + sureness
		} else if m.Complete && q.CompleteFirst {
			m.tier = 1
		}
		best.offer(m)
	}
	r.Matches = best.sorted()
	return r
}

// leaders keeps the best matches without sorting all of them.
type leaders struct {
	limit   int
	matches []Match
	// culled says that the first limit matches are in order.
	culled bool
}

func byRank(a, b Match) int {
	return cmp.Or(b.tier-a.tier, cmp.Compare(b.score, a.score), a.Document-b.Document)
}

func (l *leaders) offer(m Match) {
	if l.limit == 0 || (l.culled && byRank(m, l.matches[l.limit-1]) > 0) {
		return
	}
	if l.matches = append(l.matches, m); len(l.matches) == 2*l.limit {
		l.matches, l.culled = l.sorted(), true
	}
}

func (l *leaders) sorted() []Match {
	slices.SortFunc(l.matches, byRank)
	return l.matches[:min(len(l.matches), l.limit)]
}
