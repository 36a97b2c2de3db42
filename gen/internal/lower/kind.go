package lower

import (
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

var (
	readVerbs = words.Set(`get list read fetch retrieve find search query show describe view lookup count check return
		download watch browse preview inspect display obtain info validate compare enumerate calculate resolve`)
	addVerbs = words.Set(`create add insert append upload send submit register invite new`)
	// changeVerbs say that an operation acts, wherever they stand in its name.
	changeVerbs = words.Set(`delete remove destroy erase purge wipe revoke uninstall install unregister deregister
		unsubscribe subscribe logout signout logoff terminate kill reboot restart shutdown disable enable deactivate activate
		cancel abort reset regenerate rotate renew reauthorize invalidate expire approve reject deny dismiss unlock unblock unban
		unarchive unpublish publish unassign assign detach disconnect exec execute portforward replace overwrite modify
		rename toggle redeem upsert evict flush suspend unfollow unmute unpin untrash undo resend`)
	// leadVerbs are often nouns too, so they count only where a verb must be.
	leadVerbs = words.Set(`set update edit change put patch write save store clear drop start stop pause resume run trigger
		launch open close push share move copy merge transfer sync import exchange refresh login signin authorize connect
		attach proxy mark accept confirm complete apply restore archive trash lock block ban mute follow join leave kick
		grant request pay charge refund capture buy purchase sell order deploy build generate indicate increment decrement vote
		retry rerun switch turn make post log sign`)
	// commonVerbs are those that a shortened name must keep.
	commonVerbs = words.Set(`create add insert append upload send delete remove update set replace patch put post cancel revoke connect`)
	// harms are things whose creation takes something away.
	harms = words.Set(`refund refunds deletion cancellation revocation reversal reversals purge ban bans reset eviction rollback`)
)

func isVerb(word string) bool { return readVerbs[word] || acts(word) }

func acts(word string) bool { return addVerbs[word] || changeVerbs[word] || leadVerbs[word] }

// verbOf returns the plain form of a known verb: "revokes" gives revoke.
func verbOf(word string) string {
	for _, form := range []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es"), strings.TrimSuffix(word, "ies") + "y"} {
		if isVerb(form) {
			return form
		}
	}
	return ""
}

// preamble are words that prose puts before its verb.
var preamble = words.Set(`this the an a endpoint method operation api call route function use used is be can will to allow allows
	let lets you app user users deprecated beta legacy internal bulk batch permanently immediately manually directly
	synchronously asynchronously also re`)

// leadingVerbs are the verb that a sentence opens with, and those listed with
// it, as in "Create or update". rest is the words after the first.
func leadingVerbs(text string) (verbs []string, rest []string) {
	text = schema.Clean(text, 200)
	list := words.Split(text[:sentenceEnd(text)])
	for len(list) > 0 && preamble[list[0]] {
		list = list[1:]
	}
	if len(list) == 0 || verbOf(list[0]) == "" {
		return nil, list
	}
	// "Logs out", "Sign in" and "Turn off" act; "Logs" and "Sign details" need not.
	if verb := verbOf(list[0]); (verb == "log" || verb == "sign") && !slices.ContainsFunc(list[1:min(len(list), 5)], isParticle) {
		return nil, list
	}
	verbs = []string{verbOf(list[0])}
	for i := 1; i < min(len(list), 8); i++ {
		if verb := verbOf(list[i]); verb != "" && (list[i-1] == "or" || list[i-1] == "and" || (i == len(verbs) && !leadVerbs[verb] && !readVerbs[verbs[0]])) {
			verbs = append(verbs, verb)
		}
	}
	return verbs, list[1:]
}

func isParticle(word string) bool {
	return word == "in" || word == "into" || word == "out" || word == "off"
}

// wording is what an operation says of itself.
type wording struct {
	// name is the words of its id, or of its path.
	name []string
	// verbs open its summary, and rest follows the first of them.
	verbs, rest []string
}

// kindOf is cautious: whatever is not plainly harmless is destructive.
func kindOf(connectorID string, o *spec.Operation) connector.Kind {
	w := wording{name: actionWords(connectorID, o)}
	if len(w.name) > 1 && w.name[0] == strings.ToLower(o.Method) && (o.ID == "" || o.Method == "POST") {
		w.name = w.name[1:] // an echo of the method says nothing
	}
	if w.verbs, w.rest = leadingVerbs(o.Summary); w.verbs == nil && (o.Summary == "" || o.Method == "POST") {
		w.verbs, w.rest = leadingVerbs(o.Description)
	}
	switch o.Method {
	case "GET", "HEAD", "OPTIONS", "QUERY":
		if len(w.name) == 0 || !w.saysItActs() {
			return connector.Read
		}
	case "POST":
		if len(w.name) > 0 && w.onlyAdds() {
			return connector.Write
		}
	}
	return connector.Destructive
}

func anyIn(list []string, set map[string]bool) bool {
	return slices.ContainsFunc(list, func(word string) bool { return set[word] })
}

// surelyActs is true for a verb that is hardly ever a noun.
func surelyActs(word string) bool { return changeVerbs[word] || (addVerbs[word] && word != "new") }

var (
	// objectOpeners follow a verb, as in "Open a view"; a noun, as in "Build logs", has none.
	objectOpeners = words.Set("a an the all that this your in out off on")
	// factNouns end the summary of a read that opens with a noun, as in "Order details".
	factNouns = words.Set("details detail info information status logs history summary list report result results")
	// nounFirst are verbs that, in the name of a GET, are more likely the thing that is read.
	nounFirst = words.Set(`order build log store charge refund request post change archive transfer import vote sign purchase
		block ban lock grant share run patch copy capture trigger deploy mark follow trash switch drop merge`)
)

// saysItActs judges an operation whose method is safe. The summary decides if
// it opens with a verb, and else the name does.
func (w wording) saysItActs() bool {
	if len(w.verbs) == 0 {
		return w.nameActs()
	}
	first := w.verbs[0]
	switch {
	case slices.ContainsFunc(w.verbs, surelyActs), first == "connect":
		return true
	case readVerbs[first]:
		return anyIn(w.verbs, leadVerbs) && !anyIn(w.name, readVerbs)
	case len(w.rest) > 0 && objectOpeners[w.rest[0]]:
		return true
	case len(w.rest) == 0 || factNouns[w.rest[len(w.rest)-1]]:
		return w.nameActs()
	}
	// The opening word may be a noun, unless the name agrees with it. A "get"
	// in the name can be a mere echo of the method.
	return !anyIn(w.name, readVerbs) || (slices.Contains(w.name, first) && w.name[len(w.name)-1] == "get")
}

func (w wording) nameActs() bool {
	first, last := w.name[0], w.name[len(w.name)-1]
	if i := slices.IndexFunc(w.name, func(word string) bool { return readVerbs[word] || surelyActs(word) }); i >= 0 {
		// "getDeleteToken" and "invite_list" read; "getAndDelete" does not.
		joined := i+2 < len(w.name) && w.name[i+1] == "and" && acts(w.name[i+2])
		return joined || (surelyActs(w.name[i]) && !readVerbs[last])
	}
	isAction := func(word string) bool { return leadVerbs[word] && !nounFirst[word] }
	return (isAction(first) && !factNouns[last]) || isAction(last)
}

// onlyAdds reports whether a POST plainly adds something.
func (w wording) onlyAdds() bool {
	if anyIn(w.name, changeVerbs) || anyIn(w.name, harms) || anyIn(w.rest[:min(len(w.rest), 4)], harms) {
		return false
	}
	for i, word := range w.name {
		if word == "update" || (i > 0 && w.name[i-1] == "or" && acts(word)) {
			return false
		}
	}
	nameAdds := slices.ContainsFunc(w.name, surelyActs) // the other sure verbs are ruled out above
	if len(w.verbs) == 0 {
		return nameAdds && (!leadVerbs[w.name[0]] || nounFirst[w.name[0]])
	}
	// "Post a comment" adds, but only where the name agrees: "post" is also the method.
	adds := func(verb string) bool {
		return addVerbs[verb] || (verb == "post" && (nameAdds || slices.Contains(w.name, verb)))
	}
	return slices.ContainsFunc(w.verbs, adds) && !slices.ContainsFunc(w.verbs, func(verb string) bool { return !adds(verb) && !readVerbs[verb] })
}
