package lower

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

// Parameters that carry a credential are told by their names, as words.Fold
// gives them. "token" and "key" mean many things, so their description must say so.
var (
	tokenName = regexp.MustCompile(`^x?(access|oauth|auth|bearer)token$`)
	keyName   = regexp.MustCompile(`^(x[a-z]{0,12}|ocpapimsubscription|subscription)?(api(key|token))$|^ocpapimsubscriptionkey$|^privatetoken$`)

	tokenProse = regexp.MustCompile(`(?i)^\W*(the |an |your )?(authentication|authorization|auth|oauth|oauth ?2(\.0)?|bearer|api) (access )?token`)
	keyProse   = regexp.MustCompile(`(?i)^\W*(the |an |your )?api[ _-]?key(\W*$|[.,] | to (use|authenticate)| for auth)`)
)

// takes reports whether a parameter carries a credential, and so must not be
// an argument. One that no scheme covers becomes a scheme of its own.
func (s *security) takes(tool *Tool, p *spec.Parameter) bool {
	in := connector.Location(p.In)
	if in == connector.InPath {
		return false
	}
	fills := func(scheme connector.Scheme) bool {
		return scheme.In == in && (scheme.Param == p.Name || (in == connector.InHeader && strings.EqualFold(scheme.Param, p.Name)))
	}
	name := words.Fold(p.Name)
	isToken := tokenName.MatchString(name) || (name == "token" && tokenProse.MatchString(p.Description))
	isKey := keyName.MatchString(name) || (name == "key" && keyProse.MatchString(p.Description))
	switch {
	case in == connector.InHeader && (name == "authorization" || name == "proxyauthorization"):
		return true
	case s.uses(tool, fills), in == connector.InHeader && s.setsHeader(p.Name):
		return s.uses(tool, fills)
	case !isToken && !isKey && !slices.ContainsFunc(s.schemes, fills):
		return false
	case s.guessed, p.Required && (!isToken || !s.uses(tool, fillsAuthorization)):
		s.promote(tool, p)
	}
	return true
}

// takesField is takes for a field of a body, as in Slack's forms. Bodies hold
// tokens as data too, so only the plainest case counts.
func (s *security) takesField(tool *Tool, p schema.Property) bool {
	return p.Name == "token" && tokenProse.MatchString(p.Schema.Description) && !s.guessed &&
		tool.Body.Encoding != connector.JSON && s.uses(tool, fillsAuthorization)
}

func (s *security) uses(tool *Tool, test func(connector.Scheme) bool) bool {
	return slices.ContainsFunc(slices.Concat(tool.Security...), func(name string) bool { return test(*s.scheme(name)) })
}

// promote fills a parameter from a secret.
func (s *security) promote(tool *Tool, p *spec.Parameter) {
	taken := slices.ContainsFunc(s.schemes, func(scheme connector.Scheme) bool {
		return slices.Contains(scheme.Secrets, s.Connector.Variable("API_KEY"))
	})
	known := len(s.schemes)
	name := s.add(connector.Scheme{Name: p.Name, In: connector.Location(p.In), Param: p.Name, Secrets: s.variables(p.Name, "API_KEY", taken)})
	if len(s.schemes) > known {
		s.diags.Warnf("security-parameter", p.Node.Pos, "the parameter %s carries a credential, so it is filled from %s and is no argument", p.Name, s.scheme(name).Secrets[0])
	}
	alternatives := tool.Security
	if len(alternatives) == 0 {
		alternatives = connector.Security{{}}
	}
	tool.Security = nil
	for _, names := range alternatives {
		tool.Security = append(tool.Security, append(slices.Clone(names), name))
	}
	if !p.Required {
		tool.Security = append(tool.Security, alternatives...)
	}
}
