package shape

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nw/nw/runtime/internal/value"
)

func randomText(r *rand.Rand, most int) string {
	parts := []string{"a", "tea ", `"`, `\`, "\n", "\x01", "é", "😀", ".", "[", "{"}
	if r.IntN(4) == 0 {
		return strings.Repeat(parts[r.IntN(len(parts))], r.IntN(most+1))
	}
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

// randomValue has about size bytes, and may be wide, deep or one long scalar.
func randomValue(r *rand.Rand, size int) value.Value {
	switch choice := r.IntN(12); {
	case choice == 0:
		return value.Value{Kind: value.Number, Text: "1" + strings.Repeat("0", r.IntN(size+1))}
	case choice == 1 && size < 50:
		return value.Value{Kind: value.Null}
	case choice == 2 || size < 4:
		return value.Text(randomText(r, size))
	}
	v := value.Value{Kind: []value.Kind{value.Array, value.Object}[r.IntN(2)]}
	count := []int{1, 1, 2, 5, r.IntN(size/8 + 1)}[r.IntN(5)]
	for i := range count {
		v.Kids = append(v.Kids, randomValue(r, max(0, size/count-1)).Named(fmt.Sprint("k", i, randomText(r, []int{0, 0, 3, size / count / 4}[r.IntN(4)]))))
	}
	return v
}

func TestEncodeFitsAndAdmitsEveryCut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	trimmed := 0
	const rounds = 3000
	for range rounds {
		limit := MinLimit + r.IntN(1<<r.IntN(13))
		result := Result{Status: 200, Data: randomValue(r, r.IntN(2*limit)).Append(nil), Repeatable: r.IntN(2) == 0}
		for i := range r.IntN(3) {
			result.Extras = append(result.Extras, value.Text(randomText(r, 1<<r.IntN(9))).Named(fmt.Sprint("extra", i)))
		}
		encoded := result.Encode(limit)
		var members map[string]json.RawMessage
		if err := json.Unmarshal(encoded, &members); err != nil || len(encoded) > limit || !utf8.Valid(encoded) {
			t.Fatalf("under %d, got %d bytes, %v: %s", limit, len(encoded), err, encoded)
		}
		whole := string(members[result.Data.envelopeKey()]) == string(result.Data)
		for _, extra := range result.Extras {
			whole = whole && string(members[extra.Key]) == string(extra.Append(nil))
		}
		if admitted := members["truncated"] != nil; admitted == whole {
			t.Fatalf("under %d, whole is %v: %s", limit, whole, encoded)
		}
		if !whole {
			trimmed++
		}
	}
	if trimmed < rounds/10 || trimmed > rounds*9/10 {
		t.Errorf("%d of %d results were trimmed, so one side is hardly tested", trimmed, rounds)
	}
}

func TestFollowingHintsShowsEverythingOnce(t *testing.T) {
	var rows []string
	for i := range 300 {
		// The members repeat the envelope's names, to tempt a wrong reading.
		rows = append(rows, fmt.Sprintf(`{"items":[%d],"data":[1]}`, i))
	}
	list := "[" + strings.Join(rows, ",") + "]"
	text := strings.Repeat(`é\n茶`, 2000)
	hinted := regexp.MustCompile(`nw_fields \["(.*)"\]`)
	for _, c := range []struct{ data, path, want, separator string }{
		{list, "items", list, ","},
		{`{"data":` + list + `}`, "data.data", list, ","},
		{`{"page":{"rows":` + list + `},"total":300}`, "data.page.rows", list, ","},
		{`"` + text + `"`, "data", `"` + text + `"`, ""},
	} {
		var seen, fields []string
		for len(seen) <= len(rows) {
			data := JSON(c.data)
			if fields != nil {
				data, _ = Select(data, fields)
			}
			encoded := Result{Status: 200, Data: data, Repeatable: true, Fields: fields}.Encode(2048)
			part := encoded.At(c.path)
			seen = append(seen, string(part[1:len(part)-1]))
			match := hinted.FindStringSubmatch(encoded.At("truncated.hint").Text())
			if match == nil {
				break
			}
			fields = slices.Clone(match[1:])
		}
		if got := strings.Join(seen, c.separator); len(seen) < 2 || got != c.want[1:len(c.want)-1] {
			t.Errorf("at %s, %d calls showed %.200s", c.path, len(seen), got)
		}
	}
}
