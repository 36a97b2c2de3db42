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
	index int // of its reading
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
	var readings []reading
	for i, path := range paths {
		readings = append(readings, readingsOf(data, path, i)...)
	}
	// A selection is no longer than the data, and growing to that would copy it many times.
	s := selectBy(make(JSON, 0, len(data)), data, readings)
	best, hasRange := make([][]reading, len(paths)), false
	for i, r := range readings {
		hasRange = hasRange || r.hasRange()
		switch {
		case !s.matched[i]:
		case r.hasRange():
			best[r.path] = []reading{r} // the envelope's comes last, and it is what hints give
		default:
			best[r.path] = append(best[r.path], r)
		}
	}
	for i, path := range paths {
		if best[i] == nil {
			unmatched = append(unmatched, path)
		}
	}
	switch kept := slices.Concat(best...); {
	case len(kept) == 0:
		return data, unmatched
	case hasRange && len(kept) < len(readings):
		// A wrong reading leaves {} for each item that the range was to skip.
		s = selectBy(s.out[:0], data, kept)
	}
	return s.out, unmatched
}

// reading is one way to understand the caller's path with this index.
type reading struct {
	text string
	path int
}

func readingsOf(data JSON, path string, index int) []reading {
	readings := []reading{{path, index}}
	plain := strings.Trim(brackets.Replace(strings.TrimPrefix(strings.TrimSpace(path), "$.")), ".")
	if plain != path && plain != "" {
		readings = append(readings, reading{plain, index})
	}
	// A model that has seen a result counts its paths from the envelope.
	if rest, ok := step(plain, data.envelopeKey()); ok && (rest != "" || data.IsArray() || data.At(plain) == nil) {
		readings = append(readings, reading{rest, index})
	}
	return readings
}

var brackets = strings.NewReplacer("[]", "", "[*]", "", "[", ".", "]", "")

func (r reading) hasRange() bool {
	return slices.ContainsFunc(strings.Split(r.text, "."), func(segment string) bool {
		_, _, ok := parseRange(segment)
		return ok
	})
}

func selectBy(buffer, data JSON, readings []reading) selector {
	s := selector{out: buffer, matched: make([]bool, len(readings))}
	fields := make([]field, len(readings))
	for i, r := range readings {
		fields[i] = field{r.text, i}
	}
	s.pick(data, fields)
	return s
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
