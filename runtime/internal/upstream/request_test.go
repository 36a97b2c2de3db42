package upstream

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"mime"
	"mime/multipart"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/args"
	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/tenant"
)

const rounds = 2000

// randomText is made of what means something to one encoding or another.
func randomText(r *rand.Rand) string {
	parts := []string{"a", "7", ".", "..", "/", `\`, "?", "#", "&", "=", "+", " ", "%", "%2e", "%2F", ";", ",", "@", ":", "[", "\"", "'", "<", "]]>", "\r\n", "\t", "--", "é", "😀"}
	var text strings.Builder
	for range r.IntN(5) {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

func listOf(texts ...string) value.Value {
	list := value.Value{Kind: value.Array}
	for _, text := range texts {
		list.Kids = append(list.Kids, value.Text(text))
	}
	return list
}

func objectOf(key, text string) value.Value {
	return value.Value{Kind: value.Object, Kids: []value.Value{value.Text(text).Named(key)}}
}

// build makes a request, which these tests never send.
func build(tool *connector.Tool, values ...value.Value) (*Request, error) {
	config := &tenant.Config{Values: func(string) (string, bool) { return "", false }}
	return NewClient(Options{}).Build(NewAccount(&connector.Connector{ID: "t"}, config, "https://api.invalid/v1"), tool, values)
}

func mustBuild(t *testing.T, tool *connector.Tool, values ...value.Value) *Request {
	t.Helper()
	request, err := build(tool, values...)
	if err != nil {
		t.Fatalf("%v: %v", values, err)
	}
	return request
}

func TestAPathValueStaysOneSegment(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	styles := []connector.Style{connector.Simple, connector.Label, connector.Matrix}
	built := 0
	for range 5 * rounds {
		arg := connector.Arg{Name: "p", In: connector.InPath, Style: styles[r.IntN(3)], Explode: r.IntN(2) == 0, AllowReserved: r.IntN(2) == 0}
		v := []value.Value{value.Text(randomText(r)), listOf(), listOf(randomText(r), randomText(r)), objectOf(randomText(r), randomText(r))}[r.IntN(4)]
		request, err := build(&connector.Tool{Path: "/{p}/end", Args: []connector.Arg{arg}}, v)
		if _, refused := errors.AsType[args.Faults](err); refused {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		built++
		u, err := url.Parse(request.URL.String())
		if err != nil {
			t.Fatal(err)
		}
		segments := strings.Split(u.JoinPath().EscapedPath(), "/") // which resolves dots and empty segments
		if connector.Origin(u) != "https://api.invalid" || u.RawQuery+u.Fragment != "" || len(segments) != 4 || segments[1] != "v1" || segments[3] != "end" {
			t.Fatalf("%s as %+v gave %s", v.Append(nil), arg, u)
		}
		if got, _ := url.PathUnescape(segments[2]); arg.Style == connector.Simple && v.Kind == value.String && got != v.Text {
			t.Fatalf("%q arrives as %q", v.Text, got)
		}
	}
	if built < rounds {
		t.Errorf("only %d values were accepted", built)
	}
}

func TestQueriesAndFormsRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range rounds {
		in := []connector.Location{connector.InQuery, connector.InField}[i%2]
		name, key, a, b := "n"+randomText(r), "k"+randomText(r), randomText(r), randomText(r)
		request := mustBuild(t, &connector.Tool{Path: "/", Body: &connector.Body{Encoding: connector.URLEncoded}, Args: []connector.Arg{
			{Name: name, In: in}, {Name: "list", In: in}, {Name: "spread", In: in, Style: connector.Form, Explode: true}, {Name: "deep", In: in, Style: connector.DeepObject},
		}}, value.Text(a), listOf(a, b), objectOf(key, b), objectOf(key, a))
		got, err := url.ParseQuery(request.URL.RawQuery + string(request.Body))
		if want := (url.Values{name: {a}, "list": {a, b}, key: {b}, "deep[" + key + "]": {a}}); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestMultipartRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	tool := &connector.Tool{Path: "/", Body: &connector.Body{Encoding: connector.Multipart, MediaType: "multipart/form-data"}, Args: []connector.Arg{
		{Name: "list", In: connector.InField}, {Name: "doc", In: connector.InField, File: true},
	}}
	asBrowsersDo := strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A")
	for range rounds {
		a, b, filename, content := randomText(r), randomText(r), "f"+randomText(r), "\x00\xff"+randomText(r)
		doc := objectOf("filename", filename)
		doc.Kids = append(doc.Kids, value.Text(base64.StdEncoding.EncodeToString([]byte(content))).Named("base64"))
		request := mustBuild(t, tool, listOf(a, b), doc)
		_, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
		var got [][3]string
		for reader := multipart.NewReader(bytes.NewReader(request.Body), parameters["boundary"]); ; {
			part, err := reader.NextPart()
			if err != nil {
				break
			}
			data, _ := io.ReadAll(part)
			_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
			got = append(got, [3]string{part.FormName(), disposition["filename"], string(data)})
		}
		if want := [][3]string{{"list", "", a}, {"list", "", b}, {"doc", asBrowsersDo.Replace(filename), content}}; !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestXMLRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	tool := &connector.Tool{Path: "/", Args: []connector.Arg{{Name: "id", In: connector.InField}, {Name: "teas", In: connector.InField}}, Body: &connector.Body{
		Encoding: connector.XML, Elements: []connector.Element{
			{Name: "pot", Children: []int{1, 2}}, {Field: "id", Name: "id", Attribute: true},
			{Field: "teas", Name: "menu", List: true, Wrapped: true, Children: []int{3}}, {Name: "tea", Prefix: "t", Namespace: "urn:tea"},
		},
	}}
	type pot struct {
		ID   string   `xml:"id,attr"`
		Teas []string `xml:"menu>tea"`
	}
	for range rounds {
		want := pot{randomText(r), []string{randomText(r), randomText(r)}}
		request := mustBuild(t, tool, value.Text(want.ID), listOf(want.Teas...))
		var got pot
		if err := xml.Unmarshal(request.Body, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s is read as %q, %v", request.Body, got, err)
		}
	}
}

func TestASpecsPlainHTTPServerGetsNoOptionalCredential(t *testing.T) {
	c := &connector.Connector{
		ID: "t", Server: "http://api.invalid", Security: connector.Security{{"key"}, {}},
		Schemes: []connector.Scheme{{Name: "key", In: connector.InHeader, Param: "X-Key", Secrets: []string{"T_API_KEY"}}},
	}
	for _, given := range []struct {
		secret, baseURL string
		refused         bool
	}{{"", "", false}, {"secret", "", true}, {"secret", c.Server, false}} {
		config := &tenant.Config{Values: func(name string) (string, bool) {
			return map[string]string{"T_API_KEY": given.secret}[name], true
		}}
		if _, err := NewClient(Options{}).Build(NewAccount(c, config, given.baseURL), &connector.Tool{Path: "/"}, nil); (err != nil) != given.refused {
			t.Errorf("%+v gave %v", given, err)
		}
	}
}
