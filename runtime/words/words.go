// Package words has the text helpers that the compiler and the runtime share.
package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// All yields the words of prose or of an identifier in their own case:
// "listHTTPRoutes_v2" gives list, HTTP, Routes and v2.
func All(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		var previous rune
		for i, r := range text {
			inWord := isWordRune(r)
			if start >= 0 && (!inWord || startsWord(previous, r, text[i:])) {
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
			if inWord && start < 0 {
				start = i
			}
			previous = r
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// startsWord finds camel-case humps. rest begins at r.
func startsWord(previous, r rune, rest string) bool {
	if r < 'A' || r > 'Z' {
		return false
	}
	if !unicode.IsUpper(previous) {
		return true
	}
	// The last capital of an acronym opens the next word, unless only a
	// plural s or a version follows it: URLs, IPv6.
	lower := func(i int) bool { return i < len(rest) && 'a' <= rest[i] && rest[i] <= 'z' }
	return lower(1) && (lower(2) || (rest[1] != 's' && rest[1] != 'v'))
}

// Split returns the words of text in lower case.
func Split(text string) []string {
	list := slices.Collect(All(text))
	for i, word := range list {
		list[i] = strings.ToLower(word)
	}
	return list
}

// Set makes a lookup table from words separated by white space.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Clip shortens text to at most limit bytes, at a word if one is near, and
// marks the cut.
func Clip(text string, limit int) string {
	const mark = "…"
	if len(text) <= limit {
		return text
	}
	end := limit - len(mark)
	if end <= 0 {
		return ""
	}
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if space := strings.LastIndexAny(text[:end], " \n"); space > 0 && space > end-24 {
		end = space
	}
	return text[:end] + mark
}
