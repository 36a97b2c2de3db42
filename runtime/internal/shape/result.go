package shape

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/words"
)

// MinLimit is the smallest size limit under which a result can explain itself.
const MinLimit = 512

// Result is a successful call before it is encoded.
type Result struct {
	Status int
	Data   JSON
	// Extras follow the data, the most important first: next, location and the like.
	Extras []value.Value
	// Repeatable says that the caller may call again to see more.
	Repeatable bool
	// Fields are the paths that Data was selected by, if any.
	Fields []string
}

func (j JSON) envelopeKey() string {
	if j.IsArray() {
		return "items"
	}
	return "data"
}

// Encode writes the result as one JSON object of at most limit bytes. Whatever
// it leaves out, it says so under "truncated".
func (r Result) Encode(limit int) JSON {
	head := strconv.AppendInt(append(make(JSON, 0, min(limit, len(r.Data)+64)), `{"status":`...), int64(r.Status), 10)
	key := r.Data.envelopeKey()
	if r.Data != nil {
		head = append(append(append(head, `,"`...), key...), `":`...)
	}
	var tail JSON
	for _, extra := range r.Extras {
		tail = appendMember(tail, extra)
	}
	if len(head)+len(r.Data)+len(tail) < limit {
		return append(append(append(head, r.Data...), tail...), '}')
	}

	t := trimmer{out: head}
	tail = tail[:0]
	for _, extra := range r.Extras {
		if longer := appendMember(tail, extra); len(longer) <= limit/4 {
			tail = longer
		} else {
			t.cuts = append(t.cuts, cut{path: extra.Key, of: len(longer) - len(tail), unit: "bytes"})
		}
	}
	extrasCut := t.cuts
	t.cuts = nil
	if r.Data != nil {
		t.fit(r.Data, limit-len(head)-len(tail)-min(limit/2, 1024), key, 0)
	}
	out := append(t.out, tail...)
	return append(r.appendTruncated(out, append(t.cuts, extrasCut...), limit-len("}")), '}')
}

func appendMember(out JSON, member value.Value) JSON {
	return member.Append(append(value.Quote(append(out, ','), member.Key), ':'))
}

// appendTruncated describes the cuts as fully as the limit allows.
func (r Result) appendTruncated(out JSON, cuts []cut, limit int) JSON {
	if len(cuts) == 0 {
		return out
	}
	var described JSON
	for _, detail := range []struct {
		cuts, pathBytes int
		terse           bool
	}{{4, 120, false}, {1, 120, false}, {1, 24, true}, {0, 0, true}} {
		clip := func(text string) string { return words.Clip(text, detail.pathBytes) }
		described = JSON(`,"truncated":{"omitted":[`)
		for _, c := range cuts[:min(len(cuts), detail.cuts)] {
			described = c.appendTo(described.begin(nil), clip)
		}
		described = append(described, ']')
		if more := len(cuts) - detail.cuts; more > 0 {
			described = append(described, `,"more_cuts":`+strconv.Itoa(more)...)
		}
		described = append(appendMember(described, value.Text(r.hint(cuts[0], detail.terse)).Named("hint")), '}')
		if len(out)+len(described) <= limit {
			break
		}
	}
	return append(out, described...)
}

func (r Result) hint(first cut, terse bool) string {
	switch {
	case !r.Repeatable:
		return "The call was applied; do not repeat it. Use a read tool for the rest."
	case terse:
		return "Select less with nw_fields. Following next would skip the rest."
	}
	var hint strings.Builder
	hint.WriteString("To see the rest, ask for a smaller page or select fewer fields with nw_fields")
	if first.unit == "items" || first.unit == "characters" {
		if path := r.restOf(first); path != "" {
			fmt.Fprintf(&hint, `, or repeat the call with nw_fields ["%s"]`, path)
		} else {
			hint.WriteString(", where a segment such as 100: skips to that item")
		}
	}
	hint.WriteString(". Following next, or a cursor in the data, would skip what was left out.")
	return hint.String()
}

// restOf is the path that selects what a cut left out. After a selection,
// indexes are no longer the API's, unless it was by such a path alone.
func (r Result) restOf(c cut) string {
	skipped := 0
	if len(r.Fields) > 0 {
		segment, _ := strings.CutPrefix(r.Fields[0], c.path+".")
		from, to, ok := parseRange(segment)
		if len(r.Fields) > 1 || !ok || to != math.MaxInt {
			return ""
		}
		skipped = from
	}
	if len(c.path) > 120 {
		return ""
	}
	return c.path + "." + strconv.Itoa(skipped+c.kept) + ":"
}
