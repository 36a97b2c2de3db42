package search

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed thesaurus.txt
var thesaurusText string

// thesaurus leads from a word, or a phrase joined by hyphens, to its groups.
type thesaurus map[string][]*group

// group is the words that APIs use for one thing, as far as one index has them.
type group struct {
	synonyms []synonym
	// action is set where a basic verb is among them.
	action action
	// isVerb says that it is in a section of verbs.
	isVerb bool
}

type synonym struct {
	phrase phrase
	trust  float32
}

// phrase is one or more terms that a tool must all have.
type phrase []termID

func newThesaurus(ix *Index) thesaurus {
	v := &ix.vocabulary
	t := make(thesaurus, len(thesaurusText)/10)
	inVerbs := false
	for line := range strings.Lines(thesaurusText) {
		if strings.HasPrefix(line, "[") {
			inVerbs = strings.HasPrefix(line, "[verbs]")
			continue
		}
		if strings.HasPrefix(line, "#") {
			continue
		}
		g, everyday := &group{isVerb: inVerbs}, false
		for entry := range strings.FieldsSeq(line) {
			if entry == "<" {
				everyday = true
				continue
			}
			key := keyOf(entry)
			if !everyday {
				g.add(v, key)
			} else if p := v.phrase(key); p != nil && ix.isInName(p[0]) {
				g.synonyms = append(g.synonyms, synonym{p, colloquial})
			}
			if !slices.Contains(t[key], g) {
				t[key] = append(t[key], g)
			}
		}
	}
	return t
}

func keyOf(entry string) string {
	if first, rest, ok := strings.Cut(entry, "-"); ok {
		return singular(first) + "-" + keyOf(rest)
	}
	return singular(entry)
}

// add takes a phrase both as its words and as one word, and a word with its inflections.
func (g *group) add(v *vocabulary, key string) {
	g.action |= verbAction(key)
	trust := float32(1)
	if len(g.synonyms) > 0 {
		trust = notFirst
	}
	keep := func(p phrase, trust float32) {
		if p != nil {
			g.synonyms = append(g.synonyms, synonym{p, trust})
		}
	}
	keep(v.phrase(strings.Split(key, "-")...), trust)
	if strings.Contains(key, "-") {
		keep(v.phrase(strings.ReplaceAll(key, "-", "")), trust)
		return
	}
	for _, form := range inflections(key) {
		keep(v.phrase(form), inflected)
	}
}

// lookup finds the groups of a word and what follows it in a phrase, such as
// "-off". The word may be inflected.
func (t thesaurus) lookup(term, rest string) []*group {
	if groups := t[term+rest]; groups != nil {
		return groups
	}
	for _, base := range baseForms(term) {
		if groups := t[base+rest]; groups != nil {
			return groups
		}
	}
	return nil
}
