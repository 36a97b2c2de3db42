//go:build corpus

package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/verify"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
	"github.com/nw/nw/runtime/words"
)

// vendorSpec is the path of one of the shared specs.
func vendorSpec(t *testing.T, file string) string {
	path := filepath.Join(shared(t), "specs", file)
	if strings.HasSuffix(file, ".tar.gz") {
		return unpack(t, path)
	}
	return path
}

func compileVendor(t *testing.T, file, auth string) *gen.Compiled {
	t.Helper()
	noEnv := func(string) (string, bool) { return "", false }
	compilation, err := gen.Compile(t.Context(), gen.Options{ConnectorID: "v", Path: vendorSpec(t, file), Auth: auth, Env: noEnv})
	must(t, err)
	return compilation.Connectors[0]
}

// pointedAt keeps every request, also one for a token, from the vendor's own hosts.
func pointedAt(api *upstream, variable, secret string) shell {
	return shell{env: map[string]string{"V_BASE_URL": api.URL, "V_TOKEN_URL": api.URL, variable: secret}}
}

func TestCorpusCredentials(t *testing.T) {
	const secret, bearer = "user:password", "Bearer user:password"
	// These never belong in a header or a query. A body may hold a token as data, and a plain "token" means many things.
	credentials := strings.Fields("authorization accesstoken oauthtoken apikey xauthkey xauthemail")
	for _, c := range []struct {
		file, auth, variable, tool, request, authorization string
		// forbidden is a further name for the credential, wherever it stands.
		forbidden string
	}{
		{"github.json.gz", "", "V_TOKEN", "users_get_authenticated", "/user", bearer, ""},
		{"slack.json.gz", "", "V_TOKEN", "auth_test", "/auth.test", bearer, "token"},
		{"stripe.yaml.gz", "", "V_TOKEN", "get_balance", "/v1/balance", bearer, ""},
		{"notion.json", "bearer", "V_TOKEN", "get_self", "/v1/users/me", bearer, ""},
		{"discord.json.gz", "", "V_API_KEY", "get_my_user", "/users/@me", "Bot " + secret, ""},
		{"cloudflare.json.gz", "bearer", "V_TOKEN", "zones_get", "/zones", bearer, ""},
		{"twilio.json.gz", "", "V_BASIC_AUTH", "list_account", "/2010-04-01/Accounts.json", "Basic dXNlcjpwYXNzd29yZA==", ""},
		{"google-gmail.json", "", "V_TOKEN", "gmail_users_get_profile userId=me", "/gmail/v1/users/me/profile", bearer, "key"},
	} {
		t.Run(c.file, func(t *testing.T) {
			api := newUpstream(t)
			args := append([]string{"call", "--connector-id", "v", "--path", vendorSpec(t, c.file), "--auth=" + c.auth}, strings.Fields(c.tool)...)
			pointedAt(api, c.variable, secret).nw(t, 0, args...)
			wantText(t, api.requests(), "> GET "+c.request+"\n", "\nAuthorization: "+c.authorization+"\n")

			for _, tool := range compileVendor(t, c.file, c.auth).Tools {
				for _, arg := range tool.Args {
					name, isData := words.Fold(arg.Name), arg.In == connector.InField || arg.In == connector.InPath
					if name == c.forbidden || (!isData && slices.Contains(credentials, name)) {
						t.Errorf("%s has the argument %s", tool.Name, arg.Name)
					}
				}
			}
		})
	}
}

func TestCorpusGitHubBinaryReadsAndWrites(t *testing.T) {
	out, api := t.TempDir(), newUpstream(t)
	nw(t, 0, "gen-mcp", "--connector-id", "github", "--path", vendorSpec(t, "github.json.gz"), "--out", out, "--base-url", api.URL)
	s := connect(t, build(t, filepath.Join(out, "github")), "GITHUB_TOKEN=github-secret")
	for _, c := range []struct{ tool, arguments, request, body string }{
		{"issues_list_for_repo", `"state":"closed"`, "GET /repos/o/r/issues?state=closed", ""},
		{"issues_create", `"title":"Leak","labels":["bug"]`, "POST /repos/o/r/issues", `{"title":"Leak","labels":["bug"]}`},
		{"repos_get_content", `"path":"a/b.txt"`, "GET /repos/o/r/contents/a/b.txt", ""},
	} {
		wantText(t, s.call(t, "github_"+c.tool, `{"owner":"o","repo":"r",`+c.arguments+`}`), upstreamResult)
		wantText(t, api.requests(), "> "+c.request+"\n", "\nAuthorization: Bearer github-secret\n", c.body+"\n")
	}
}

func TestCorpusPeopleNeedsOneLine(t *testing.T) {
	spec, err := json.Marshal(vendorSpec(t, "google-people.json"))
	must(t, err)
	folder, api := t.TempDir(), newUpstream(t)
	files{"connectors.yaml": "connectors:\n  v:\n    spec: " + string(spec) + "\n    arguments: {resourceName: {multi_segment: true}}\n"}.write(t, folder)
	pointedAt(api, "V_TOKEN", "people-secret").nw(t, 0, "call", "--config", filepath.Join(folder, "connectors.yaml"), "v_people_people_get", "resourceName=people/me")
	wantText(t, api.requests(), "> GET /v1/people/me\n")
}

func TestCorpusVerifies(t *testing.T) {
	tools, passed, partial := 0, 0, 0
	_, rows, _ := strings.Cut(readFile(t, filepath.Join(shared(t), "specs", "INDEX.tsv")), "\n")
	for row := range strings.Lines(rows) {
		file, _, _ := strings.Cut(row, "\t")
		report, err := verify.Run(t.Context(), compileVendor(t, file, ""))
		must(t, err)
		tools, passed, partial = tools+report.Tools, passed+report.Passed, partial+len(report.Partial)
		for _, failure := range report.Failures {
			t.Logf("%s: %s: %.120s", file, failure.Operation, failure.Problem)
		}
	}
	t.Logf("%d of %d tools pass, %d of them in part", passed, tools, partial)
	if tools == 0 || passed*100 < tools*99 {
		t.Error("fewer than 99% pass")
	}
}

func TestCorpusStripeListIsSmall(t *testing.T) {
	if listed := len(server.AppendListing(nil, compileVendor(t, "stripe.yaml.gz", "").Connector.Tools)); listed >= 2e6 {
		t.Errorf("the list has %d bytes", listed)
	}
}

func TestCorpusGETsThatActAreNotRead(t *testing.T) {
	for file, endings := range map[string][]string{
		"slack.json.gz":      {"/auth.revoke", "/views.open"},
		"kubernetes.json.gz": {"/exec", "/attach", "/portforward", "/proxy", "/proxy/{path}"},
		"apify.tar.gz":       {"/run-sync", "/run-sync-get-dataset-items"},
		"petstore-2.0.yaml":  {"/logout"},
		"petstore-3.0.yaml":  {"/logout"},
	} {
		tools := compileVendor(t, file, "").Connector.Tools
		for _, ending := range endings {
			acting := slices.DeleteFunc(slices.Clone(tools), func(tool *connector.Tool) bool {
				return tool.Method != "GET" || !strings.HasSuffix(tool.Path, ending)
			})
			if len(acting) == 0 {
				t.Errorf("%s has no GET that ends in %s", file, ending)
			}
			for _, tool := range acting {
				if tool.Kind == connector.Read {
					t.Errorf("%s: %s is a read tool", file, tool.Name)
				}
			}
		}
	}
}
