package connector

import (
	"regexp"
	"strings"
)

var reference = regexp.MustCompile(`\$\{([A-Za-z_][A-Za-z0-9_]*)(:[^}]*)?\}`)

// Reference is a ${VAR} or ${VAR:default} in a user's setting.
type Reference struct {
	Name       string
	Default    string
	HasDefault bool
}

// Expand replaces each reference in a template with what resolve returns. The
// replacements are not expanded again.
func Expand(template string, resolve func(Reference) (string, error)) (string, error) {
	if !strings.Contains(template, "${") {
		return template, nil
	}
	var failure error
	expanded := reference.ReplaceAllStringFunc(template, func(match string) string {
		name, fallback, has := strings.Cut(match[2:len(match)-1], ":")
		text, err := resolve(Reference{Name: name, Default: fallback, HasDefault: has})
		if failure == nil {
			failure = err
		}
		return text
	})
	return expanded, failure
}

// References lists the references in a template.
func References(template string) []Reference {
	var found []Reference
	_, _ = Expand(template, func(r Reference) (string, error) {
		found = append(found, r)
		return "", nil
	})
	return found
}
