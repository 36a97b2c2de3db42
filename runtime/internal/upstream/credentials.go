package upstream

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
)

// credential is a secret in the form and place in which it is sent.
type credential struct {
	in          connector.Location
	name, value string
}

// credentials picks the first alternative whose secrets are all set, and
// anonymous access only when there is none.
func (a *Account) credentials(tool *connector.Tool) ([]credential, error) {
	security := a.connector.SecurityOf(tool)
	anonymous := len(security) == 0
alternatives:
	for _, names := range security {
		if len(names) == 0 {
			anonymous = true
			continue
		}
		found := make([]credential, len(names))
		for i, name := range names {
			var err error
			if found[i], err = a.credential(a.connector.Scheme(name)); err != nil {
				return nil, err
			}
			if found[i].value == "" {
				continue alternatives
			}
		}
		return found, nil
	}
	if anonymous {
		return nil, nil
	}
	return nil, a.missing(a.describe(security))
}

// credential has no value when the scheme's secret is not set.
func (a *Account) credential(scheme *connector.Scheme) (credential, error) {
	for _, variable := range scheme.Secrets {
		secret, err := a.optionalSecret(variable)
		switch {
		case err != nil:
			return credential{}, err
		case secret == "":
			continue
		case hasControl(secret):
			return credential{}, connector.Fatal.Errorf("CONFIG_INVALID", "%s holds a line break or another control character", variable)
		}
		return credential{scheme.In, scheme.Param, a.present(scheme, secret)}, nil
	}
	return credential{}, nil
}

// present gives a secret the encoding and prefix of its scheme.
func (a *Account) present(scheme *connector.Scheme, secret string) string {
	if scheme.Base64 {
		// A user name is often public, unless it is a key with a dummy password.
		user, password, paired := strings.Cut(secret, ":")
		if len(password) <= 1 {
			a.remember(user)
		} else {
			a.remember(password)
		}
		if !paired {
			secret += ":"
		}
		secret = base64.StdEncoding.EncodeToString([]byte(secret))
	}
	// People often paste a token together with its prefix.
	if word, _, spaced := strings.Cut(secret, " "); scheme.Prefix == "" || (spaced && strings.EqualFold(word, scheme.Prefix)) {
		return secret
	}
	return scheme.Prefix + " " + secret
}

func (a *Account) describe(security connector.Security) string {
	var choices []string
	for _, names := range security {
		var needs []string
		for _, name := range names {
			needs = append(needs, strings.Join(a.connector.Scheme(name).Secrets, " or "))
		}
		if choice := strings.Join(needs, " and "); choice != "" && !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	return strings.Join(choices, ", or ")
}

// Unsigned is a hint to append when an API refuses a request that went without
// a credential, although the tool can send one.
func (a *Account) Unsigned(r *Request, tool *connector.Tool) string {
	if choices := a.describe(a.connector.SecurityOf(tool)); len(r.credentials) == 0 && choices != "" {
		return "; no credential was sent: set " + choices
	}
	return ""
}
