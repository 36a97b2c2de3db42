package search

import (
	"slices"
	"strings"
)

const (
	// A longer word is data, and has no relatives, parts or misspellings.
	maxWordBytes = 32
	minPartBytes = 3
	// Most shorter words are one slip away from another word.
	minTypoBytes = 5
)

// termID is a term's position in a vocabulary.
type termID int32

// vocabulary is the terms of an index.
type vocabulary struct {
	terms []string
	ids   map[string]termID
	// sorted has the terms in order, which puts relatives side by side.
	sorted []string
}

func (v *vocabulary) add(term string) termID {
	id, known := v.ids[term]
	if !known {
		id = termID(len(v.terms))
		v.ids[term], v.terms = id, append(v.terms, term)
	}
	return id
}

// phrase returns nil unless every term is known.
func (v *vocabulary) phrase(terms ...string) phrase {
	var p phrase
	for _, term := range terms {
		id, known := v.ids[term]
		if !known {
			return nil
		}
		p = append(p, id)
	}
	return p
}

// from returns the sorted terms that start with prefix.
func (v *vocabulary) from(prefix string) []string {
	start, _ := slices.BinarySearch(v.sorted, prefix)
	end := start
	for end < len(v.sorted) && strings.HasPrefix(v.sorted[end], prefix) {
		end++
	}
	return v.sorted[start:end]
}

// relatives are the other terms with the same stem. Stemming a few neighbours
// for each query costs less than stemming every term before the first.
func (v *vocabulary) relatives(term string) []termID {
	stem := stemOf(term)
	if len(stem) < 3 || !isASCII(stem) {
		return nil
	}
	prefix := stem
	if hasSuffix(stem, "e", "i") { // letters that the stemmer may have put there
		prefix = stem[:len(stem)-1]
	}
	var ids []termID
	for _, other := range v.from(prefix) {
		if other != term && strings.HasPrefix(other, prefix) && stemOf(other) == stem {
			ids = append(ids, v.ids[other])
		}
	}
	return ids
}

// parts splits a compound, such as pullrequest, into two known terms.
func (v *vocabulary) parts(term string) phrase {
	if len(term) > maxWordBytes {
		return nil
	}
	for i := len(term) - minPartBytes; i >= minPartBytes; i-- {
		if p := v.phrase(singular(term[:i]), term[i:]); p != nil {
			return p
		}
	}
	return nil
}

// corrections are the terms one slip away. People seldom get the first letter wrong.
func (v *vocabulary) corrections(term string) []termID {
	if len(term) < minTypoBytes || len(term) > maxWordBytes {
		return nil
	}
	var ids []termID
	for _, other := range v.from(term[:1]) {
		if oneSlipApart(term, other) {
			ids = append(ids, v.ids[other])
		}
	}
	return ids
}

// oneSlipApart allows a letter that is missing, extra, wrong or swapped with the next.
func oneSlipApart(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	for b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) != len(b) {
		return a[1:] == b
	}
	return a != "" && (a[1:] == b[1:] || (a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]))
}
