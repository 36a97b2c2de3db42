package connector

import (
	"errors"
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	unset := errors.New("unset")
	resolve := func(ref Reference) (string, error) {
		switch {
		case ref.Name == "A":
			return "${B}", nil
		case ref.HasDefault:
			return ref.Default, nil
		}
		return "", unset
	}
	for template, want := range map[string]string{
		"${A}/${A:x}": "${B}/${B}", "${B:http://host:1}": "http://host:1", "a${B:}b": "ab", "$A ${1} ${A": "$A ${1} ${A",
	} {
		if got, err := Expand(template, resolve); got != want || err != nil {
			t.Errorf("Expand(%q) = %q, %v; want %q", template, got, err, want)
		}
	}
	if _, err := Expand("${B}${A}", resolve); !errors.Is(err, unset) {
		t.Errorf("a later reference hid the error: %v", err)
	}
}

// Writing each reference back as it was spelled must give the template.
func FuzzExpand(f *testing.F) {
	f.Add("a${B}${C:d:e}${${F:}")
	f.Fuzz(func(t *testing.T, template string) {
		got, err := Expand(template, func(ref Reference) (string, error) {
			if ref.HasDefault {
				return "${" + ref.Name + ":" + ref.Default + "}", nil
			}
			return "${" + ref.Name + "}", nil
		})
		if got != template || err != nil || len(References(template)) > strings.Count(template, "${") {
			t.Fatalf("%q became %q, %v", template, got, err)
		}
	})
}
