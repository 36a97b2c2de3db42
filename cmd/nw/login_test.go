package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// newConsentServer signs in whoever comes, and holds each code to its PKCE challenge and redirect.
func newConsentServer(t *testing.T) string {
	var mu sync.Mutex
	codes, mux := map[string]url.Values{}, http.NewServeMux()
	mux.HandleFunc("/authorize", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		query, code := r.URL.Query(), fmt.Sprint(len(codes)+1)
		codes[code] = query
		http.Redirect(w, r, query.Get("redirect_uri")+"?"+url.Values{"code": {code}, "state": {query.Get("state")}}.Encode(), http.StatusFound)
	})
	mux.HandleFunc("/token", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		asked, sum := codes[r.FormValue("code")], sha256.Sum256([]byte(r.FormValue("code_verifier")))
		if asked.Get("code_challenge_method") != "S256" || asked.Get("code_challenge") != base64.RawURLEncoding.EncodeToString(sum[:]) ||
			asked.Get("redirect_uri") != r.FormValue("redirect_uri") || asked.Get("client_id") != "app" || asked.Get("scope") != "orders" {
			t.Errorf("the exchange %v does not fit the consent %v", r.Form, asked)
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"access_token":"token-of-person-%s","refresh_token":"refresh-secret","expires_in":3600}`, r.FormValue("code"))
	})
	s := httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s.URL
}

func browse(t *testing.T, address string, wantStatus int) {
	t.Helper()
	page, err := http.Get(address)
	must(t, err)
	must(t, page.Body.Close())
	if page.StatusCode != wantStatus {
		t.Fatalf("%s answered %s", address, page.Status)
	}
}

// signIn runs a login command, and plays the browser.
func signIn(t *testing.T, login func(notes io.Writer) error) {
	t.Helper()
	notes, writer := io.Pipe()
	go func() { _ = writer.CloseWithError(login(writer)) }()
	var printed strings.Builder
	lines := bufio.NewScanner(notes)
	for lines.Scan() {
		printed.WriteString(lines.Text())
		if address, err := url.Parse(strings.TrimSpace(lines.Text())); err == nil && address.Path == "/authorize" {
			for _, stray := range []string{"?code=other&state=wrong", "?code=other", "?error=access_denied"} {
				browse(t, address.Query().Get("redirect_uri")+stray, http.StatusBadRequest)
			}
			browse(t, address.String(), http.StatusOK)
		}
	}
	if text := printed.String(); lines.Err() != nil || !strings.Contains(text, "Signed in") || strings.Contains(text, "token-of") || strings.Contains(text, "refresh-secret") {
		t.Fatalf("login ended with %v, and printed %s", lines.Err(), text)
	}
}

func (s shell) login(t *testing.T, args ...string) func(io.Writer) error {
	return func(notes io.Writer) error {
		a := &app{strings.NewReader(""), notes, notes, func(name string) (string, bool) {
			text, ok := s.env[name]
			return text, ok
		}}
		if exit := a.run(t.Context(), append([]string{"login", "--no-browser"}, args...)); exit != 0 {
			return fmt.Errorf("exit code %d", exit)
		}
		return nil
	}
}

// enterConsentingShop makes a project whose API needs a sign-in.
func enterConsentingShop(t *testing.T) (shell, *upstream) {
	enterShop(t)
	files{"specs/connectors.yaml": shopConfig + fmt.Sprintf(
		"    auth: {provider: oauth2, grant_method: authorization_code, scopes: [orders], authorization_url: '%s/authorize', token_url: '%[1]s/token'}\n", newConsentServer(t)),
	}.write(t, ".")
	api := newUpstream(t)
	return shell{env: map[string]string{"SHOP_BASE_URL": api.URL, "SHOP_CLIENT_ID": "app", "NW_STATE_DIR": filepath.Join(t.TempDir(), "state")}}, api
}

func (s shell) environ() (pairs []string) {
	for name, text := range s.env {
		pairs = append(pairs, name+"="+text)
	}
	return pairs
}

func TestRunningServerFollowsSignIns(t *testing.T) {
	sh, api := enterConsentingShop(t)
	nw(t, 0, "gen-all")
	binary := build(t, "generated/shop")
	s := connect(t, binary, sh.environ()...)
	wantText(t, s.call(t, "shop_get_order", `{"id":7}`), "SECRET_NOT_FOUND", "login")

	for i, login := range []func(io.Writer) error{
		sh.login(t, "--connector-id", "shop"),
		func(notes io.Writer) error {
			c := command(t, ".", sh.environ(), binary, "login", "--no-browser")
			c.Stderr = notes
			return c.Run()
		},
	} {
		signIn(t, login)
		wantText(t, s.call(t, "shop_get_order", `{"id":7}`), upstreamResult)
		wantText(t, api.requests(), fmt.Sprintf("Authorization: Bearer token-of-person-%d\n", i+1))
	}
	must(t, fs.WalkDir(os.DirFS(sh.env["NW_STATE_DIR"]), ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		if mode := info.Mode(); runtime.GOOS != "windows" && mode != 0o600 && mode != fs.ModeDir|0o700 {
			t.Errorf("%s has the mode %s", name, mode)
		}
		return nil
	}))

	execute(t, ".", sh.environ(), binary, "login", "--forget")
	wantText(t, s.call(t, "shop_get_order", `{"id":7}`), "SECRET_NOT_FOUND")
	wantText(t, sh.nw(t, exitFailed, "login", "--forget").stderr, "no sign-in to forget")
}

func TestSignInServesOneTenant(t *testing.T) {
	sh, api := enterConsentingShop(t)
	signIn(t, sh.login(t))
	const configs = "{shop: [{name: main, config: {SHOP_CLIENT_ID: app}}]}"
	files{"config/tenants.yaml": "tenants: {acme: " + configs + ", globex: " + configs + "}"}.write(t, ".")
	sh.env["NW_MULTITENANCY_ENABLED"] = "true"
	wantText(t, sh.nw(t, exitFailed, "login", "--no-browser").stderr, "--tenant")
	signIn(t, sh.login(t, "--tenant", "acme"))

	sh.env["NW_TENANT_ID"] = "acme"
	sh.nw(t, 0, "call", "shop_get_order", "id=7")
	wantText(t, api.requests(), "Bearer token-of-person-2\n")
	sh.env["NW_TENANT_ID"] = "globex"
	wantText(t, sh.nw(t, exitFailed, "call", "shop_get_order", "id=7").stderr, "TENANT_SECRET_NOT_FOUND")
}
