package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
)

// collectScopes adds what an operation needs, unless the scopes so far serve it.
// Of its alternatives it takes one that only reads, if there is one.
func (s *security) collectScopes(requirements openapi3.SecurityRequirements) {
	var alternatives [][]string
	for _, requirement := range requirements {
		var scopes []string
		for _, declared := range s.declared {
			if declared.Type == "oauth2" {
				scopes = append(scopes, requirement[declared.Key]...)
			}
		}
		if scopes != nil && !slices.ContainsFunc(scopes, func(scope string) bool { return !slices.Contains(s.scopes, scope) }) {
			return
		} else if scopes != nil {
			alternatives = append(alternatives, scopes)
		}
	}
	if alternatives == nil {
		return
	}
	narrowest := max(0, slices.IndexFunc(alternatives, func(scopes []string) bool {
		return !slices.ContainsFunc(scopes, func(scope string) bool { return !strings.Contains(strings.ToLower(scope), "read") })
	}))
	s.scopes = slices.Compact(slices.Sorted(slices.Values(append(s.scopes, alternatives[narrowest]...))))
}

// completeOAuth gives the bearer scheme the spec's flows, and fills in what a
// user's OAuth client leaves out.
func (s *security) completeOAuth() {
	fromSpec := connector.OAuth{Grant: connector.UserGrant, Scopes: s.scopes}
	declaresOAuth := false
	for _, declared := range s.declared {
		if declaresOAuth = declaresOAuth || declared.Type == "oauth2" || declared.Type == "openidconnect"; declared.Flows == nil {
			continue
		}
		if flow := declared.Flows.ClientCredentials; flow != nil && fromSpec.Grant == connector.UserGrant {
			fromSpec.Grant, fromSpec.TokenURL = connector.ClientGrant, s.endpoint(declared, flow.TokenURL, connector.TokenURL)
		}
		if flow := declared.Flows.AuthorizationCode; flow != nil && fromSpec.AuthorizationURL == "" {
			fromSpec.AuthorizationURL = s.endpoint(declared, flow.AuthorizationURL, connector.AuthorizeURL)
			fromSpec.TokenURL = cmp.Or(fromSpec.TokenURL, s.endpoint(declared, flow.TokenURL, connector.TokenURL))
		}
	}
	for i := range s.schemes {
		switch scheme := &s.schemes[i]; {
		case scheme.Name == bearerScheme && declaresOAuth:
			scheme.OAuth = &fromSpec
		case scheme.OAuth != nil:
			own := *scheme.OAuth
			if len(own.Scopes) == 0 {
				own.Scopes = fromSpec.Scopes
			}
			// A service account's file names its own endpoint, and a user's endpoints go together.
			if own.Grant != connector.ServiceAccount && own.TokenURL == "" {
				own.TokenURL, own.AuthorizationURL = fromSpec.TokenURL, cmp.Or(own.AuthorizationURL, fromSpec.AuthorizationURL)
			}
			scheme.OAuth = &own
		}
	}
}

// endpoint holds a flow's URL to the rules for servers, since it gets secrets too.
func (s *security) endpoint(declared spec.Scheme, text, suffix string) string {
	if strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") {
		return text // the runtime resolves it against the base URL
	}
	_, err := s.chooseServer([]spec.Server{{URL: text}}, true)
	if err == nil && spec.IsURL(text) {
		return text
	}
	if text != "" && s.config.Auth == nil {
		s.diags.Warnf("oauth-url", declared.Pos, "the OAuth endpoint %q is a placeholder, relative or plain HTTP, so it is not used", text).
			WithFix("to fetch tokens, set %s when you run the server", s.Connector.Variable(suffix))
	}
	return ""
}
