package redact

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/internal/value"
)

func randomText(r *rand.Rand, length int) string {
	alphabet := []rune(`nu019AZ"\/+&<= %,:é`)
	text := make([]rune, length)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func TestEchoesAreRemovedAndJSONStaysValid(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	plain := func(text string) string { return text }
	inJSON := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for range 1000 {
		secret := randomText(r, minLength+r.IntN(30))
		secrets := Secrets{}.With(secret)
		for _, encode := range []func(string) string{plain, inJSON, inBase64, url.QueryEscape, url.PathEscape, html.EscapeString} {
			echo := encode(randomText(r, r.IntN(4)) + secret + randomText(r, r.IntN(4)))
			document := value.Value{Kind: value.Object, Kids: []value.Value{value.Text("kept\n").Named("other"), value.Text(echo).Named(echo)}}
			cleaned := secrets.JSON(document.Append(nil))
			var got map[string]string
			if err := json.Unmarshal(cleaned, &got); err != nil || got["other"] != "kept\n" || len(got) != 2 {
				t.Fatalf("without %q, %s became %s: %v", secret, document.Append(nil), cleaned, err)
			}
			delete(got, "other")
			for key, text := range got {
				for _, text := range []string{key, text, secrets.String(echo)} {
					if !strings.Contains(text, Mark) || strings.Contains(text, secret) {
						t.Fatalf("%q is still in %q", secret, text)
					}
				}
			}
		}
	}
}

func TestNoPartOfALongerSecretSurvives(t *testing.T) {
	if got := (Secrets{}).With("12345678", "short").With("12345678-and-more").String("12345678-and-more, shortly"); got != Mark+", shortly" {
		t.Errorf("got %q", got)
	}
}
