package search

import (
	"slices"
	"strings"
)

// How far each reading of a word is trusted, where the word itself has 1.
const (
	relativeTrust = 0.8
	phraseTrust   = 0.85
	synonymTrust  = 0.8
	// An API that has the word itself may mean something else by its synonyms.
	rivalTrust    = 0.7
	compoundTrust = 0.7
	oppositeTrust = 0.7
	typoTrust     = 0.6
	questionTrust = 0.25
)

// Factors that lower the trust in a synonym.
const (
	perExtraSense = 0.08
	notFirst      = 0.9
	colloquial    = 0.5
	inflected     = 0.85
	// A basic verb that does not open the query is seldom its verb: "open issues".
	misplacedVerb = 0.5
	// Within a phrase, a word seldom has its usual sense.
	withinPhrase    = 0.6
	literalInPhrase = 0.7
)

// plan is a query in an index's own terms.
type plan struct {
	concepts []concept
	intent
}

// concept is a word of a query and the ways in which a tool may say it. A tool
// scores by the best of them.
type concept struct {
	term   string
	weight float32
	// required says that a complete match must have the word.
	required bool
	// leads says that the word stands where a request has its verb.
	leads    bool
	readings []reading
}

type reading struct {
	phrase phrase
	trust  float32
	// span is the number of further words that share the reading.
	span int
	// literal says that this is the word itself, in some form.
	literal bool
}

// worth gives a phrase more than one word gets, but less than each of its words would.
func (r reading) worth() float32 { return r.trust / (1 + 0.6*float32(r.span)) }

func (c *concept) add(r reading) {
	if r.phrase == nil {
		return
	}
	i := slices.IndexFunc(c.readings, func(other reading) bool { return slices.Equal(other.phrase, r.phrase) })
	if i < 0 {
		c.readings = append(c.readings, r)
		return
	}
	old := &c.readings[i]
	if r.worth() > old.worth() {
		old.trust, old.span = r.trust, r.span
	}
	old.literal = old.literal || r.literal
}

func (ix *Index) addGroups(c *concept, groups []*group, trust float32, span int) {
	senses := 0 // those that this API has no word for cannot mislead
	for _, g := range groups {
		if len(ix.synonymsOf(g)) > 0 {
			senses++
		}
	}
	for _, g := range groups {
		trust := trust / (1 + perExtraSense*float32(senses-1))
		if g.action != 0 && !c.leads {
			trust *= misplacedVerb
		}
		for _, s := range ix.synonymsOf(g) {
			c.add(reading{phrase: s.phrase, trust: trust * s.trust, span: span})
		}
	}
}

func (ix *Index) plan(list []word) plan {
	verb := verbPosition(list)
	concepts := make([]concept, len(list))
	for i, w := range list {
		if i == verb && makesOver(list[i:]) {
			concepts[i] = ix.conceptAs(w, updates)
		} else {
			concepts[i] = ix.conceptOf(w, i == verb)
		}
	}
	var verbPhrase []*group
	for i := range list {
		if groups := ix.addPhrases(list[i:], concepts[i:]); i == verb {
			verbPhrase = groups
		}
	}
	ix.weigh(list, concepts)
	return plan{concepts: distinct(concepts), intent: ix.intentOf(list, verbPhrase)}
}

// distinct makes a repeated word count once, and drops those that count for nothing.
func distinct(concepts []concept) []concept {
	var kept []concept
	for _, c := range concepts {
		if i := slices.IndexFunc(kept, func(other concept) bool { return other.term == c.term }); i >= 0 {
			for _, r := range c.readings {
				kept[i].add(r)
			}
			kept[i].weight = max(kept[i].weight, c.weight)
		} else if c.required || (c.readings != nil && c.weight > 0) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (ix *Index) conceptOf(w word, leads bool) concept {
	v := &ix.vocabulary
	c := concept{term: w.term, leads: leads, required: !isFiller(w.term)}
	if isStop(w.term) {
		if w.term == "who" || w.term == "where" || w.term == "why" || w.term == "whose" {
			ix.addGroups(&c, ix.thesaurus[w.term], questionTrust, 0)
		}
		return c
	}
	own := v.phrase(w.term)
	c.add(reading{phrase: own, trust: 1, literal: true})
	for _, id := range v.relatives(w.term) {
		c.add(reading{phrase: phrase{id}, trust: relativeTrust, literal: true})
	}
	if w.value {
		return c
	}
	groups := ix.thesaurus.lookup(w.term, "")
	known := c.readings != nil || groups != nil
	c.add(reading{phrase: v.parts(w.term), trust: compoundTrust, literal: !known})
	if !known && !w.name {
		for _, id := range v.corrections(w.term) {
			c.add(reading{phrase: phrase{id}, trust: typoTrust})
		}
	}
	if undone := ix.undoneBy(w.term); undone != "" && leads && own == nil {
		c.add(reading{phrase: v.phrase(undone), trust: oppositeTrust})
		if groups == nil {
			groups = ix.thesaurus[deletes.verb()]
		}
	}
	if own != nil && ix.isInName(own[0]) {
		ix.addGroups(&c, groups, rivalTrust, 0)
	} else {
		ix.addGroups(&c, groups, synonymTrust, 0)
	}
	return c
}

// conceptAs reads a request's verb as a basic one, instead of by its usual senses.
func (ix *Index) conceptAs(w word, a action) concept {
	c := concept{term: w.term, leads: true, required: true}
	c.add(reading{phrase: ix.vocabulary.phrase(w.term), trust: 1, literal: true})
	ix.addGroups(&c, ix.thesaurus[a.verb()], synonymTrust, 0)
	return c
}

func (ix *Index) isInName(id termID) bool {
	return slices.ContainsFunc(ix.postings[id], func(p posting) bool { return p.shares[nameField] > 0 })
}

// maxParticleGap is how far a verb's particle may stray: "turn the alarm off".
const maxParticleGap = 4

// addPhrases gives the concepts the readings of each phrase that starts at the
// first word, and returns the groups of the longest.
func (ix *Index) addPhrases(list []word, concepts []concept) (longest []*group) {
	first := list[0]
	rest, positions := "", []int{0}
	for i := 1; i < len(list) && i <= maxParticleGap && !first.value && !list[i].value; i++ {
		if i > 1 && isParticle(list[i].term) {
			if groups := ix.thesaurus.lookup(first.term, "-"+list[i].term); groups != nil {
				longest = groups
				ix.sharePhrase(groups, concepts, []int{0, i})
			}
		}
		rest, positions = rest+"-"+list[i].term, append(positions, i)
		if groups := ix.thesaurus.lookup(first.term, rest); groups != nil {
			longest = groups
			ix.sharePhrase(groups, concepts, positions)
		}
		// "web hook" is webhook, but "a round" is not around.
		if len(first.term) > 1 && len(list[i].term) > 1 && isASCII(first.term) {
			joined := ix.vocabulary.phrase(first.term + strings.ReplaceAll(rest, "-", ""))
			for _, position := range positions {
				concepts[position].add(reading{phrase: joined, trust: 1, span: i, literal: true})
			}
		}
	}
	return longest
}

// sharePhrase spreads a phrase's synonyms over those of its words that count.
func (ix *Index) sharePhrase(groups []*group, concepts []concept, positions []int) {
	counted := slices.DeleteFunc(slices.Clone(positions), func(i int) bool { return isStop(concepts[i].term) })
	if len(counted) == 0 {
		counted = positions[:1]
	}
	for _, i := range counted {
		c := &concepts[i]
		for r := range c.readings {
			if !c.readings[r].literal && c.readings[r].span == 0 {
				c.readings[r].trust *= withinPhrase
			} else if c.readings[r].span == 0 {
				c.readings[r].trust *= literalInPhrase
			}
		}
		ix.addGroups(c, groups, phraseTrust, len(counted)-1)
	}
}

// The weights of a query's words, where the first has 1.
const (
	perWord        = 0.97
	perPreposition = 0.85
	// A basic verb says little that the intent has not.
	basicVerbWeight   = 0.85
	leastByPlace      = 0.4
	fillerWeight      = 0.75
	placeholderWeight = 0.4
	personWeight      = 0.7
	nameWeight        = 0.6
	valueWeight       = 0.1
)

// weigh favours the start of a request. It names the task, and the rest tends
// to say what the task is done to.
func (ix *Index) weigh(list []word, concepts []concept) {
	byPlace, counted := float32(1), 0
	for i, w := range list {
		if isPreposition(w.term) && counted > 1 {
			byPlace *= perPreposition
		}
		weight := max(byPlace, leastByPlace)
		afterPreposition := i > 0 && isPreposition(list[i-1].term)
		switch {
		case w.value, afterPreposition && ix.isConnectorID(w.term):
			weight *= valueWeight
		case w.term == "me" && i > 0 && !afterPreposition && len(list) > 2: // "show me"
			weight = 0
		case isFiller(w.term) && !isStop(w.term), isParticle(w.term):
			weight *= fillerWeight
		case isPlaceholder(w.term):
			weight *= placeholderWeight
		case isPerson(w.term) && i > 0 && verbAction(list[0].term) == 0:
			weight *= personWeight
		case w.name:
			weight *= nameWeight
		case concepts[i].leads && (verbAction(w.term) != 0 || isLightVerb(w.term)):
			weight *= basicVerbWeight
		}
		concepts[i].weight = weight
		if !isStop(w.term) {
			counted++
			byPlace *= perWord
		}
	}
}

func (ix *Index) isConnectorID(term string) bool {
	return slices.ContainsFunc(ix.sources, func(s source) bool { return s.id == term })
}
