package lower

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

const hashLength = 6

var (
	nonWord = regexp.MustCompile(`\W`)
	// fillers are the first words to go from a long name.
	fillers = words.Set("a an the of for to in on by with from and or using")
)

// ascii drops accents, and turns what else is not ASCII into spaces.
func ascii(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case r > unicode.MaxASCII:
			return ' '
		}
		return r
	}, norm.NFKD.String(strings.ReplaceAll(text, "ß", "ss")))
}

// actionWords are the words of an operation's id, or failing that of its method and path.
func actionWords(connectorID string, o *spec.Operation) []string {
	id := o.ID
	// FastAPI appends the path and the method to a function's name.
	if suffix := "_" + strings.ToLower(o.Method); strings.HasSuffix(id, suffix) {
		id = cmp.Or(strings.TrimSuffix(id, nonWord.ReplaceAllString(o.Path, "_")+suffix), id)
	}
	// Google starts each id with the API's name, which the prefix says already.
	id = cmp.Or(strings.TrimPrefix(id, connectorID+"."), id)
	if list := words.Split(ascii(id)); len(list) > 0 {
		return list
	}
	list := words.Split(o.Method)
	path, _, _ := strings.Cut(o.Path, "?")
	segments := strings.Split(strings.Trim(path, "/"), "/")
	for i, segment := range segments {
		if !strings.HasPrefix(segment, "{") {
			list = append(list, words.Split(ascii(segment))...)
		} else if i == len(segments)-1 {
			list = append(append(list, "by"), words.Split(ascii(segment))...)
		}
	}
	if last := words.Split(ascii(segments[len(segments)-1])); len(segments) == 1 && len(last) > 1 && isVerb(last[0]) {
		return last // /sendMessage says more than its method does
	}
	return list
}

// shorten drops words from the middle until a name fits. The verb and the last word stay.
func shorten(list []string, limit int) string {
	list = slices.Clone(list)
	size := len(strings.Join(list, "_"))
	for size > limit {
		verb := max(0, slices.IndexFunc(list, func(word string) bool { return readVerbs[word] || commonVerbs[word] }))
		victim, victimCost := -1, 0
		for i, word := range list[:len(list)-1] {
			cost := max(2*i-len(list)+1, len(list)-1-2*i) // the distance from the middle
			switch {
			case i == verb:
				continue
			case fillers[word], slices.Contains(list[i+1:], word):
				cost -= 2 * len(list)
			case i > verb && verb > 0:
				cost += len(list) // what the verb acts on says more than what leads to it
			}
			if victim < 0 || cost < victimCost {
				victim, victimCost = i, cost
			}
		}
		if victim < 0 {
			return strings.Trim(strings.Join(list, "_")[:limit], "_")
		}
		size -= len(list[victim]) + 1
		list = slices.Delete(list, victim, victim+1)
	}
	return strings.Join(list, "_")
}

// actionNames names all of a spec's operations, within limit bytes each. A name
// depends neither on the order of operations nor on which of them are served.
func actionNames(connectorID string, operations []*spec.Operation, limit int) []string {
	const maxWords = 64 // more make no better name, only slower shortening
	names, whole := make([]string, len(operations)), make([]bool, len(operations))
	lists := make([][]string, len(operations))
	uses, wholeUses := map[string]int{}, map[string]int{}
	for i, o := range operations {
		if lists[i] = actionWords(connectorID, o); len(lists[i]) > maxWords {
			lists[i] = slices.Delete(lists[i], maxWords/2, len(lists[i])-maxWords/2)
		} else if len(lists[i]) == 0 {
			lists[i] = []string{"call"}
		}
		names[i] = shorten(lists[i], limit)
		uses[names[i]]++
		if whole[i] = names[i] == strings.Join(lists[i], "_"); whole[i] {
			wholeUses[names[i]]++
		}
	}
	for i, o := range operations {
		if uses[names[i]] == 1 || (whole[i] && wholeUses[names[i]] == 1) {
			continue
		}
		stem := shorten(lists[i], limit-hashLength-1)
		for salt := o.String(); ; salt += "+" {
			sum := sha256.Sum256([]byte(salt))
			if name := stem + "_" + hex.EncodeToString(sum[:])[:hashLength]; uses[name] == 0 {
				names[i], uses[name] = name, 1
				break
			}
		}
	}
	return names
}

const maxArgumentName = 64

var comparisons = strings.NewReplacer("<=", "_lte_", ">=", "_gte_", "<", "_lt_", ">", "_gt_", "!", "_not_")

// argumentName makes an API's name fit what every client allows.
func argumentName(wire string) string {
	isPlain := func(r rune) bool {
		return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
	}
	name := wire
	if strings.ContainsFunc(wire, func(r rune) bool { return !isPlain(r) }) {
		parts := strings.FieldsFunc(comparisons.Replace(ascii(wire)), func(r rune) bool { return !isPlain(r) || r == '_' })
		name = strings.Join(parts, "_")
	}
	if name == "" {
		return "arg"
	}
	if name[0] <= '9' {
		name = "_" + name
	}
	return withSuffix(name, "")
}

// explainName describes an argument with the API's own name, if that has letters which its name here lacks.
func explainName(a *argument) {
	if strings.ContainsFunc(norm.NFKD.String(a.Wire), func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		described := *a.schema
		described.Description = strings.TrimSpace("(" + a.Wire + ") " + schema.Description(a.schema))
		a.schema = &described
	}
}

// withSuffix appends to a name, and drops from its middle what does not fit.
func withSuffix(name, suffix string) string {
	if excess := len(name) + len(suffix) - maxArgumentName; excess > 0 {
		name = name[:24] + name[24+excess:]
	}
	return name + suffix
}

// nameArguments gives each argument a distinct name. On a clash the body keeps
// the name, and a parameter gets its location as a suffix.
func nameArguments(arguments []*argument) {
	locations := map[string]map[connector.Location]bool{}
	for _, a := range arguments {
		if a.Name = argumentName(a.Wire); locations[a.Name] == nil {
			locations[a.Name] = map[connector.Location]bool{}
		}
		locations[a.Name][a.In] = true
	}
	for _, a := range arguments {
		switch inBody := a.In == connector.InField || a.In == connector.InBody; {
		case isReserved(a.Name) && inBody:
			a.Name += "__body"
		case isReserved(a.Name), len(locations[a.Name]) > 1 && !inBody:
			a.Name = withSuffix(a.Name, "__"+string(a.In))
		}
	}
	// Names that the API spells this way itself go first; the rest are numbered.
	// Sorting keeps a spec that reorders its parameters from swapping their names.
	arguments = slices.SortedFunc(slices.Values(arguments), func(a, b *argument) int {
		return cmp.Or(cmp.Compare(a.Wire, b.Wire), cmp.Compare(a.In, b.In))
	})
	taken := map[string]bool{}
	for _, own := range []bool{true, false} {
		for _, a := range arguments {
			if (a.Name == a.Wire) != own || a.named {
				continue
			}
			for base, n := a.Name, 2; taken[a.Name]; n++ {
				a.Name = withSuffix(base, "_"+strconv.Itoa(n))
			}
			taken[a.Name], a.named = true, true
		}
	}
}

func isReserved(name string) bool {
	return name == connector.FieldsArg || name == connector.PagesArg || name == connector.ConfigArg
}
