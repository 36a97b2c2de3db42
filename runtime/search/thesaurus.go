package search

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed thesaurus.txt
var thesaurusText string

// thesaurus leads from a word, or a phrase joined by hyphens, to its groups.
type thesaurus map[string][]*group

// group is a line of the thesaurus: the words for one thing.
type group struct {
	entries string
	// action is set where a basic verb is among them. implied is that of the
	// basic verbs which an API may use instead, as delete for cancel.
	action, implied action
	// isVerb says that it is in a section of verbs.
	isVerb bool

	// synonyms are the words that the index has. They are found on first use,
	// since a query needs few groups and the first one waits for the build.
	synonyms []synonym
	resolve  sync.Once
}

type synonym struct {
	phrase phrase
	trust  float32
}

// phrase is one or more terms that a tool must all have.
type phrase []termID

func newThesaurus() thesaurus {
	t := make(thesaurus, len(thesaurusText)/12)
	inVerbs := false
	for line := range strings.Lines(thesaurusText) {
		if strings.HasPrefix(line, "[") {
			inVerbs = strings.HasPrefix(line, "[verbs]")
			continue
		}
		if strings.HasPrefix(line, "#") {
			continue
		}
		entries, implied, _ := strings.Cut(line, "=")
		g, everyday := &group{entries: entries, isVerb: inVerbs}, false
		for verb := range strings.FieldsSeq(implied) {
			g.implied |= verbAction(verb)
		}
		for entry := range strings.FieldsSeq(entries) {
			if entry == "<" {
				everyday = true
				continue
			}
			key := keyOf(entry)
			if !everyday {
				g.action |= verbAction(key)
			}
			if groups := t[key]; !slices.Contains(groups, g) {
				t[key] = append(groups, g)
			}
		}
	}
	return t
}

func (ix *Index) synonymsOf(g *group) []synonym {
	g.resolve.Do(func() {
		formal, everyday, _ := strings.Cut(g.entries, "<")
		for entry := range strings.FieldsSeq(formal) {
			g.add(&ix.vocabulary, keyOf(entry))
		}
		for entry := range strings.FieldsSeq(everyday) {
			if p := ix.vocabulary.phrase(keyOf(entry)); p != nil && ix.isInName(p[0]) {
				g.synonyms = append(g.synonyms, synonym{p, colloquial})
			}
		}
	})
	return g.synonyms
}

func keyOf(entry string) string {
	if first, rest, ok := strings.Cut(entry, "-"); ok {
		return singular(first) + "-" + keyOf(rest)
	}
	return singular(entry)
}

// add takes a phrase both as its words and as one word, and a word with its inflections.
func (g *group) add(v *vocabulary, key string) {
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
