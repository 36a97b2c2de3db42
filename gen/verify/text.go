package verify

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/gen/internal/tree"
)

var formatSamples = map[string]string{
	"date": "2030-01-02", "date-time": "2030-01-02T03:04:05Z", "time": "03:04:05Z", "duration": "PT1H",
	"email": "someone@example.com", "hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
	"uri": "https://example.com/a", "url": "https://example.com/a", "uuid": "123e4567-e89b-42d3-a456-426614174000",
	"byte": "c2FtcGxl",
}

// text returns the first candidate that fits. The plain one for a request has
// characters that an encoder must escape.
func (s *sampler) text(parts []*schema.Schema) string {
	least, most := count(parts, "minLength", 0), count(parts, "maxLength", maxRepeat)
	var candidates []string
	var patterns []*regexp.Regexp
	for _, part := range parts {
		if sample, known := formatSamples[part.Format]; known {
			candidates = append(candidates, sample)
		}
		for _, pattern := range part.Patterns {
			patterns = append(patterns, regexp.MustCompile(pattern)) // repair kept only those that compile
		}
	}
	plain := "a b&c+é"
	if s.response {
		plain = "sample"
	}
	if s.nth > 0 {
		plain = strconv.Itoa(s.nth) + plain
	}
	runes := []rune(plain + strings.Repeat("x", least))
	plain = string(runes[:min(most, max(least, utf8.RuneCountInString(plain)))])
	candidates = append(candidates, plain)
	for _, pattern := range patterns {
		parsed, _ := syntax.Parse(pattern.String(), syntax.Perl)
		for _, repeats := range []int{1, 0, 2, least / 2, least - 2, least - 1, least} {
			var out strings.Builder
			spell(&out, parsed, repeats, s.nth)
			candidates = append(candidates, out.String(), out.String()+strings.Repeat("a", max(0, least-out.Len())))
		}
	}
	for _, part := range parts {
		for _, given := range []*tree.Node{part.Example, part.Default} {
			candidates = append(candidates, given.String())
		}
	}
	for _, text := range candidates {
		length := utf8.RuneCountInString(text)
		if length >= max(least, min(1, most)) && length <= most && !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return !p.MatchString(text) }) {
			return text
		}
	}
	return plain
}

// spell writes a string that matches a pattern, repeating each open-ended part
// about the given number of times. nth varies the characters.
func spell(out *strings.Builder, re *syntax.Regexp, repeats, nth int) {
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		out.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		out.WriteByte('a')
	case syntax.OpCharClass:
		out.WriteRune(pickRune(re.Rune, nth))
	case syntax.OpAlternate:
		i := slices.IndexFunc(re.Sub, func(sub *syntax.Regexp) bool { return sub.Op != syntax.OpEmptyMatch })
		spell(out, re.Sub[min(max(i, 0)+nth, len(re.Sub)-1)], repeats, nth)
		return
	case syntax.OpStar:
		times = repeats
	case syntax.OpPlus:
		times = max(repeats, 1)
	case syntax.OpQuest:
		times = min(repeats, 1)
	case syntax.OpRepeat:
		if times = max(re.Min, repeats); re.Max >= 0 {
			times = min(times, re.Max)
		}
	}
	for ; times > 0 && out.Len() <= maxRepeat; times-- {
		for _, sub := range re.Sub {
			spell(out, sub, repeats, nth)
		}
	}
}

// pickRune prefers a letter or a digit from a class, given as pairs of bounds.
func pickRune(ranges []rune, nth int) rune {
	var allowed []rune
	for _, r := range "abcdef123456789ABCDEF0xyzXYZ-_" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				allowed = append(allowed, r)
			}
		}
	}
	if len(allowed) == 0 {
		allowed = append(ranges[:min(1, len(ranges)):min(1, len(ranges))], 'a')[:1]
	}
	return allowed[nth%len(allowed)]
}
