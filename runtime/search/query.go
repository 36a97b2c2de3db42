package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nw/nw/runtime/words"
)

// What follows these limits is left unread, so that any query is cheap.
const (
	maxQueryBytes = 2000
	maxQueryWords = 64 // a tally has a bit for each
)

// word is a word of a query.
type word struct {
	term   string
	plural bool
	// value marks what is more likely an argument than a part of the task:
	// quoted text, a number, an address.
	value bool
	// name marks a capital within a sentence.
	name bool
}

// parse splits a query into words. whole is false if some were left unread.
func parse(text string) (list []word, whole bool) {
	var closer rune
	clipped := words.Clip(text, maxQueryBytes)
	opensSentence := true
	for rest := clipped; rest != ""; {
		chunk := rest
		if end := strings.IndexFunc(rest, unicode.IsSpace); end >= 0 {
			_, size := utf8.DecodeRuneInString(rest[end:])
			chunk, rest = rest[:end], rest[end+size:]
		} else {
			rest = ""
		}
		inside := chunk
		if first, size := utf8.DecodeRuneInString(chunk); closer == 0 && closerOf(first) != 0 &&
			(strings.ContainsRune(chunk[size:], closerOf(first)) || strings.ContainsRune(rest, closerOf(first))) {
			closer, inside = closerOf(first), chunk[size:]
		}
		value := closer != 0 || looksLikeValue(chunk)
		if closer != 0 && strings.ContainsRune(inside, closer) {
			closer = 0
		}
		for token := range tokens(chunk) {
			if len(list) == maxQueryWords {
				return list, false
			}
			name := !opensSentence && isCapitalized(chunk)
			list = append(list, word{term: termOf(token), plural: isPlural(token), value: value, name: name})
		}
		if chunk != "" {
			opensSentence = hasSuffix(chunk, ".", "?", "!", ":")
		}
	}
	// With nothing but values, those are the task.
	if !slices.ContainsFunc(list, func(w word) bool { return !w.value && !isStop(w.term) }) {
		for i := range list {
			list[i].value = false
		}
	}
	return list, len(text) <= maxQueryBytes
}

func closerOf(opener rune) rune {
	switch opener {
	case '"', '\'':
		return opener
	case '“':
		return '”'
	case '‘':
		return '’'
	case '<':
		return '>'
	}
	return 0
}

func looksLikeValue(chunk string) bool {
	digits := 0
	for _, r := range chunk {
		if '0' <= r && r <= '9' {
			digits++
		}
	}
	return isASCII(chunk) && (digits > 2 || strings.ContainsAny(chunk, "@#") || strings.Contains(chunk, "://"))
}

func isCapitalized(chunk string) bool {
	return len(chunk) > 2 && 'A' <= chunk[0] && chunk[0] <= 'Z' && 'a' <= chunk[1] && chunk[1] <= 'z'
}
