package shape

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/words"
)

// field is what remains of one of the caller's paths at some depth.
type field struct {
	rest  string
	index int // in the caller's list
}

type selector struct {
	matched []bool
	out     JSON
}

// Select keeps the parts of data that the dot paths name. A path passes through
// lists; a segment such as 3 or 10:20 picks items, or characters of a string;
// * is any member. It also returns the paths that matched nothing. If all do,
// data comes back whole, since a write cannot be asked for it again.
func Select(data JSON, paths []string) (selected JSON, unmatched []string) {
	s := selector{matched: make([]bool, len(paths))}
	brackets := strings.NewReplacer("[]", "", "[*]", "", "[", ".", "]", "")
	var fields []field
	for i, path := range paths {
		fields = append(fields, field{path, i})
		plain := strings.Trim(brackets.Replace(strings.TrimPrefix(strings.TrimSpace(path), "$.")), ".")
		if plain != path && plain != "" {
			fields = append(fields, field{plain, i})
		}
		// A model that has seen a result counts its paths from the envelope.
		if rest, ok := step(plain, data.envelopeKey()); ok && (rest != "" || data.IsArray() || data.At(plain) == nil) {
			fields = append(fields, field{rest, i})
		}
	}
	s.pick(data, fields)
	for i, path := range paths {
		if !s.matched[i] {
			unmatched = append(unmatched, path)
		}
	}
	if len(unmatched) == len(paths) {
		return data, unmatched
	}
	return s.out, unmatched
}

// pick appends what the fields select in j, and reports whether that is anything.
func (s *selector) pick(j JSON, fields []field) bool {
	whole := slices.ContainsFunc(fields, func(f field) bool { return f.rest == "" })
	// A null or an empty list may well be where the field would be.
	if whole || string(j) == "null" || string(j) == "[]" {
		for _, f := range fields {
			s.matched[f.index] = true
		}
		s.out = append(s.out, j...)
		return true
	}
	switch {
	case j.is('"'):
		return s.pickText(j, fields)
	case !j.is('{') && !j.is('['):
		return false
	}
	s.out = append(s.out, j[0])
	found, index := false, 0
	var inner []field
	for name, kid := range j.Kids() {
		if j.IsArray() {
			inner = fieldsOfItem(inner[:0], fields, index)
			index++
		} else {
			inner = fieldsOfMember(inner[:0], fields, name)
		}
		if len(inner) == 0 {
			continue
		}
		before := len(s.out)
		s.out = s.out.begin(name)
		switch {
		case s.pick(kid, inner):
			found = true
		case j.IsArray() && kid.is('{'):
			// An item without the fields stays as {}, so that the count is true.
		default:
			s.out = s.out[:before]
		}
	}
	s.out = append(s.out, j.closer())
	return found
}

func (s *selector) pickText(j JSON, fields []field) bool {
	for _, f := range fields {
		if from, to, ok := parseRange(f.rest); ok && strings.Contains(f.rest, ":") {
			text := j.Text()
			text = text[runeOffset(text, from):]
			s.out = value.Quote(s.out, text[:runeOffset(text, max(0, to-from))])
			s.matched[f.index] = true
			return true
		}
	}
	return false
}

func runeOffset(text string, n int) int {
	for offset := range text {
		if n == 0 {
			return offset
		}
		n--
	}
	return len(text)
}

func fieldsOfMember(inner, fields []field, quoted JSON) []field {
	name := string(quoted[1 : len(quoted)-1])
	if strings.Contains(name, `\`) {
		name = quoted.Text()
	}
	for _, f := range fields {
		rest, ok := step(f.rest, name)
		if !ok {
			rest, ok = step(f.rest, "*")
		}
		if ok {
			inner = append(inner, field{rest, f.index})
		}
	}
	return inner
}

func fieldsOfItem(inner, fields []field, index int) []field {
	for _, f := range fields {
		segment, rest, _ := strings.Cut(f.rest, ".")
		switch from, to, isRange := parseRange(segment); {
		case segment == "*", isRange && from <= index && index < to:
			inner = append(inner, field{rest, f.index})
		case !isRange:
			inner = append(inner, f)
		}
	}
	return inner
}

// parseRange reads 3, 3:, :5 or 3:5. The end is exclusive.
func parseRange(segment string) (from, to int, ok bool) {
	if segment == "" || strings.Trim(segment, "0123456789:") != "" {
		return 0, 0, false
	}
	start, end, isSpan := strings.Cut(segment, ":")
	from, err := strconv.Atoi("0" + start)
	switch {
	case err != nil:
		return 0, 0, false
	case !isSpan:
		return from, from + 1, true
	case end == "":
		return from, math.MaxInt, true
	}
	to, err = strconv.Atoi(end)
	return from, to, err == nil
}

// DescribeUnmatched tells a model which of its paths were wrong and what it
// could ask for instead.
func DescribeUnmatched(data JSON, unmatched []string) string {
	known := fieldPaths(nil, data, "", 2)
	slices.SortStableFunc(known, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
	var wrong []string
	for _, path := range unmatched[:min(len(unmatched), 5)] {
		wrong = append(wrong, words.Clip(path, 60)+words.Suggest(path, slices.Values(known)))
	}
	note := "nw_fields matched nothing for " + strings.Join(wrong, ", ")
	if len(unmatched) > len(wrong) {
		note += " and " + strconv.Itoa(len(unmatched)-len(wrong)) + " more"
	}
	if len(known) == 0 {
		return note + "; the answer has no fields."
	}
	return note + ". The answer has: " + words.Clip(strings.Join(known, ", "), 600)
}

// fieldPaths samples the paths in j, going by the first item of each list.
func fieldPaths(paths []string, j JSON, prefix string, depth int) []string {
	for name, kid := range j.Kids() {
		if depth == 0 || len(paths) >= 400 {
			break
		}
		if name == nil {
			if kid.IsArray() {
				depth--
			}
			return fieldPaths(paths, kid, prefix, depth)
		}
		path := prefix + name.Text()
		paths = fieldPaths(append(paths, path), kid, path+".", depth-1)
	}
	return paths
}
