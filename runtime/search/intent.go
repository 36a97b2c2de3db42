package search

import (
	"slices"
	"strings"
)

// intent is what the grammar of a query says. A zero field says nothing.
type intent struct {
	action action
	// number is getsOne or lists, as the thing to be read is singular or plural.
	number action
}

// verbPosition is where a request has its verb, or -1 in a question.
func verbPosition(list []word) int {
	if isQuestion(list) {
		return -1
	}
	for i, w := range list {
		if !isStop(w.term) && !leadsUp(list, i) {
			return i
		}
	}
	return -1
}

// leadsUp finds the words before a request's verb: "help me", "I'd like to", "quickly".
func leadsUp(list []word, i int) bool {
	if i+1 == len(list) {
		return false
	}
	switch term, next := list[i].term, list[i+1].term; term {
	case "like", "try", "trying", "going", "able", "possible", "way":
		return next == "to"
	case "help", "let":
		return (next == "me" || next == "us" || next == "s") && i+2 < len(list) && list[i+2].term != "know"
	case "me":
		return i > 0
	case "hey", "hi", "now", "kindly", "quickly", "automatically", "manually", "permanently", "temporarily", "immediately", "completely":
		return true
	}
	return false
}

// isQuestion leaves out "how do I" and "can you", which lead up to a verb.
func isQuestion(list []word) bool {
	if len(list) < 2 {
		return false
	}
	switch list[0].term {
	case "what", "which", "who", "whose", "when", "where", "why", "is", "are", "am", "was", "were", "does", "did", "has", "have":
		return true
	case "do":
		return isStop(list[1].term) && !isDeterminer(list[1].term)
	case "how":
		return !slices.Contains([]string{"do", "can", "to", "would", "should"}, list[1].term)
	}
	return false
}

// intentOf reads a query, given the groups of the phrase that its verb starts.
func (ix *Index) intentOf(list []word, verbPhrase []*group) intent {
	position := verbPosition(list)
	if position < 0 {
		return intent{action: reads, number: numberAsked(list)}
	}
	verb, object := list[position].term, list[position+1:]
	next := ""
	if len(object) > 0 {
		next = object[0].term
	}
	wanted := verbAction(verb)
	switch {
	case makesOver(list[position:]):
		wanted = updates | acts
	case verb == "open" && (next == "the" || next == "this" || next == "that" || next == "my"):
		wanted = reads | acts
	case ix.undoneBy(verb) != "":
		wanted = deletes | acts
	case verbPhrase != nil && (wanted == 0 || actionsOf(verbPhrase) != 0 || isParticle(next)):
		wanted = guess(verbPhrase, slices.ContainsFunc(object, func(w word) bool { return isParticle(w.term) || isDeterminer(w.term) }))
	case wanted == 0:
		wanted = guess(ix.thesaurus[verb], isDeterminer(next))
	}
	if wanted&changes != 0 || wanted == 0 || verb == "search" || verb == "find" {
		return intent{action: wanted}
	}
	return intent{action: wanted, number: numberOf(verb, object)}
}

// makesOver tells "make it public" from "make a copy".
func makesOver(list []word) bool {
	return len(list) > 1 && list[0].term == "make" && isDeterminer(list[1].term) && !slices.Contains([]string{"a", "an", "some"}, list[1].term)
}

// guess goes by a word's synonyms. The verbs that read are few and known, so
// any other verb changes something.
func guess(groups []*group, isVerb bool) action {
	var implied action
	for _, g := range groups {
		implied |= g.implied
	}
	switch wanted := actionsOf(groups); {
	case implied != 0 && (wanted == 0 || wanted&changes != 0):
		return wanted | implied | acts
	case wanted&changes != 0:
		return wanted | acts
	case wanted == 0 && (isVerb || slices.ContainsFunc(groups, func(g *group) bool { return g.isVerb })):
		return creates | updates | acts
	default:
		return wanted
	}
}

func actionsOf(groups []*group) action {
	var all action
	for _, g := range groups {
		all |= g.action
	}
	return all
}

// undoneBy gives "pin" for "unpin", and nothing for other words.
func (ix *Index) undoneBy(term string) string {
	if undone, ok := strings.CutPrefix(term, "un"); ok && term != "unread" && ix.thesaurus[undone] != nil {
		return undone
	}
	return ""
}

// numberAsked goes by the start of a question, where its subject is.
func numberAsked(question []word) action {
	if slices.ContainsFunc(question[:min(len(question), 4)], func(w word) bool { return w.plural || w.term == "who" || w.term == "which" }) {
		return lists
	}
	return 0
}

func numberOf(verb string, object []word) action {
	var number action
	for _, w := range object {
		switch {
		case isPreposition(w.term):
			return number
		case verb == "list" || w.plural || w.term == "all" || w.term == "list":
			return lists
		case !isStop(w.term):
			number = getsOne
		}
	}
	return number
}
