package integration_test

import (
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// provider is a token endpoint and its API. Access tokens are numbered, and a
// refresh token works once: its successor has a "+" more.
type provider struct {
	*api
	tokenURL string

	mu sync.Mutex
	// forms are the token requests, with HTTP Basic under "basic".
	forms []url.Values
	spent map[string]bool
	// The API refuses the first revoked access tokens.
	issued, revoked int
	lifetime        int
}

// newProvider calls before, unless it is nil, ahead of each token request.
func newProvider(t testing.TB, before func(*http.Request) int) *provider {
	p := &provider{spent: map[string]bool{}, lifetime: 3600}
	p.api = newAPI(t, func(r *http.Request) int {
		p.mu.Lock()
		defer p.mu.Unlock()
		var n int
		if _, err := fmt.Sscanf(r.Header.Get("Authorization"), "Bearer access-token-%d", &n); err != nil || n <= p.revoked {
			return http.StatusUnauthorized
		}
		return http.StatusOK
	})
	tokens := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _ = r.ParseForm(); before != nil {
			before(r)
		}
		p.issue(w, r)
	}))
	t.Cleanup(tokens.Close)
	p.tokenURL = tokens.URL + "/token"
	return p
}

func (p *provider) issue(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if id, secret, ok := r.BasicAuth(); ok {
		r.PostForm.Set("basic", id+":"+secret)
	}
	p.forms = append(p.forms, r.PostForm)
	answer := map[string]any{"token_type": "Bearer", "expires_in": p.lifetime}
	if refresh := r.PostForm.Get("refresh_token"); p.spent[refresh] {
		writeJSON(w, http.StatusBadRequest, map[string]string{"error": "invalid_grant"})
		return
	} else if refresh != "" {
		p.spent[refresh], answer["refresh_token"] = true, refresh+"+"
	}
	p.issued++
	answer["access_token"] = fmt.Sprint("access-token-", p.issued)
	writeJSON(w, http.StatusOK, answer)
}

func (p *provider) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
}

func (p *provider) revokeAll() { p.change(func() { p.revoked = p.issued }) }

// asked returns a field of each token request so far.
func (p *provider) asked(field string) (texts []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, form := range p.forms {
		texts = append(texts, form.Get(field))
	}
	return texts
}

func (p *provider) env(more environment) environment {
	return environment{"SHOP_BASE_URL": p.URL, "SHOP_TOKEN_URL": p.tokenURL, "SHOP_CLIENT_ID": "client", "SHOP_CLIENT_SECRET": "client-secret"}.with(more)
}

func privatePEM(t testing.TB, key crypto.Signer) string {
	data, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: data}))
}

func serviceAccount(t testing.TB, key crypto.Signer, tokenURL string) string {
	return encode(t, map[string]string{"client_email": "robot@example.com", "private_key": privatePEM(t, key), "private_key_id": "key-1", "token_uri": tokenURL})
}

func TestClientCredentials(t *testing.T) {
	for method, want := range map[string][2]string{"client_credentials": {"basic", "client:client-secret"}, "client_secret_post": {"client_secret", "client-secret"}} {
		p := newProvider(t, nil)
		r := newRig(t, compile(t, shopWith("provider: oauth2, scopes: [read, write], grant_method: "+method)), p.env(nil))
		for range 2 {
			wantNoText(t, r.ask(t, listOrders, "")+r.logs.String(), "access-token", "client-secret")
		}
		wantList(t, "grants", p.asked("grant_type"), "client_credentials")
		wantList(t, "scopes", p.asked("scope"), "read write")
		wantList(t, want[0], p.asked(want[0]), want[1])
		wantList(t, "sent upstream", p.sent("Authorization"), "Bearer access-token-1", "Bearer access-token-1")
	}
}

// wantAssertion verifies the one JWT that was sent, and returns its scope.
func wantAssertion(t *testing.T, sent []string, algorithm jose.SignatureAlgorithm, key crypto.Signer, expected jwt.Expected) (scope string) {
	t.Helper()
	if len(sent) != 1 {
		t.Fatalf("want one assertion, got %q", sent)
	}
	token, err := jwt.ParseSigned(sent[0], []jose.SignatureAlgorithm{algorithm})
	must(t, err)
	var got struct {
		jwt.Claims
		Scope string `json:"scope"`
	}
	must(t, token.Claims(key.Public(), &got))
	must(t, got.Validate(expected))
	if lifetime := got.Expiry.Time().Sub(got.IssuedAt.Time()); token.Headers[0].KeyID != "key-1" || lifetime <= 0 || lifetime > time.Hour {
		t.Errorf("the assertion has the key id %q and lasts %s", token.Headers[0].KeyID, lifetime)
	}
	return got.Scope
}

func TestPrivateKeyJWT(t *testing.T) {
	rsaKey := newRSAKey(t)
	for _, c := range []struct {
		setting   string
		algorithm jose.SignatureAlgorithm
		key       crypto.Signer
	}{{"", jose.RS384, rsaKey}, {", algorithm: PS256", jose.PS256, rsaKey}, {"", jose.ES256, newECKey(t)}} {
		p := newProvider(t, nil)
		r := newRig(t, compile(t, shopWith("provider: oauth2, grant_method: private_key_jwt"+c.setting)),
			p.env(environment{"SHOP_CLIENT_SECRET": "", "SHOP_PRIVATE_KEY": privatePEM(t, c.key), "SHOP_KID": "key-1"}))
		wantText(t, r.ask(t, listOrders, ""), reached)
		wantList(t, "assertion types", p.asked("client_assertion_type"), "urn:ietf:params:oauth:client-assertion-type:jwt-bearer")
		wantAssertion(t, p.asked("client_assertion"), c.algorithm, c.key, jwt.Expected{Issuer: "client", Subject: "client", AnyAudience: jwt.Audience{p.tokenURL}})
	}
}

func TestServiceAccount(t *testing.T) {
	p, key := newProvider(t, nil), newRSAKey(t)
	r := newRig(t, compile(t, shopWith("provider: service_account, scopes: [read, write]")),
		environment{"SHOP_BASE_URL": p.URL, "SHOP_SA_JSON_FILE": tempFile(t, serviceAccount(t, key, p.tokenURL)), "SHOP_SUBJECT": "user@example.com"})
	wantText(t, r.ask(t, listOrders, ""), reached)
	wantList(t, "grants", p.asked("grant_type"), "urn:ietf:params:oauth:grant-type:jwt-bearer")
	scope := wantAssertion(t, p.asked("assertion"), jose.RS256, key, jwt.Expected{Issuer: "robot@example.com", Subject: "user@example.com", AnyAudience: jwt.Audience{p.tokenURL}})
	wantText(t, scope, "read write")
}

func TestTokenEndpointsRefusalShowsNoSecret(t *testing.T) {
	refusing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		writeJSON(w, http.StatusBadRequest, map[string]string{"error": "invalid_request", "error_description": r.PostForm.Encode()})
	}))
	t.Cleanup(refusing.Close)
	key := newRSAKey(t)
	for auth, env := range map[string]environment{
		"provider: oauth2, grant_method: client_secret_post": nil,
		"provider: oauth2, grant_method: refresh_token":      {"SHOP_REFRESH_TOKEN": "refresh-secret"},
		"provider: oauth2, grant_method: private_key_jwt":    {"SHOP_PRIVATE_KEY": privatePEM(t, key)},
		"provider: service_account":                          {"SHOP_SA_JSON": serviceAccount(t, key, refusing.URL)},
	} {
		p := newProvider(t, nil)
		r := newRig(t, compile(t, shopWith(auth)), p.env(env.with(environment{"SHOP_TOKEN_URL": refusing.URL})))
		reply := r.ask(t, listOrders, "")
		wantText(t, reply, "UPSTREAM_TOKEN_FAILED [AUTH]", "invalid_request", "REDACTED")
		wantNoText(t, reply+r.logs.String(), "client-secret", "refresh-secret", "eyJ") // as every JWT starts
		wantList(t, "sent upstream", p.sent("Authorization"))
	}
}

func TestOneFetchServesEveryWaitingCall(t *testing.T) {
	const calls = 40
	held := newHolder(t)
	p := newProvider(t, held.hold)
	e := listen(t, compile(t, shopWith("provider: oauth2")), p.env(sharedSecretIssuer()))
	caller := sharedToken(t, nil)
	burst := func(during func()) {
		var answers []<-chan response
		for range calls {
			answers = append(answers, e.start(caller, listOrders, ""))
		}
		during()
		for _, answer := range answers {
			receive(t, answer).want(t, http.StatusOK, reached)
		}
	}
	burst(func() {
		receive(t, held.arrived)
		time.Sleep(100 * time.Millisecond) // lets the others join; the outcome must not depend on it
		held.release()
	})
	wantList(t, "fetches", p.asked("grant_type"), "client_credentials")
	p.revokeAll()
	burst(func() {})
	wantList(t, "fetches after a revocation", p.asked("grant_type"), "client_credentials", "client_credentials")
}

func TestRefusedTokenIsRenewedOnce(t *testing.T) {
	p := newProvider(t, nil)
	r := newRig(t, compile(t, shopWith("provider: oauth2")), p.env(nil))
	step := func(tool, says string, tokens ...int) {
		t.Helper()
		wantText(t, r.ask(t, tool, ""), says)
		var want []string
		for _, n := range tokens {
			want = append(want, fmt.Sprint("Bearer access-token-", n))
		}
		wantList(t, "sent upstream", p.sent("Authorization"), want...)
	}
	step(listOrders, reached, 1)
	p.revokeAll()
	step(listOrders, reached, 1, 2)
	p.revokeAll()
	step(createOrder, "The next call gets a new token", 2)
	step(createOrder, reached, 3)
	p.change(func() { p.revoked = 1000 })
	step(listOrders, "HTTP_AUTH_ERROR", 3, 4)
}

func TestTokenIsRenewedBeforeItExpires(t *testing.T) {
	p := newProvider(t, nil)
	p.change(func() { p.lifetime = 1 })
	r := newRig(t, compile(t, shopWith("provider: oauth2")), p.env(nil))
	r.ask(t, listOrders, "")
	time.Sleep(600 * time.Millisecond)
	r.ask(t, listOrders, "")
	wantList(t, "sent upstream", p.sent("Authorization"), "Bearer access-token-1", "Bearer access-token-2")
}

func TestTokensAreKeptForEachConfig(t *testing.T) {
	const client = "{SHOP_CLIENT_ID: client, SHOP_CLIENT_SECRET: client-secret}"
	p := newProvider(t, nil)
	e := listen(t, compile(t, shopWith("provider: oauth2")), p.env(sharedSecretIssuer()).with(multiTenant(t,
		"tenants:\n  acme: {shop: [{name: a, config: "+client+"}, {name: b, config: "+client+"}]}\n  globex: {shop: [{name: a, config: "+client+"}]}")))
	for range 2 {
		for _, account := range [][2]string{{"acme", "a"}, {"acme", "b"}, {"globex", "a"}} {
			e.call(sharedToken(t, claims{"tenant_id": account[0]}), listOrders, `{"config_name":"`+account[1]+`"}`)
		}
		wantList(t, "sent upstream", p.sent("Authorization"), "Bearer access-token-1", "Bearer access-token-2", "Bearer access-token-3")
	}
}

const refreshingShop = "shop: {spec: orders.yaml, auth: {provider: oauth2, grant_method: refresh_token}}"

func TestRotatedRefreshTokenSurvivesARestart(t *testing.T) {
	p, definition := newProvider(t, nil), compile(t, refreshingShop)
	env := p.env(environment{"NW_STATE_DIR": t.TempDir()})
	// Two people's servers share the folder and the OAuth app.
	for range 2 {
		for _, refresh := range []string{"first-person", "second-person"} {
			p.revokeAll()
			wantText(t, newRig(t, definition, env.with(environment{"SHOP_REFRESH_TOKEN": refresh})).ask(t, listOrders, ""), reached)
		}
	}
	wantList(t, "refresh tokens", p.asked("refresh_token"), "first-person", "second-person", "first-person+", "second-person+")
}

func TestTwoServersTakeTurnsToRefresh(t *testing.T) {
	p, definition := newProvider(t, nil), compile(t, refreshingShop)
	env := p.env(sharedSecretIssuer()).with(environment{"NW_STATE_DIR": t.TempDir(), "SHOP_REFRESH_TOKEN": "refresh-token"})
	servers, caller := []endpoint{listen(t, definition, env), listen(t, definition, env)}, sharedToken(t, nil)
	var want []string
	for round := range 5 {
		var answers []<-chan response
		for _, e := range slices.Repeat(servers, 4) {
			answers = append(answers, e.start(caller, listOrders, ""))
		}
		for _, answer := range answers {
			receive(t, answer).want(t, http.StatusOK, reached)
		}
		want = append(want, "refresh-token"+strings.Repeat("+", round))
		p.revokeAll()
	}
	wantList(t, "refresh tokens", p.asked("refresh_token"), want...)
}

func TestRotationOutlivesTheCallThatBeganIt(t *testing.T) {
	held := newHolder(t)
	p, definition := newProvider(t, held.hold), compile(t, refreshingShop)
	env := p.env(environment{"NW_STATE_DIR": t.TempDir(), "SHOP_REFRESH_TOKEN": "refresh-token"})
	wantText(t, newRig(t, definition, env.with(environment{"NW_MAX_EXECUTION_TIME": "20ms"})).ask(t, listOrders, ""), "UPSTREAM_TOKEN_FAILED [RETRYABLE]")
	receive(t, held.arrived)
	held.release()
	wantText(t, newRig(t, definition, env).ask(t, listOrders, ""), reached)
	wantList(t, "refresh tokens", p.asked("refresh_token"), "refresh-token")
}

func TestServerEndsOnlyOnceARotatedTokenIsSaved(t *testing.T) {
	slowly := func(*http.Request) int {
		time.Sleep(100 * time.Millisecond)
		return http.StatusOK
	}
	state := t.TempDir()
	env := newProvider(t, slowly).env(environment{"NW_STATE_DIR": state, "SHOP_REFRESH_TOKEN": "refresh-token", "NW_MAX_EXECUTION_TIME": "20ms"})
	must(t, newRig(t, compile(t, refreshingShop), env).Serve(t.Context(), strings.NewReader(callMessage(1, listOrders, "")), io.Discard))
	if saved, _ := filepath.Glob(filepath.Join(state, "tokens", "*.json")); len(saved) != 1 {
		t.Errorf("the stored grants are %v", saved)
	}
}

func TestRotatedTokenThatCannotBeSavedIsStillUsed(t *testing.T) {
	p := newProvider(t, nil)
	r := newRig(t, compile(t, refreshingShop), p.env(environment{"NW_STATE_DIR": filepath.Join(tempFile(t, ""), "below"), "SHOP_REFRESH_TOKEN": "refresh-token"}))
	for range 2 {
		wantText(t, r.ask(t, listOrders, ""), reached)
		p.revokeAll()
	}
	wantList(t, "refresh tokens", p.asked("refresh_token"), "refresh-token", "refresh-token+")
	wantText(t, r.logs.String(), "a restart will lose it")
	wantNoText(t, r.logs.String(), "refresh-token")
}
