package search

import (
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/nw/nw/runtime/words"
)

var stopWords = words.Set(`a an the of to for in on at by with from into as and or is are was were be been it its
	this that these those there do does did can could would should will shall may please i we you your our us
	they them their he she his her him which what who whom whose how when where some any if then so than
	using use via want need like have has had about s t`)

// stemmer reduces words to terms, and remembers them, since specs repeat a few
// thousand words.
type stemmer map[string]string

// term returns "" for a stop word.
func (s stemmer) term(word string) string {
	term, known := s[word]
	if !known {
		term = stem(word)
		s[word] = term
	}
	return term
}

func stem(word string) string {
	lower := strings.ToLower(word)
	if stopWords[lower] {
		return ""
	}
	return english.Stem(lower, true)
}
