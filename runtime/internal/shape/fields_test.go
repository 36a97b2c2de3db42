package shape

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/internal/value"
)

// randomRecords has objects with the members a, b and c at every level, alone or in lists.
func randomRecords(r *rand.Rand, depth int) value.Value {
	v := value.Value{Kind: value.Object}
	switch {
	case depth == 0:
		return value.Text(randomText(r, 3))
	case r.IntN(3) == 0:
		v.Kind = value.Array
		for range 1 + r.IntN(2) {
			v.Kids = append(v.Kids, randomRecords(r, depth))
		}
	default:
		for _, key := range []string{"c", "a", "b"} {
			v.Kids = append(v.Kids, randomRecords(r, depth-1).Named(key))
		}
	}
	return v
}

// keep is selection by names, said the slow and obvious way.
func keep(v value.Value, at string, paths []string) value.Value {
	if slices.Contains(paths, strings.TrimSuffix(at, ".")) {
		return v
	}
	kept := value.Value{Kind: v.Kind, Key: v.Key}
	for _, kid := range v.Kids {
		if inner := at + kid.Key + "."; v.Kind == value.Array {
			kept.Kids = append(kept.Kids, keep(kid, at, paths))
		} else if slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path+".", inner) }) {
			kept.Kids = append(kept.Kids, keep(kid, inner, paths))
		}
	}
	return kept
}

func TestSelectKeepsExactlyWhatIsNamed(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		v := randomRecords(r, 3)
		var paths []string
		for range 1 + r.IntN(3) {
			paths = append(paths, fmt.Sprintf("%c.%c.%c", 'a'+r.IntN(3), 'a'+r.IntN(3), 'a'+r.IntN(3))[:1+2*r.IntN(3)])
		}
		got, unmatched := Select(v.Append(nil), append(slices.Clone(paths), "absent"))
		if want := keep(v, "", paths).Append(nil); string(got) != string(want) || !slices.Equal(unmatched, []string{"absent"}) {
			t.Fatalf("%q of %s\ngave %s and %q\nwant %s", paths, v.Append(nil), got, unmatched, want)
		}
	}
}

func FuzzSelect(f *testing.F) {
	f.Add([]byte(`[{"a":{"b.c":"text"},"items":[1,null,[]]},7]`), "items[0].a.b.c.1:3,*.2:,$.x")
	f.Add([]byte(`{"data":{"\n":"é"}}`), "data.*.:1,9223372036854775807")
	f.Fuzz(func(t *testing.T, text []byte, list string) {
		data, err := Compact(text)
		if err != nil {
			return
		}
		paths := strings.Split(list, ",")
		got, unmatched := Select(data, paths)
		if !json.Valid(got) || len(got) > len(data) || (len(unmatched) == len(paths) && string(got) != string(data)) {
			t.Fatalf("%q of %s gave %s", paths, data, got)
		}
		if note := DescribeUnmatched(data, unmatched); !strings.HasPrefix(note, "nw_fields") {
			t.Fatalf("the note is %q", note)
		}
	})
}
