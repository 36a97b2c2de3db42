package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
)

// AuthScheme is the name of the scheme that a user chose.
const AuthScheme = "auth"

// providerKeys are the keys that each provider reads, beside "provider".
var providerKeys = map[string][]string{
	"none":          nil,
	"static_token":  {"secret_key", "header_name", "prefix", "encoding"},
	"apikey_query":  {"secret_key", "name"},
	"apikey_cookie": {"secret_key", "name"},
}

func (p parser) auth(id string, n *tree.Node) *Auth {
	provider := n.Get("provider").String()
	keys, known := providerKeys[provider]
	for _, member := range n.Kids {
		// A key that no provider reads has been reported as unknown.
		elsewhere := slices.ContainsFunc(slices.Collect(maps.Values(providerKeys)), func(keys []string) bool { return slices.Contains(keys, member.Key) })
		if known && elsewhere && !slices.Contains(keys, member.Key) {
			p.diags.Errorf(member.Pos, "the provider %s does not use %s", provider, member.Key)
		}
	}
	auth, err := NewAuth(id, n)
	p.check(n, err)
	return auth
}

// NewAuth makes the credential that an auth block describes.
func NewAuth(id string, n *tree.Node) (*Auth, error) {
	scheme := &connector.Scheme{Name: AuthScheme, Param: n.Get("name").String()}
	suffix := "API_KEY"
	switch provider := n.Get("provider").String(); provider {
	case "static_token":
		scheme.In, scheme.Param = connector.InHeader, cmp.Or(n.Get("header_name").String(), "Authorization")
		scheme.Base64 = n.Get("encoding") != nil
		if prefix := n.Get("prefix"); prefix != nil {
			scheme.Prefix = strings.TrimSpace(prefix.String())
		} else if strings.EqualFold(scheme.Param, "Authorization") {
			scheme.Prefix = "Bearer"
		}
		if !spec.IsToken(scheme.Param) || IsTransportHeader(strings.ToLower(scheme.Param)) {
			return nil, fmt.Errorf("%q cannot be the name of a credential's header", scheme.Param)
		}
		if scheme.Base64 {
			suffix = "BASIC_AUTH"
		} else if scheme.Prefix != "" {
			suffix = "TOKEN"
		}
	case "apikey_query", "apikey_cookie":
		if scheme.In = connector.Location(strings.TrimPrefix(provider, "apikey_")); scheme.Param == "" {
			return nil, fmt.Errorf("the provider %s needs a name", provider)
		}
	default:
		return &Auth{}, nil
	}
	scheme.Secrets = spellings(cmp.Or(n.Get("secret_key").String(), strings.ToUpper(id)+"_"+suffix))
	return &Auth{scheme}, nil
}

// spellings are a variable's name as written, then in upper case.
func spellings(name string) []string { return slices.Compact([]string{name, strings.ToUpper(name)}) }

// AuthBlock turns the value of --auth into the block that says the same in YAML.
func AuthBlock(flag string) (*tree.Node, error) {
	block := func(pairs ...string) *tree.Node {
		n := tree.NewObject()
		for i := 0; i < len(pairs); i += 2 {
			n.Set(pairs[i], tree.NewString(pairs[i+1]))
		}
		return n
	}
	place, name, _ := strings.Cut(flag, ":")
	name, prefix, _ := strings.Cut(name, ":")
	switch place = strings.ToLower(place); {
	case flag == "none":
		return block("provider", "none"), nil
	case place == "bearer" && name == "":
		return block("provider", "static_token"), nil
	case place == "basic" && name == "":
		return block("provider", "static_token", "prefix", "Basic", "encoding", "base64"), nil
	case place == "header" && name != "":
		return block("provider", "static_token", "header_name", name, "prefix", prefix), nil
	case (place == "query" || place == "cookie") && name != "":
		return block("provider", "apikey_"+place, "name", flag[len(place)+1:]), nil
	}
	return nil, fmt.Errorf("%q is not bearer, basic, header:NAME, header:NAME:PREFIX, query:NAME, cookie:NAME or none", flag)
}
