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
		download watch browse preview inspect display obtain info validate compare enumerate calculate`)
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
		grant request pay charge refund capture buy sell order deploy build generate indicate increment decrement vote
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

// leadingVerbs are the verb that a sentence opens with, and those joined to it
// by "or" and "and". nounLike says that the first may well be a noun instead.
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
	if verb := verbOf(list[0]); (verb == "log" || verb == "sign") && !slices.ContainsFunc(list[1:min(len(list), 3)], isParticle) {
		return nil, list
	}
	verbs = []string{verbOf(list[0])}
	for i := 1; i < min(len(list), 8); i++ {
		if verb := verbOf(list[i]); verb != "" && (list[i-1] == "or" || list[i-1] == "and" || (i == len(verbs) && !leadVerbs[verb])) {
			verbs = append(verbs, verb)
		}
	}
	return verbs, list[1:]
}

func isParticle(word string) bool {
	return word == "in" || word == "into" || word == "out" || word == "off"
}

// kindOf is cautious: whatever is not plainly harmless is destructive.
func kindOf(connectorID string, o *spec.Operation) connector.Kind {
	name := actionWords(connectorID, o)
	if len(name) > 1 && name[0] == strings.ToLower(o.Method) && (o.ID == "" || o.Method == "POST") {
		name = name[1:] // an echo of the method says nothing
	}
	verbs, rest := leadingVerbs(o.Summary)
	if verbs == nil && (o.Summary == "" || o.Method == "POST") {
		verbs, rest = leadingVerbs(o.Description)
	}
	switch o.Method {
	case "GET", "HEAD", "OPTIONS", "QUERY":
		if !readActs(name, verbs, rest) {
			return connector.Read
		}
	case "POST":
		if onlyAdds(name, verbs, rest) {
			return connector.Write
		}
	}
	return connector.Destructive
}

// readActs reports whether an operation with a safe method says that it acts.
func readActs(name, verbs, rest []string) bool {
	firstVerb := slices.IndexFunc(name, func(word string) bool { return readVerbs[word] || changeVerbs[word] || addVerbs[word] })
	nameReads := slices.ContainsFunc(name, func(word string) bool { return readVerbs[word] })
	if len(verbs) > 0 {
		surely := slices.ContainsFunc(verbs, func(verb string) bool {
			return changeVerbs[verb] || (addVerbs[verb] && verb != "new") || verb == "connect"
		})
		// "Order details" and "Build logs" open with nouns; "Open a view" and "Set the title" do not.
		object := len(rest) > 0 && slices.Contains([]string{"a", "an", "the", "all", "that", "this", "your", "in", "out", "off", "on"}, rest[0])
		if surely || (slices.ContainsFunc(verbs, func(verb string) bool { return leadVerbs[verb] }) && (object || !nameReads) && !(nameReads && readVerbs[verbs[0]])) {
			return true
		}
		if readVerbs[verbs[0]] {
			return false
		}
	}
	if firstVerb >= 0 && changeVerbs[name[firstVerb]] || firstVerb >= 0 && addVerbs[name[firstVerb]] && name[firstVerb] != "new" {
		return !readVerbs[name[len(name)-1]]
	}
	return !nameReads && (leadVerbs[name[0]] && len(name) > 1 && !nounFirst[name[0]] || leadVerbs[name[len(name)-1]] && !nounFirst[name[len(name)-1]] ||
		slices.Contains(name, "update"))
}

// nounFirst are verbs that, in the name of a GET, are more likely the thing that is read.
var nounFirst = words.Set(`order build log store charge refund request post change archive transfer import vote sign
	block ban lock grant share run patch copy capture trigger deploy mark follow trash switch drop merge`)

// onlyAdds reports whether a POST plainly adds something.
func onlyAdds(name, verbs, rest []string) bool {
	if slices.ContainsFunc(name, func(word string) bool { return changeVerbs[word] || harms[word] }) ||
		slices.ContainsFunc(rest[:min(len(rest), 4)], func(word string) bool { return harms[word] }) {
		return false
	}
	for i, word := range name {
		if word == "update" || (i > 0 && name[i-1] == "or" && acts(word)) {
			return false
		}
	}
	if len(verbs) > 0 {
		return !slices.ContainsFunc(verbs, func(verb string) bool { return !addVerbs[verb] && verb != "post" && !readVerbs[verb] }) &&
			slices.ContainsFunc(verbs, func(verb string) bool {
				return addVerbs[verb] || (verb == "post" && slices.ContainsFunc(name, func(w string) bool { return addVerbs[w] || w == "post" }))
			})
	}
	return slices.ContainsFunc(name, func(word string) bool { return addVerbs[word] && word != "new" }) && (!leadVerbs[name[0]] || nounFirst[name[0]])
}
