// Package search ranks tools against a request in words. It works offline.
package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

// BM25's saturation and length normalization.
const (
	k1 = 1.5
	b  = 0.5
)

// Document is a tool and the connector that it belongs to.
type Document struct {
	Connector *connector.Connector
	Tool      *connector.Tool
}

// Index is immutable, and safe for concurrent use.
type Index struct {
	count    int
	names    map[string]int
	postings map[string][]posting
}

type posting struct {
	document int
	score    float64
}

// NewIndex indexes documents. Matches refer to them by position.
func NewIndex(documents []Document) *Index {
	ix := &Index{count: len(documents), names: map[string]int{}, postings: map[string][]posting{}}
	stems := stemmer{}
	lengths := make([]float64, len(documents))
	total := 0.0
	for i, d := range documents {
		ix.names[d.Tool.Name] = i
		counts := map[string]float64{}
		text := strings.Join(append([]string{d.Tool.Name, d.Tool.OperationID, d.Tool.Description}, d.Tool.Keywords...), " ")
		for word := range words.All(text) {
			if term := stems.term(word); term != "" {
				counts[term]++
				lengths[i]++
				total++
			}
		}
		for term, count := range counts {
			ix.postings[term] = append(ix.postings[term], posting{i, count})
		}
	}
	for _, list := range ix.postings {
		rarity := math.Log(1 + (float64(ix.count-len(list))+0.5)/(float64(len(list))+0.5))
		for i, p := range list {
			list[i].score = rarity * p.score / (p.score + k1*(1-b+b*lengths[p.document]*float64(ix.count)/total))
		}
	}
	return ix
}

// Match is a document that a query found.
type Match struct {
	Document int
	// Exact says that the query is the tool's name, and Complete that each of
	// the query's words is in the document.
	Exact, Complete bool

	score float64
}

// Query is a request for the best Limit documents among those that are Visible.
type Query struct {
	Text    string
	Limit   int
	Visible func(document int) bool
	// CompleteFirst ranks complete matches before all others.
	CompleteFirst bool
}

// Result has the best matches, and counts of all.
type Result struct {
	Matches         []Match
	Total, Complete int
}

// Search ranks documents.
func (ix *Index) Search(q Query) Result {
	scores, hits, terms := make([]float64, ix.count), make([]int, ix.count), 0
	for word := range words.All(words.Clip(q.Text, 2000)) {
		if term := stem(word); term != "" {
			terms++
			for _, p := range ix.postings[term] {
				scores[p.document] += p.score
				hits[p.document]++
			}
		}
	}
	exact, named := ix.names[strings.TrimSpace(q.Text)]
	var r Result
	for i, score := range scores {
		if score > 0 && q.Visible(i) {
			m := Match{Document: i, Exact: named && i == exact, Complete: hits[i] == terms, score: score}
			if m.Complete {
				r.Complete++
			}
			if m.Exact || (m.Complete && q.CompleteFirst) {
				m.score += 1e6
			}
			r.Matches = append(r.Matches, m)
		}
	}
	slices.SortStableFunc(r.Matches, func(a, b Match) int { return cmp.Compare(b.score, a.score) })
	r.Total, r.Matches = len(r.Matches), r.Matches[:min(len(r.Matches), q.Limit)]
	return r
}
