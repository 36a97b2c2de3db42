package emit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
	"github.com/nw/nw/templates"
)

// CombinedName is the folder and the binary of the server with every connector.
const CombinedName = "combined"

// Summary is what the combined module needs of a connector, so that the
// connector itself need not stay in memory.
type Summary struct {
	templates.Connector
	Variables []templates.Variable
}

// Summarize describes a connector.
func Summarize(c *connector.Connector) Summary {
	return Summary{
		Connector: templates.Connector{ID: c.ID, Title: strings.Clone(cmp.Or(c.Title, c.ID)), Tools: len(c.Tools)},
		Variables: variables(c),
	}
}

// Module returns a connector's module, without its go.mod and go.sum.
func Module(c *connector.Connector, skipped int) (Files, error) {
	summary := Summarize(c)
	page := templates.Module{
		Name: c.ID, Title: summary.Title, Mode: string(connector.DefaultMode([]connector.Mode{c.Mode}, len(c.Tools))),
		Variables: summary.Variables, Skipped: skipped,
	}
	for _, tool := range c.Tools {
		kind := string(tool.Kind)
		if tool.Blocked {
			kind += ", blocked"
		}
		page.Tools = append(page.Tools, templates.Tool{Name: tool.Name, Kind: kind, Summary: words.Clip(diag.Printable(tool.Summary()), 120)})
	}
	sources := toolSources(c)
	sources["main.go"] = func() *jen.File { return mainFile(c.ID, "", []string{c.ID}) }
	return assemble(sources, page)
}

// Combined returns the module that serves all the connectors, without its go.mod
// and go.sum. pinned is the mode that the user chose, if any, and mode the one that results.
func Combined(pinned, mode connector.Mode, summaries []Summary) (Files, error) {
	page := templates.Module{Name: CombinedName, Combined: true, Mode: string(mode)}
	var ids []string
	for _, s := range summaries {
		ids, page.Connectors, page.Variables = append(ids, s.ID), append(page.Connectors, s.Connector), append(page.Variables, s.Variables...)
	}
	return assemble(map[string]func() *jen.File{"main.go": func() *jen.File { return mainFile(CombinedName, pinned, ids) }}, page)
}

func assemble(sources map[string]func() *jen.File, page templates.Module) (Files, error) {
	files := Files{}
	for path, template := range map[string]string{"README.md": "README.md", ".env.example": "env.example"} {
		var err error
		if files[path], err = templates.Render(template, page); err != nil {
			return nil, err
		}
	}
	return files, render(sources, files)
}

// variables lists what a connector reads from the environment.
func variables(c *connector.Connector) []templates.Variable {
	var list []templates.Variable
	add := func(name, meaning string, needed bool) {
		if !slices.ContainsFunc(list, func(v templates.Variable) bool { return v.Name == name }) {
			list = append(list, templates.Variable{Name: name, Meaning: strings.Clone(diag.Printable(meaning)), Needed: needed})
		}
	}
	simplest := simplestWayIn(c)
	for _, scheme := range c.Schemes {
		// A client that the user described is the way in; beside a spec's, a ready token is simpler.
		needed, chosen := slices.Contains(simplest, scheme.Name), scheme.Name == project.AuthScheme
		if o := scheme.OAuth; o != nil {
			for _, part := range oauthParts(o) {
				add(c.OAuthVariable(o, part[0]), part[1], needed && chosen && slices.Contains(o.Grant.Needs(), part[0]))
			}
			needed = needed && !chosen
		}
		if scheme.User != nil {
			add(scheme.User[0], "The user name.", needed)
		}
		if scheme.Relay {
			continue
		}
		add(scheme.Secrets[0], describeScheme(scheme), needed)
		for _, other := range scheme.Secrets[1:] {
			add(other, "The same as "+scheme.Secrets[0]+".", false)
		}
	}
	templated := map[string]string{c.BaseURL: "the base URL"}
	for _, header := range c.Headers {
		templated[header.Value] = "the header " + header.Name
	}
	for _, tool := range c.Tools {
		for _, arg := range tool.Args {
			if arg.Fixed != "" {
				templated[arg.Fixed] = "the argument " + arg.Name
			}
		}
	}
	for _, template := range slices.Sorted(maps.Keys(templated)) {
		for _, ref := range connector.References(template) {
			add(ref.Name, "Fills in "+templated[template]+".", !ref.HasDefault)
		}
	}
	if base := cmp.Or(c.BaseURL, c.Server); base != "" {
		add(c.Variable("BASE_URL"), "Replaces the base URL, "+base, false)
	} else {
		add(c.Variable("BASE_URL"), "The API's base URL.", true)
	}
	return list
}

// simplestWayIn names the schemes that a first run wants: those that most tools
// take, or, where most take none, those of the first that does.
func simplestWayIn(c *connector.Connector) (simplest []string) {
	ways := c.Security
	for _, tool := range c.Tools {
		if len(slices.Concat(ways...)) == 0 {
			ways = tool.Security
		}
	}
	for _, names := range ways {
		// A lone token is what most people have.
		if len(simplest) == 0 || (len(names) == 1 && c.Scheme(names[0]).Prefix == "Bearer" && len(c.Scheme(names[0]).Secrets) == 1) {
			simplest = names
		}
	}
	return simplest
}

// oauthParts are the suffixes of an OAuth client's variables, with their meanings.
func oauthParts(o *connector.OAuth) [][2]string {
	parts := [][2]string{{connector.ClientID, "The id of your OAuth app, to fetch tokens with."}, {connector.ClientSecret, "The app's secret."}}
	switch o.Grant {
	case connector.ServiceAccount:
		parts = [][2]string{{connector.AccountJSON, "The service account's JSON key."}, {connector.Subject, "A user that the service account acts for."}}
	case connector.AssertionGrant:
		parts = append(parts[:1], [2]string{connector.PrivateKey, "The app's private key, in PEM."}, [2]string{connector.KeyID, "That key's id."})
	}
	if o.Grant == connector.UserGrant || o.AuthorizationURL != "" {
		parts = append(parts, [2]string{connector.RefreshToken, "A refresh token. The login command gets and stores one instead."})
	}
	return append(parts, [2]string{connector.TokenURL, strings.TrimSpace("Replaces the token URL. " + o.TokenURL)}, [2]string{connector.Scopes, "Replaces the scopes that are asked for, separated by spaces."})
}

func describeScheme(scheme connector.Scheme) string {
	secret := "The secret"
	if scheme.User != nil {
		secret = "The password"
	} else if scheme.Base64 {
		secret = "user:password"
	}
	switch {
	case scheme.In == connector.InQuery:
		return secret + " for the query parameter " + scheme.Param + "."
	case scheme.Prefix != "":
		return secret + " for \"" + scheme.Param + ": " + scheme.Prefix + "\"."
	default:
		return secret + " for the " + string(scheme.In) + " " + scheme.Param + "."
	}
}
