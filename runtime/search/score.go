package search

import (
	"iter"
	"math"
	"slices"
)

// What a tool's score gains, as a fraction, when the query says all of a title.
const (
	wholeTitleBonus = 0.4
	summaryBonus    = 0.3
	nameBonus       = 0.25
	pathBonus       = 0.3
	resourceBonus   = 0.2
	// breadthBonus is for having all of the query, rather than one rare word of it.
	breadthBonus = 2
)

// What indirect evidence is worth, where a word of the query in the tool has 1.
const (
	// familyShare is for the words of a tool's siblings: often only one of them says what their resource is.
	familyShare = 0.2
	// repeatedTerm is for a synonym that an earlier word has already scored by.
	repeatedTerm = 0.75
	// impliedVerb is for a title's verb that the intent means, as a question means "get".
	impliedVerb = 0.5
	// phraseCover is for each word of a synonym that has several.
	phraseCover = 0.5
)

// Factors for how a tool's action fits the query's.
const (
	sameAction = 1.45
	sameSide   = 1.1 // both read, or both write
	sameNumber = 1.2
	// A question may need a POST, but a change is never made by a read.
	unaskedChange = 0.95
	unaskedRead   = 0.72
	// An update repeats the words of its create, which is asked for more often.
	anyCreate = 1.1
	anyUpdate = 0.93
	// unaskedDelete breaks ties away from harm.
	unaskedDelete  = 0.85
	namedConnector = 2
)

// usualStrength is about that of a term in a tool's name and summary.
const usualStrength = 200

// tally is what a document has gathered from a query.
type tally struct {
	// score is BM25F. breadth is the same sum without rarity.
	score, breadth bestSum
	// covered is how much of each title the query says, out of full.
	covered [titleCount]float32
	// has is a bit for each concept that the document has literally.
	has uint64
	// spent has a bit, by hash, for each term that an earlier concept scored by, and spending this concept's.
	spent, spending uint64
	// concept is the position of the one being counted, from 1.
	concept uint8
	// inNamedConnector says that the query names the document's connector.
	inNamedConnector bool
}

// familyTally is the score of the tools of one collection, taken as one document.
type familyTally struct {
	score   bestSum
	concept uint8
}

func (f *familyTally) offer(position int, score float32) {
	if int(f.concept) != position+1 {
		f.concept, f.score.best = uint8(position+1), 0
	}
	f.score.offer(score)
}

// bestSum adds up the best offer for each concept.
type bestSum struct{ sum, best float32 }

func (s *bestSum) offer(score float32) {
	if score > s.best {
		s.sum, s.best = s.sum+score-s.best, score
	}
}

// scores has a tally for each document.
type scores struct {
	intent
	tallies []tally
	// families go by traits.family.
	families []familyTally
	// required is the bits that a complete match has, and breadth the most that a tally can have.
	required uint64
	breadth  float32
}

func (ix *Index) score(p plan) *scores {
	s := &scores{intent: p.intent, tallies: make([]tally, len(ix.documents)), families: make([]familyTally, len(ix.documents))}
	for i, c := range p.concepts {
		if c.required {
			s.required |= 1 << i
		}
		s.addConcept(ix, c, i)
		s.addConnectors(ix, c, i)
	}
	s.addCoverage(ix, p.concepts)
	return s
}

func (s *scores) addConcept(ix *Index, c concept, position int) {
	own, known := ix.vocabulary.ids[c.term]
	var most float32
	for _, r := range c.readings {
		var rarity float32
		for _, id := range r.phrase {
			rarity = max(rarity, ix.rarity[id])
		}
		if known && r.span == 0 && rarity > ix.rarity[own] { // a rare synonym of a common word says little more than the word
			rarity = 0.7*ix.rarity[own] + 0.3*rarity
		}
		worth := c.weight * r.worth()
		most = max(most, worth)
		bit := uint64(1) << (r.phrase[0] % 64)
		for document, posted := range ix.matches(r.phrase) {
			t := &s.tallies[document]
			if int(t.concept) != position+1 {
				t.concept, t.score.best, t.breadth.best = uint8(position+1), 0, 0
				t.spent |= t.spending
			}
			strength := float32(posted) / usualStrength
			if r.literal {
				t.has |= 1 << position
			} else {
				strength *= 0.4 + 0.6*strength // a synonym in passing is weak evidence twice over
			}
			if r.span == 0 && !r.literal && t.spent&bit != 0 {
				strength *= repeatedTerm
			}
			score := worth * strength * rarity
			if score > t.score.best {
				t.spending = bit
			}
			t.score.offer(score)
			if !c.leads {
				s.families[ix.traits[document].family].offer(position, score)
			}
			t.breadth.offer(worth * strength)
		}
	}
	s.breadth += most
}

// matches yields the documents that have all of a phrase, with the strength of its weakest term.
func (ix *Index) matches(p phrase) iter.Seq2[int32, uint8] {
	return func(yield func(int32, uint8) bool) {
		for _, first := range ix.postings[p[0]] {
			strength := first.strength
			for _, id := range p[1:] {
				strength = min(strength, ix.strength(id, first.document))
			}
			if strength > 0 && !yield(first.document, strength) {
				return
			}
		}
	}
}

func (ix *Index) strength(id termID, document int32) uint8 {
	i, found := slices.BinarySearchFunc(ix.postings[id], document, func(p posting, document int32) int { return int(p.document - document) })
	if !found {
		return 0
	}
	return ix.postings[id][i].strength
}

// addConnectors credits the tools of the connectors that a word names. Such
// words are kept out of the postings, where the title "Calendar API" would make
// "calendar" worthless.
func (s *scores) addConnectors(ix *Index, c concept, position int) {
	const enoughToMatch = 0.01
	for i, source := range ix.sources {
		if !slices.Contains(source.terms, c.term) {
			continue
		}
		for document := range s.tallies {
			if t := &s.tallies[document]; int(ix.traits[document].source) == i {
				t.score.sum += enoughToMatch
				t.has |= 1 << position
				// In "search issues", the verb does not name a "Search API".
				t.inNamedConnector = t.inNamedConnector || !c.leads || source.id == c.term || ix.thesaurus[c.term] == nil
			}
		}
	}
}

// addCoverage counts each term of a title once, however many words lead to it.
func (s *scores) addCoverage(ix *Index, concepts []concept) {
	var terms []termID // in order, since sums of floats depend on it
	credits := map[termID]float32{}
	offer := func(id termID, credit float32) {
		if _, seen := credits[id]; !seen {
			terms = append(terms, id)
		}
		credits[id] = max(credits[id], credit)
	}
	for _, c := range concepts {
		for _, r := range c.readings {
			credit := float32(math.Sqrt(float64(r.trust))) * min(1, 1.5*c.weight)
			if len(r.phrase) > 1 && !r.literal {
				credit *= phraseCover
			}
			for _, id := range r.phrase {
				offer(id, credit)
			}
		}
	}
	for a := getsOne; a < acts; a <<= 1 {
		if id, known := ix.vocabulary.ids[a.verb()]; known && s.action&a != 0 {
			offer(id, impliedVerb)
		}
	}
	for _, id := range terms {
		credit := credits[id]
		for _, p := range ix.postings[id] {
			if p.shares == [titleCount]uint8{} {
				continue
			}
			covered := &s.tallies[p.document].covered
			for f, share := range p.shares {
				covered[f] += credit * float32(share)
			}
		}
	}
}

// final adjusts the words' score by how well a tool fits the request as a whole.
func (s *scores) final(t *tally, tool traits) float32 {
	summary, name := min(1, t.covered[summaryField]/full), t.covered[nameField]/full
	title := max(summary, name)
	score := (t.score.sum + familyShare*s.families[tool.family].score.sum) * tool.prior * s.fit(tool.action)
	score *= 1 + wholeTitleBonus*title*title + summaryBonus*summary + nameBonus*name +
		(resourceBonus*t.covered[resourceField]+pathBonus*t.covered[pathField])/full
	if s.breadth > 0 {
		score *= 1 + breadthBonus*t.breadth.sum/s.breadth
	}
	if t.inNamedConnector {
		score *= namedConnector
	}
	return score
}

func (wanted intent) fit(does action) float32 {
	fit := float32(1)
	switch {
	case wanted.action&does != 0:
		fit = sameAction
	case wanted.action == 0:
	case (wanted.action&reads != 0) == (does&reads != 0):
		fit = sameSide
	case does&reads == 0:
		fit = unaskedChange
	default:
		fit = unaskedRead
	}
	switch does {
	case creates:
		fit *= anyCreate
	case updates:
		fit *= anyUpdate
	}
	if does == deletes && wanted.action&deletes == 0 {
		fit *= unaskedDelete
	}
	if does == wanted.number {
		fit *= sameNumber
	}
	return fit
}
