package connector

import (
	"strings"
	"testing"
)

func TestOrigins(t *testing.T) {
	for _, c := range []struct {
		text, origin string
		cleartext    bool
	}{
		{" HTTPS://API.example:443/v1#a ", "https://api.example", false},
		{"https://api.example:80", "https://api.example:80", false},
		{"http://api.example:80", "http://api.example", true},
		{"http://localhost.example", "http://localhost.example", true},
		{"http://LocalHost:1", "http://localhost:1", false},
		{"http://[::1]:80", "http://[::1]", false},
	} {
		u, err := ParseBaseURL(c.text)
		if err != nil || Origin(u) != c.origin || IsCleartext(u) != c.cleartext {
			t.Errorf("%q gave %v, %v; want %s and cleartext %v", c.text, u, err, c.origin, c.cleartext)
		}
	}
}

func TestBadBaseURLsAreRefusedWithoutBeingQuoted(t *testing.T) {
	for _, text := range []string{"hush.example", "/hush", "ftp://hush.example", "https://:1/hush", "https://a:hush@api.example", "https://hush%zz"} {
		if _, err := ParseBaseURL(text); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
