package value

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestParseKeepsOrderAndDigits(t *testing.T) {
	const text = `{"z":[9007199254740993,1.10,-0,1E+2],"a":{"":null,"b":"é\n"},"t":true}`
	if v, err := Parse([]byte(" " + text + "\n")); err != nil || string(v.Append(nil)) != text {
		t.Errorf("got %s, %v", v.Append(nil), err)
	}
}

func TestParseRefuses(t *testing.T) {
	deep := strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1)
	for _, text := range []string{"", "[1", "1 2", "[1,]", `{"a":1,"a":2}`, "\"\xff\"", "1e401", "1e-401", strings.Repeat("1", maxDigits+1), deep} {
		if _, err := Parse([]byte(text)); err == nil {
			t.Errorf("%.30q was accepted", text)
		}
	}
}

// Whatever is accepted must mean what it does to encoding/json, also once it is written again.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"a":[1.0e2,"\u00e9\ud83d\ude00",null],"b":{"c":false}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Parse(data)
		if err != nil {
			return
		}
		for _, text := range [][]byte{data, v.Append(nil)} {
			decoder := json.NewDecoder(bytes.NewReader(text))
			decoder.UseNumber()
			var want any
			if err := decoder.Decode(&want); err != nil || !json.Valid(text) || !reflect.DeepEqual(v.Plain(), want) {
				t.Fatalf("%q is %#v, want %#v (%v)", text, v.Plain(), want, err)
			}
		}
	})
}
