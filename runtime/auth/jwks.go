package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/nw/nw/runtime/connector"
)

const (
	// keysMaxAge is how long a key that the issuer withdrew may still be accepted.
	keysMaxAge   = 5 * time.Minute
	fetchTimeout = 10 * time.Second
	maxDocument  = 1 << 20
)

// keySet is an issuer's public keys.
type keySet struct {
	options JWTOptions
	logger  *slog.Logger
	client  *http.Client

	state  atomic.Pointer[fetchedKeys]
	flight singleflight.Group
	// limit keeps forged key ids from turning this server on the issuer.
	limit *rate.Limiter
}

type fetchedKeys struct {
	keys *jose.JSONWebKeySet
	at   time.Time
}

func newKeySet(options JWTOptions, logger *slog.Logger) (*keySet, error) {
	setting, address := "NW_JWT_ISSUER", options.Issuer
	if options.JWKSURL != "" {
		setting, address = "NW_JWT_JWKS_URL", options.JWKSURL
	}
	if err := checkSecure(address); err != nil {
		return nil, fmt.Errorf("%s: keys cannot be fetched from it, because %w; for a shared secret, set NW_MCP_JWT_SECRET", setting, err)
	}
	client := &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > 3 {
			return errors.New("it redirects too often")
		}
		return checkSecure(next.URL.String())
	}}
	return &keySet{options: options, logger: logger, client: client, limit: rate.NewLimiter(rate.Every(5*time.Second), 4)}, nil
}

func checkSecure(address string) error {
	u, err := connector.ParseBaseURL(address)
	if err == nil && connector.IsCleartext(u) {
		return errors.New("it is plain HTTP")
	}
	return err
}

// current returns the keys at hand. There are none for a shared secret.
func (s *keySet) current() *jose.JSONWebKeySet {
	if s == nil || s.state.Load() == nil {
		return nil
	}
	return s.state.Load().keys
}

// get fetches the keys if they are old or a refresh is wanted. While the issuer
// is down, the old ones stay in use.
func (s *keySet) get(ctx context.Context, refresh bool) *jose.JSONWebKeySet {
	if state := s.state.Load(); state != nil && !refresh && time.Since(state.at) < keysMaxAge {
		return state.keys
	}
	done := s.flight.DoChan("", func() (any, error) {
		if !s.limit.Allow() {
			return nil, nil
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), fetchTimeout)
		defer cancel()
		keys, err := s.fetch(ctx)
		if err != nil {
			s.logger.Error("cannot fetch the issuer's keys", "error", err)
			if keys = s.current(); keys != nil { // so that each caller does not wait for it again
				s.state.Store(&fetchedKeys{keys, time.Now().Add(rememberFor - keysMaxAge)})
			}
			return nil, nil
		}
		s.state.Store(&fetchedKeys{keys, time.Now()})
		return nil, nil
	})
	select {
	case <-done:
	case <-ctx.Done():
	}
	return s.current()
}

func (s *keySet) fetch(ctx context.Context) (*jose.JSONWebKeySet, error) {
	address, err := s.locate(ctx)
	if err != nil {
		return nil, err
	}
	// Key by key, because a set may hold kinds that go-jose does not know.
	var document struct{ Keys []json.RawMessage }
	if err := s.getJSON(ctx, address, &document); err != nil {
		return nil, err
	}
	set := &jose.JSONWebKeySet{}
	for _, raw := range document.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && key.IsPublic() && key.Use != "enc" {
			set.Keys = append(set.Keys, key)
		}
	}
	if document.Keys == nil {
		return nil, fmt.Errorf("%s is not a JWKS", address)
	}
	return set, nil
}

// locate reads the issuer's metadata, where OpenID Connect or RFC 8414 puts it.
func (s *keySet) locate(ctx context.Context) (string, error) {
	if s.options.JWKSURL != "" {
		return s.options.JWKSURL, nil
	}
	issuer, _ := connector.ParseBaseURL(s.options.Issuer) // checked at start
	origin, path := connector.Origin(issuer), strings.TrimSuffix(issuer.EscapedPath(), "/")
	var failures []error
	for _, address := range []string{origin + path + "/.well-known/openid-configuration", origin + "/.well-known/oauth-authorization-server" + path} {
		var metadata struct {
			Issuer string `json:"issuer"`
			JWKS   string `json:"jwks_uri"`
		}
		switch err := s.getJSON(ctx, address, &metadata); {
		case err != nil:
			failures = append(failures, err)
		case metadata.Issuer != s.options.Issuer:
			failures = append(failures, fmt.Errorf("%s is about the issuer %q, which NW_JWT_ISSUER must match exactly", address, metadata.Issuer))
		case checkSecure(metadata.JWKS) != nil:
			failures = append(failures, fmt.Errorf("%s has no HTTPS jwks_uri", address))
		default:
			return metadata.JWKS, nil
		}
	}
	return "", errors.Join(failures...)
}

func (s *keySet) getJSON(ctx context.Context, address string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxDocument)).Decode(into); err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	return nil
}
