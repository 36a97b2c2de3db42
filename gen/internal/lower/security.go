package lower

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

const bearerScheme = "bearer"

// security turns a spec's schemes and requirements into a connector's.
type security struct {
	*lowering
	schemes []connector.Scheme
	// byKey maps the spec's names to ours. A scheme that needs nothing on the
	// request maps to "", and one that nw cannot do is absent.
	byKey    map[string]string
	declared []spec.Scheme
	// blanket, if set, applies to every operation.
	blanket connector.Security
	// guessed says that the spec has no scheme, so the blanket is a guess.
	guessed bool
	// scopes are those that the served operations ask for.
	scopes []string
}

// challengeSchemes need more than a fixed header.
var challengeSchemes = words.Set("digest ntlm negotiate hoba mutual oauth scram-sha-1 scram-sha-256 vapid aws4-hmac-sha256 dpop")

// prefixedToken finds API keys in Authorization that are named for their prefix.
var prefixedToken = regexp.MustCompile(`(?i)^(bot)[ _-]?token|(bearer)`)

func newSecurity(l *lowering, operations []*spec.Operation) *security {
	s := &security{lowering: l, byKey: map[string]string{}, declared: l.Document.Schemes()}
	if auth := l.config.Auth; auth != nil {
		if s.blanket = (connector.Security{}); auth.Scheme != nil {
			s.schemes, s.blanket = []connector.Scheme{*auth.Scheme}, connector.Security{{auth.Scheme.Name}}
		}
		return s
	}
	for _, declared := range s.declared {
		s.adopt(declared)
	}
	s.nameVariables()
	secured, public := 0, 0
	for _, o := range operations {
		requirements, _ := l.Document.SecurityOf(o)
		if slices.ContainsFunc(requirements, func(r openapi3.SecurityRequirement) bool { return len(r) > 0 }) {
			secured++
		} else if requirements != nil {
			public++
		}
	}
	switch {
	case len(s.declared) == 0:
		s.blanket, s.guessed = connector.Security{{s.bearer("TOKEN")}, {}}, true
	case secured == 0 && public < len(operations):
		l.diags.Warnf("security-unused", s.declared[0].Pos, "no operation asks for a security scheme; one is sent if its secret is set")
		for _, scheme := range s.schemes {
			s.blanket = append(s.blanket, []string{scheme.Name})
		}
		s.blanket = append(s.blanket, []string{})
	case public > secured:
		l.diags.Warnf("security-public", s.declared[0].Pos, "%d of %d operations say that they need no credential, so they get none", public, len(operations)).
			WithFix("if they do need one, pass --auth, or set auth in connectors.yaml")
	}
	return s
}

func (s *security) adopt(declared spec.Scheme) {
	scheme := connector.Scheme{Name: declared.Key, In: connector.InHeader, Param: "Authorization"}
	switch kind := declared.Type + " " + declared.Scheme; {
	case declared.Type == "oauth2", declared.Type == "openidconnect":
		s.byKey[declared.Key] = s.bearer("ACCESS_TOKEN")
		return
	case kind == "http bearer", kind == "http jwt":
		s.byKey[declared.Key] = s.bearer("TOKEN")
		return
	case declared.Type == "mutualtls":
		s.byKey[declared.Key] = ""
		return
	case kind == "http basic":
		scheme.Prefix, scheme.Base64, scheme.Secrets = "Basic", true, []string{"BASIC_AUTH"}
	case declared.Type == "http" && connector.IsToken(declared.Scheme) && !challengeSchemes[declared.Scheme]:
		scheme.Prefix, scheme.Secrets = capitalize(declared.Scheme), []string{"API_KEY"}
	case declared.Type == "apikey" && canCarryKey(declared.In, declared.Name):
		scheme.In, scheme.Param, scheme.Secrets = connector.Location(declared.In), declared.Name, []string{"API_KEY"}
		if match := prefixedToken.FindStringSubmatch(declared.Key + " " + declared.Description); match != nil && fillsAuthorization(scheme) {
			scheme.Prefix = capitalize(strings.ToLower(match[1] + match[2]))
			s.diags.Warnf("security-prefix", declared.Pos, "the scheme %s is read as \"Authorization: %s <secret>\"", declared.Key, scheme.Prefix).
				WithFix("if the API wants the bare secret, pass --auth header:Authorization")
		}
	default:
		s.diags.Warnf("security-type", declared.Pos, "nw cannot use the security scheme %s (%s)", declared.Key, strings.TrimSpace(kind))
		return
	}
	s.byKey[declared.Key] = s.add(scheme)
}

func canCarryKey(in, name string) bool {
	if in == "query" {
		return name != ""
	}
	return (in == "header" || in == "cookie") && connector.IsToken(name)
}

func capitalize(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func fillsAuthorization(scheme connector.Scheme) bool {
	return scheme.In == connector.InHeader && strings.EqualFold(scheme.Param, "Authorization")
}

// add returns the name of the scheme, or of an earlier one that is sent alike.
func (s *security) add(scheme connector.Scheme) string {
	for _, other := range s.schemes {
		if other.In == scheme.In && strings.EqualFold(other.Param, scheme.Param) && other.Prefix == scheme.Prefix && other.Name != bearerScheme {
			return other.Name
		}
	}
	for scheme.Name == bearerScheme || slices.ContainsFunc(s.schemes, func(other connector.Scheme) bool { return other.Name == scheme.Name }) {
		scheme.Name += "_key"
	}
	s.schemes = append(s.schemes, scheme)
	return scheme.Name
}

// bearer returns the one scheme for all bearer tokens. The first kind that a
// spec declares names the preferred variable; TOKEN always works.
func (s *security) bearer(suffix string) string {
	i := slices.IndexFunc(s.schemes, func(scheme connector.Scheme) bool { return scheme.Name == bearerScheme })
	if i < 0 {
		i, s.schemes = len(s.schemes), append(s.schemes, connector.Scheme{Name: bearerScheme, In: connector.InHeader, Param: "Authorization", Prefix: "Bearer"})
	}
	for _, variable := range []string{s.Connector.Variable(suffix), s.Connector.Variable("TOKEN")} {
		if !slices.Contains(s.schemes[i].Secrets, variable) {
			s.schemes[i].Secrets = append(s.schemes[i].Secrets, variable)
		}
	}
	return bearerScheme
}

// nameVariables turns suffixes into variables. Two schemes of one type add their names.
func (s *security) nameVariables() {
	counts := map[string]int{}
	for _, scheme := range s.schemes {
		counts[scheme.Secrets[0]]++
	}
	for i, scheme := range s.schemes {
		if suffix := scheme.Secrets[0]; scheme.Name != bearerScheme {
			s.schemes[i].Secrets = s.variables(scheme.Name, suffix, counts[suffix] > 1)
		}
	}
}

// variables spells a scheme's name both ways that people would: APP_KEY and APPKEY.
func (s *security) variables(name, suffix string, qualified bool) []string {
	if !qualified {
		return []string{s.Connector.Variable(suffix)}
	}
	split := strings.ToUpper(strings.Join(words.Split(ascii(name)), "_"))
	plain := strings.ToUpper(strings.Trim(nonWord.ReplaceAllString(ascii(name), "_"), "_"))
	return slices.Compact([]string{s.Connector.Variable(split + "_" + suffix), s.Connector.Variable(plain + "_" + suffix)})
}

// of returns an operation's alternatives.
func (s *security) of(o *spec.Operation) (connector.Security, error) {
	requirements, pos := s.Document.SecurityOf(o)
	if s.collectScopes(requirements); s.blanket != nil {
		return s.blanket, nil
	}
	alternatives := connector.Security{}
	unusable := ""
requirements:
	for _, requirement := range requirements {
		names := []string{}
		for _, key := range slices.Sorted(maps.Keys(requirement)) {
			name, usable := s.byKey[key]
			if !usable && !slices.ContainsFunc(s.declared, func(d spec.Scheme) bool { return d.Key == key }) {
				if name, usable = s.standIn(), true; name != "" {
					s.diags.Warnf("security-undefined", pos, "the security scheme %s is not defined; %s stands in for it", key, name)
				}
			}
			if !usable {
				unusable = key
				continue requirements
			}
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		for _, choice := range s.splitRivals(names) {
			if !slices.ContainsFunc(alternatives, func(other []string) bool { return slices.Equal(other, choice) }) {
				alternatives = append(alternatives, choice)
			}
		}
	}
	if len(alternatives) == 0 && unusable != "" {
		return nil, fmt.Errorf("it needs the security scheme %s, which nw cannot use; --auth replaces it", unusable)
	}
	return alternatives, nil
}

// standIn is the scheme that an undefined one most likely means.
func (s *security) standIn() string {
	if len(s.schemes) == 1 {
		return s.schemes[0].Name
	}
	return s.bearer("TOKEN")
}

// splitRivals makes alternatives of schemes that a spec asks for together,
// though only one can fill Authorization.
func (s *security) splitRivals(names []string) connector.Security {
	var rivals, others []string
	for _, name := range names {
		if fillsAuthorization(*s.scheme(name)) {
			rivals = append(rivals, name)
		} else {
			others = append(others, name)
		}
	}
	if len(rivals) < 2 {
		return connector.Security{names}
	}
	var choices connector.Security
	for _, rival := range rivals {
		choices = append(choices, append(slices.Clone(others), rival))
	}
	return choices
}

func (s *security) scheme(name string) *connector.Scheme {
	return &s.schemes[slices.IndexFunc(s.schemes, func(scheme connector.Scheme) bool { return scheme.Name == name })]
}

// finish keeps the schemes that are used, and moves the commonest requirement
// from the tools to the connector.
func (s *security) finish() {
	counts, used := map[string]int{}, map[string]bool{}
	commonest := ""
	keys := make([]string, len(s.Tools))
	for i, tool := range s.Tools {
		keys[i] = fmt.Sprintf("%q", tool.Security)
		if counts[keys[i]]++; counts[keys[i]] > counts[commonest] {
			commonest, s.Connector.Security = keys[i], tool.Security
		}
		for _, name := range slices.Concat(tool.Security...) {
			used[name] = true
		}
	}
	for i, tool := range s.Tools {
		if keys[i] == commonest {
			tool.Security = nil
		}
	}
	s.completeOAuth()
	s.Connector.Schemes = slices.DeleteFunc(s.schemes, func(scheme connector.Scheme) bool { return !used[scheme.Name] })
	if s.guessed && len(s.Connector.Schemes) == 1 {
		s.diags.Warnf("security-none", s.Document.Root.Pos, "the spec has no security scheme; %s is sent as a bearer token if it is set", s.Connector.Variable("TOKEN")).
			WithFix("to say how the API authenticates, pass --auth bearer, header:NAME, query:NAME or none")
	}
}
