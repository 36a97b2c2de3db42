package words

import (
	"iter"
	"strings"
)

// Longer text is no mistyped name, and comparing it would be slow.
const maxNameLength = 128

// Nearest returns the known name that a mistyped one most likely means, or ""
// if none is close.
func Nearest(name string, known iter.Seq[string]) string {
	if len(name) > maxNameLength {
		return ""
	}
	wanted := Fold(name)
	best, bestCost := "", len(wanted)/3+2
	for candidate := range known {
		folded := Fold(candidate)
		cost := bestCost
		if gap := len(folded) - len(wanted); -bestCost < gap && gap < bestCost {
			cost = distance(wanted, folded)
		}
		if cost >= len(wanted) && cost > 0 {
			continue
		}
		if best == "" && cost >= bestCost && min(len(wanted), len(folded)) >= 3 &&
			(strings.Contains(folded, wanted) || strings.Contains(wanted, folded)) {
			best = candidate // a part of the name: good until a real near miss turns up
		}
		if cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// Suggest is Nearest as a phrase to append to a message.
func Suggest(name string, known iter.Seq[string]) string {
	if near := Nearest(name, known); near != "" {
		return " (did you mean " + near + "?)"
	}
	return ""
}

// Fold reduces a name to its letters and digits in lower case, so that
// page_token and pageToken are alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if !isWordRune(r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
