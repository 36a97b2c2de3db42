package shape

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/nw/nw/runtime/internal/value"
)

const (
	// minShare is the least room in which a part of a value is still of use.
	minShare = 48
	// Each level that is trimmed scans its value again, so the depth is bounded.
	maxTrimDepth = 16
)

// cut is a place where something was left out.
type cut struct {
	path     string
	kept, of int
	unit     string
	// dropped has the first members that an object lost.
	dropped []string
}

type trimmer struct {
	out  JSON
	cuts []cut
}

// fit appends as much of j as fits in budget bytes, which is at least minShare.
func (t *trimmer) fit(j JSON, budget int, path string, depth int) {
	switch {
	case len(j) <= budget:
		t.out = append(t.out, j...)
	case j.is('"'):
		t.fitString(j, budget, path)
	case j.is('[') && depth < maxTrimDepth:
		t.fitArray(j, budget, path, depth)
	case j.is('{') && depth < maxTrimDepth:
		t.fitObject(j, budget, path, depth)
	default:
		t.out = append(t.out, "null"...)
		t.cuts = append(t.cuts, cut{path: path, of: len(j), unit: "bytes"})
	}
}

func (t *trimmer) fitString(j JSON, budget int, path string) {
	kept, end, characters := 0, 1, 0
	for i := 1; i < len(j)-1; characters++ {
		if i < budget {
			kept, end = characters, i
		}
		switch _, size := utf8.DecodeRune(j[i:]); {
		case j[i] != '\\':
			i += size
		case j[i+1] == 'u': // only control characters are left escaped, so there are no pairs
			i += len(`\u0000`)
		default:
			i += len(`\n`)
		}
	}
	t.out = append(append(t.out, j[:end]...), '"')
	t.cuts = append(t.cuts, cut{path: path, kept: kept, of: characters, unit: "characters"})
}

// fitArray keeps the first items whole, because a model takes an item with
// parts missing for a complete one. Only a first item that is too large is cut.
func (t *trimmer) fitArray(j JSON, budget int, path string, depth int) {
	end := len(t.out) + budget - len("]")
	t.out = append(t.out, '[')
	at := len(t.cuts)
	kept, count, full := 0, 0, false
	for _, item := range j.Kids() {
		switch room := end - len(t.out) - min(kept, 1); {
		case full:
		case len(item) <= room:
			t.out = append(t.out.begin(nil), item...)
			kept++
		case kept == 0 && room >= minShare:
			t.fit(item, room, path+".0", depth+1)
			kept, full = 1, true
		default:
			full = true
		}
		count++
	}
	t.out = append(t.out, ']')
	if kept < count {
		t.cuts = slices.Insert(t.cuts, at, cut{path: path, kept: kept, of: count, unit: "items"})
	}
}

// fitObject keeps small members whole, since totals and cursors are among
// them, and shares the remaining room between the large ones.
func (t *trimmer) fitObject(j JSON, budget int, path string, depth int) {
	type member struct{ name, value JSON }
	var members []member
	lost := cut{path: path, unit: "fields"}
	room, promised := budget-len("{}"), 0
	for name, kid := range j.Kids() {
		lost.of++
		overhead, least := len(name)+len(":,"), min(len(kid), 4*minShare)
		if overhead+least > room-promised {
			least = min(len(kid), minShare)
		}
		if lost.dropped == nil && overhead+least <= room-promised {
			members = append(members, member{name, kid})
			room, promised = room-overhead, promised+least
		} else if len(lost.dropped) < 3 {
			lost.dropped = append(lost.dropped, name.Text())
		}
	}
	if lost.kept = len(members); lost.kept < lost.of {
		t.cuts = append(t.cuts, lost)
	}
	sizes := make([]int, len(members))
	for i, m := range members {
		sizes[i] = len(m.value)
	}
	share := fairShare(sizes, room)
	t.out = append(t.out, '{')
	for _, m := range members {
		t.out = t.out.begin(m.name)
		t.fit(m.value, share, path+"."+m.name.Text(), depth+1)
	}
	t.out = append(t.out, '}')
}

// fairShare is the largest cap under which the sizes add up to at most room.
func fairShare(sizes []int, room int) int {
	slices.Sort(sizes)
	for i, size := range sizes {
		if share := room / (len(sizes) - i); size > share {
			return share
		}
		room -= size
	}
	return room + slices.Max(append(sizes, 0))
}

func (c cut) appendTo(out JSON, clip func(string) string) JSON {
	out = value.Quote(append(out, `{"path":`...), clip(c.path))
	out = append(out, `,"kept":`+strconv.Itoa(c.kept)+`,"of":`+strconv.Itoa(c.of)+`,"unit":"`+c.unit+`"`...)
	if c.dropped != nil {
		out = append(out, `,"first_omitted":[`...)
		for _, name := range c.dropped {
			out = value.Quote(out.begin(nil), clip(name))
		}
		out = append(out, ']')
	}
	return append(out, '}')
}
