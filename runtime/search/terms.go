package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"

	"github.com/nw/nw/runtime/words"
)

// tokens yields the words of a tool or of a query. Scripts that put no spaces
// between words give each character and each pair of neighbours.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range words.All(text) {
			if isASCII(word) {
				if !yield(word) {
					return
				}
			} else if !yieldGrams(norm.NFKC.String(word), yield) {
				return
			}
		}
	}
}

func yieldGrams(word string, yield func(string) bool) bool {
	start, previous := 0, -1
	for i, r := range word {
		if !isUnspaced(r) {
			previous = -1
			continue
		}
		end := i + utf8.RuneLen(r)
		if (start < i && !yield(word[start:i])) || (previous >= 0 && !yield(word[previous:end])) || !yield(word[i:end]) {
			return false
		}
		start, previous = end, i
	}
	return start == len(word) || yield(word[start:])
}

// isUnspaced includes Hangul, whose words carry their particles.
func isUnspaced(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// termOf gives the form under which a word is indexed: in lower case, without
// accents, and singular. Other endings stay, since "settings" are not "set".
func termOf(word string) string {
	word = strings.ToLower(word)
	if !isASCII(word) {
		word = norm.NFC.String(strings.Map(dropAccent, norm.NFD.String(word)))
	}
	return singular(word)
}

func dropAccent(r rune) rune {
	if 0x300 <= r && r <= 0x36f {
		return -1
	}
	return r
}

func singular(word string) string {
	if len(word) < 3 || word[len(word)-1] != 's' || isStop(word) {
		return word
	}
	switch word {
	case "alias", "canvas", "news", "series", "dns", "sms", "mms", "tls", "tts", "https", "ios", "gps", "kubernetes":
		return word
	case "movies", "cookies", "caches", "menus", "skus", "cpus", "gpus", "apis", "uris", "emojis", "wikis", "kpis":
		return word[:len(word)-1]
	case "aliases", "statuses", "canvases", "buses":
		return word[:len(word)-2]
	}
	switch {
	case hasSuffix(word, "ss", "us", "is"):
		return word
	case len(word) > 4 && hasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case hasSuffix(word, "sses", "xes", "ches", "shes"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

// stemOf is what deploy, deployed and deployment share.
func stemOf(term string) string {
	if len(term) < 4 || len(term) > maxWordBytes || !isASCII(term) {
		return term
	}
	return english.Stem(term, true)
}

// baseForms are the words that a participle may come from: rated gives rat and rate.
func baseForms(term string) []string {
	for _, ending := range []string{"ed", "ing"} {
		if base, ok := strings.CutSuffix(term, ending); ok && len(base) > 2 {
			last := len(base) - 1
			switch base[last] {
			case base[last-1]:
				return []string{base, base[:last]}
			case 'i':
				return []string{base[:last] + "y"}
			}
			return []string{base + "e", base}
		}
	}
	return nil
}

// inflections are what a verb may turn into in a name: watched, watching, watcher.
func inflections(term string) []string {
	base := strings.TrimSuffix(term, "e")
	doubled := term + term[len(term)-1:]
	return []string{base + "ed", base + "ing", base + "er", base + "or", doubled + "ed", doubled + "ing"}
}
