package tree

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/nw/nw/gen/internal/diag"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestParseReadsWhatEditorsSave(t *testing.T) {
	const want = `{"z":"é😀","a":[1.10,null]}`
	const yaml = "z: é😀\na:\n  - 1.10\n  -\n"
	for name, text := range map[string]string{
		"compact.json":    want,
		"bom.json":        "\uFEFF" + want,
		"tabs.json":       "{\r\n\t\"z\":\t\"\\u00e9\\ud83d\\ude00\",\r\n\t\"a\": [1.10, null]\r\n}\r\n",
		"tabs.yaml":       "{\n\t\"z\": \"é😀\",\n\t\"a\": [1.10, null]\n}",
		"little.json":     inUTF16(binary.LittleEndian, want),
		"big.yaml":        inUTF16(binary.BigEndian, yaml),
		"bom.yaml":        "\uFEFF" + yaml,
		"crlf.yaml":       strings.ReplaceAll(yaml, "\n", "\r\n"),
		"markers.yaml":    "%YAML 1.2\n---\n" + yaml + "---\n",
		"flow.yaml":       "{z: é😀, a: [1.10, ~],} # remark",
		"surrogates.yaml": "z: \"é\\uD83D\\uDE00\"\na: [1.10, null]",
	} {
		var diags diag.List
		if got := Parse(name, []byte(text), &diags).Root.JSON(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestParseKeepsWhatYAMLMeans(t *testing.T) {
	for text, want := range map[string]string{
		"[NO, on, 2024-06-01, 010, 1_000, 1:30, .inf]":    `["NO","on","2024-06-01","010","1_000","1:30",".inf"]`,
		"- 123456789012345678901234567890\n- True\n- '1'": `[123456789012345678901234567890,true,"1"]`,
		"200: a\ntrue: b":  `{"200":"a","true":"b"}`,
		"a: &x [1]\nb: *x": `{"a":[1],"b":[1]}`,
		"- &a {k: 1, l: 1}\n- &b {l: 2, m: 2}\n- {<<: [*a, *b], k: 3}": `[{"k":1,"l":1},{"l":2,"m":2},{"k":3,"l":1,"m":2}]`,
		"'<<': {a: 1}":           `{"<<":{"a":1}}`,
		"a: 1\nb: 2\na: 3":       `{"a":3,"b":2}`,
		"a: |\r\n  x\r\n  y\r\n": `{"a":"x\ny\n"}`,
	} {
		if got := Parse("a.yaml", []byte(text), &diag.List{}).Root.JSON(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestParseSaysWhereAndWhyItRefuses(t *testing.T) {
	// Each level doubles a long text, so the limit is passed with few values.
	bomb := "a0: &a0 " + strings.Repeat("x", 6400)
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("\na%d: &a%[1]d [*a%d, *a%[2]d]", i, i-1)
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.json", " \n", "2:1 the file is empty"},
		{"a.yaml", "# remark", "1:1 the file is empty"},
		{"a.json", "{\n \"é\": 1,\n}", "invalid JSON"},
		{"a.json", `{"a": [1`, "1:9 invalid JSON: the file ends too early"},
		{"a.json", "{}\n{}", "2:1 invalid JSON: text follows"},
		{"a.yaml", "a:\n\tb: 1", "2:1 invalid YAML"},
		{"a.yaml", "a: caf\xe9", "1:7 the file is not UTF-8"},
		{"a.yaml", "<!DOCTYPE html>", "1:1 this is HTML"},
		{"a.yaml", "```yaml\na: 1\n```", "1:1 the file starts with a Markdown fence"},
		{"a.json", "// remark\n{}", "1:1 the file starts with a comment"},
		{"a.yaml", "a: 1\n---\nb: 2", "3:1 the file holds a second"},
		{"a.yaml", "a: {{b}}", "1:5 a key must be text"},
		{"a.json", strings.Repeat("[", 100_000), "nests more than"},
		{"a.yaml", strings.Repeat("- ", MaxDepth+1) + "a", "nests more than"},
		{"a.yaml", "a: &a [*a]", "nests more than"},
		{"a.yaml", "a: &a {<<: *a}", "nests more than"},
		{"a.yaml", bomb, "aliases expand"},
	} {
		var diags diag.List
		if root := Parse(c.name, []byte(c.text), &diags).Root; root != nil || len(diags.Items) != 1 {
			t.Errorf("%.40q was not refused with one error", c.text)
			continue
		}
		d := diags.Items[0]
		if got := fmt.Sprintf("%d:%d %s", d.Line, d.Column, d.Message); !strings.Contains(got, c.want) {
			t.Errorf("%.40q gave %q, want %q", c.text, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a":[1e3,"\ud83d",null],"a":true}`, "a: &x {b: !!int 1}\nc: {<<: *x}\n", "- |\n x\n- ? a\n", "\xff\xfea\x00", `a: "\uD83D\uDE00"`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, parse := range []func(string, []byte, *diag.List) Document{Parse, ParseConfig} {
			var diags diag.List
			root := parse("a.yaml", data, &diags).Root
			if (root == nil) != diags.Failed() {
				t.Fatalf("the root is %s, but failed is %v", root.JSON(), diags.Failed())
			}
			text := root.JSON()
			if again := Parse("a.json", []byte("["+text+"]"), &diags).Root.Child("0"); !json.Valid([]byte(text)) || (again != nil && again.JSON() != text) {
				t.Fatalf("%s is read again as %s", text, again.JSON())
			}
		}
	})
}
