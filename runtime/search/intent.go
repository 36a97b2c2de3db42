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
	return slices.IndexFunc(list, func(w word) bool { return !isStop(w.term) })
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
		return intent{action: reads}
	}
	verb, object := list[position].term, list[position+1:]
	next := ""
	if len(object) > 0 {
		next = object[0].term
	}
	wanted := verbAction(verb)
	switch {
	case verb == "make" && isDeterminer(next) && next != "a" && next != "an": // "make it public"
		wanted = updates | acts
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

// guess goes by a word's synonyms. The verbs that read are few and known, so
// any other verb changes something.
func guess(groups []*group, isVerb bool) action {
	switch wanted := actionsOf(groups); {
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
