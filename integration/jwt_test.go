package integration_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const (
	audience     = "https://mcp.example.com/mcp"
	sharedIssuer = "https://issuer.invalid"
	sharedSecret = "a-shared-secret-of-32-characters"
)

// claims replace those of a good token. A nil removes one.
type claims map[string]any

func (c claims) over(issuer string) map[string]any {
	all := map[string]any{"iss": issuer, "aud": audience, "sub": "someone", "exp": time.Now().Add(time.Hour).Unix(), "scope": "mcp:invoke"}
	maps.Copy(all, c)
	maps.DeleteFunc(all, func(_ string, v any) bool { return v == nil })
	return all
}

func sign(t testing.TB, algorithm jose.SignatureAlgorithm, key jose.JSONWebKey, payload map[string]any) string {
	t.Helper()
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: algorithm, Key: key}, nil)
	must(t, err)
	token, err := jwt.Signed(signer).Claims(payload).Serialize()
	must(t, err)
	return token
}

func sharedSecretIssuer() environment {
	return environment{"NW_JWT_ISSUER": sharedIssuer, "NW_JWT_AUDIENCE": audience, "NW_MCP_JWT_SECRET": sharedSecret}
}

func sharedToken(t testing.TB, c claims) headers {
	return bearer(sign(t, jose.HS256, jose.JSONWebKey{Key: []byte(sharedSecret)}, c.over(sharedIssuer)))
}

func newRSAKey(t testing.TB) *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	return key
}

func newECKey(t testing.TB) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	return key
}

// issuer publishes keys. While it has none, it is down.
type issuer struct {
	url     string
	keys    atomic.Pointer[jose.JSONWebKeySet]
	fetches atomic.Int64
}

const openIDPath = "/realm/.well-known/openid-configuration"

func newIssuer(t testing.TB, metadataPath string) *issuer {
	i, mux := &issuer{}, http.NewServeMux()
	s := httptest.NewServer(mux)
	t.Cleanup(s.Close)
	i.url = s.URL + "/realm"
	mux.HandleFunc(metadataPath, func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, map[string]string{"issuer": i.url, "jwks_uri": i.url + "/keys"})
	})
	mux.HandleFunc("/realm/keys", func(w http.ResponseWriter, _ *http.Request) {
		i.fetches.Add(1)
		if keys := i.keys.Load(); keys != nil {
			writeJSON(w, http.StatusOK, keys)
		} else {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	return i
}

func (i *issuer) publish(key jose.JSONWebKey) {
	i.keys.Store(&jose.JSONWebKeySet{Keys: []jose.JSONWebKey{key.Public()}})
}

func (i *issuer) env() environment {
	return environment{"NW_JWT_ISSUER": i.url, "NW_JWT_AUDIENCE": audience}
}

func (i *issuer) token(t testing.TB, key jose.JSONWebKey, c claims) headers {
	return bearer(sign(t, jose.ES256, key, c.over(i.url)))
}

func TestBadTokensAreRefused(t *testing.T) {
	private := newRSAKey(t)
	rsaKey, secret := jose.JSONWebKey{Key: private, KeyID: "one"}, jose.JSONWebKey{Key: []byte(sharedSecret)}
	public, err := x509.MarshalPKIXPublicKey(&private.PublicKey)
	must(t, err)
	i := newIssuer(t, openIDPath)
	i.publish(rsaKey)
	for name, source := range map[string]struct {
		env                       environment
		algorithm, otherAlgorithm jose.SignatureAlgorithm
		key, otherKind, forged    jose.JSONWebKey
	}{
		"JWKS":          {i.env(), jose.RS256, jose.HS256, rsaKey, secret, jose.JSONWebKey{Key: newRSAKey(t), KeyID: "one"}},
		"shared secret": {sharedSecretIssuer(), jose.HS256, jose.RS256, secret, rsaKey, jose.JSONWebKey{Key: []byte(strings.ToUpper(sharedSecret))}},
	} {
		t.Run(name, func(t *testing.T) {
			upstream, from := newAPI(t, nil), source.env["NW_JWT_ISSUER"]
			e := listen(t, compile(t, bearerShop), source.env.with(environment{"SHOP_BASE_URL": upstream.URL, "SHOP_TOKEN": "shop-secret"}))
			with := func(c claims) string { return sign(t, source.algorithm, source.key, c.over(from)) }
			withPublicKey := func(key []byte) string {
				return sign(t, jose.HS256, jose.JSONWebKey{Key: key, KeyID: "one"}, claims{}.over(from))
			}
			good := strings.Split(with(nil), ".")
			e.call(bearer(strings.Join(good, ".")), listOrders, "").want(t, http.StatusOK, reached)
			for name, c := range map[string]struct{ token, says string }{
				"expired":                 {with(claims{"exp": time.Now().Add(-time.Minute).Unix()}), "has expired"},
				"no expiry":               {with(claims{"exp": nil}), "has no exp"},
				"early":                   {with(claims{"nbf": time.Now().Add(time.Hour).Unix()}), "not valid yet"},
				"wrong audience":          {with(claims{"aud": audience + "/other"}), "another audience"},
				"no audience":             {with(claims{"aud": nil}), "another audience"},
				"wrong issuer":            {with(claims{"iss": from + "/other"}), "another issuer"},
				"no subject":              {with(claims{"sub": nil}), "no usable sub"},
				"two tenants":             {with(claims{"tenant_id": []string{"a", "b"}}), "wrong type"},
				"unsigned":                {base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + good[1] + ".", "accepted algorithm"},
				"signature removed":       {good[0] + "." + good[1] + ".", "wrong signature"},
				"claims swapped":          {good[0] + "." + strings.Split(with(claims{"sub": "other"}), ".")[1] + "." + good[2], "wrong signature"},
				"another key":             {sign(t, source.algorithm, source.forged, claims{}.over(from)), "wrong signature"},
				"wrong algorithm":         {sign(t, source.otherAlgorithm, source.otherKind, claims{}.over(from)), "accepted algorithm"},
				"HS256 with public key":   {withPublicKey(public), "MCP_AUTH_INVALID"},
				"HS256 with key in PEM":   {withPublicKey(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public})), "MCP_AUTH_INVALID"},
				"neither a key nor a JWT": {"plain-text", "MCP_AUTH_INVALID"},
			} {
				t.Run(name, func(t *testing.T) {
					refusal := e.call(bearer(c.token), listOrders, "").want(t, http.StatusUnauthorized, c.says)
					wantText(t, refusal.header.Get("WWW-Authenticate"), `error="invalid_token"`)
					wantNoText(t, refusal.body+e.logs.String(), c.token)
				})
			}
			wantList(t, "sent upstream", upstream.sent("Authorization"), "Bearer shop-secret")
		})
	}
}

func TestScopesComeFromTheirOwnClaims(t *testing.T) {
	e := listen(t, compile(t, bearerShop), sharedSecretIssuer())
	for name, opens := range map[string]bool{"scope": true, "scopes": true, "scp": true, "Scope": false, "roles": false} {
		for _, scopes := range []any{"openid mcp:read", []string{"openid", "mcp:read"}} {
			c := claims{"scope": nil}
			c[name] = scopes
			if list := e.post(sharedToken(t, c), listMessage).want(t, http.StatusOK); strings.Contains(list.body, listOrders) != opens {
				t.Errorf("with %s: %q the list is %s", name, scopes, list.body)
			}
		}
	}
}

func TestAnAcceptedTokenStillExpires(t *testing.T) {
	e := listen(t, compile(t, bearerShop), sharedSecretIssuer())
	expiry := time.Now().Add(time.Second)
	token := sharedToken(t, claims{"exp": expiry.Unix()})
	e.post(token, listMessage).want(t, http.StatusOK)
	t.Parallel()
	time.Sleep(time.Until(expiry.Add(6 * time.Second))) // clocks may differ by five seconds
	e.post(token, listMessage).want(t, http.StatusUnauthorized, "has expired")
}

func TestIssuerKeysAreFoundAndRotated(t *testing.T) {
	for name, metadataPath := range map[string]string{"OpenID Connect": openIDPath, "RFC 8414": "/.well-known/oauth-authorization-server/realm", "setting": "/unused"} {
		t.Run(name, func(t *testing.T) {
			i := newIssuer(t, metadataPath)
			env := i.env()
			if name == "setting" {
				env["NW_JWT_JWKS_URL"] = i.url + "/keys"
			}
			e := listen(t, compile(t, bearerShop), env)
			first, second := jose.JSONWebKey{Key: newECKey(t), KeyID: "first"}, jose.JSONWebKey{Key: newECKey(t), KeyID: "second"}
			old := i.token(t, first, nil)
			e.post(old, listMessage).want(t, http.StatusServiceUnavailable, "MCP_AUTH_UNAVAILABLE")

			i.publish(first)
			e.post(old, listMessage).want(t, http.StatusOK, listOrders)
			i.publish(second)
			e.post(i.token(t, second, nil), listMessage).want(t, http.StatusOK, listOrders)

			i.keys.Store(nil)
			e.post(old, listMessage).want(t, http.StatusUnauthorized)
			e.post(i.token(t, second, claims{"sub": "other"}), listMessage).want(t, http.StatusOK, listOrders)
		})
	}
}

func TestUnknownKeyIDsDoNotFloodTheIssuer(t *testing.T) {
	const tokens = 100
	i, key := newIssuer(t, openIDPath), newECKey(t)
	i.publish(jose.JSONWebKey{Key: newECKey(t), KeyID: "real"})
	e := listen(t, compile(t, bearerShop), i.env())
	for n := range tokens {
		e.post(i.token(t, jose.JSONWebKey{Key: key, KeyID: fmt.Sprint(n)}, nil), listMessage).want(t, http.StatusUnauthorized)
	}
	if fetches := i.fetches.Load(); fetches > tokens/5 {
		t.Errorf("%d tokens caused %d fetches", tokens, fetches)
	}
}

func TestUnsafeJWTSettingsStopTheStart(t *testing.T) {
	definition := compile(t, bearerShop)
	for says, env := range map[string]environment{
		"NW_JWT_AUDIENCE":        {"NW_JWT_AUDIENCE": ""},
		"at least 32":            {"NW_MCP_JWT_SECRET": "short-secret"},
		"plain HTTP":             {"NW_MCP_JWT_SECRET": "", "NW_JWT_ISSUER": "http://issuer.invalid"},
		"NW_MCP_JWT_SECRET_FILE": {"NW_MCP_JWT_SECRET": "", "NW_MCP_JWT_SECRET_FILE": sharedSecret},
	} {
		failure := startError(t, definition, sharedSecretIssuer().with(env))
		wantText(t, failure, says)
		wantNoText(t, failure, sharedSecret, "short-secret")
	}
}
