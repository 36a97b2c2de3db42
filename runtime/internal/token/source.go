// Package token gets OAuth access tokens for an API, and keeps them fresh.
package token

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"
)

// assumedLifetime is for a token whose answer gives none, but can be had again.
const assumedLifetime = time.Hour

// Source has the tokens of one client for one account. It is safe for concurrent use.
type Source struct {
	client Client
	store  Store
	logger *slog.Logger
	// remember is told of each secret that turns up, before anything can echo it.
	remember func(string)

	cached atomic.Pointer[cachedToken]
	flight singleflight.Group

	// These belong to the flight. unsaved is a grant that the store refused,
	// and rejected the last token that the API did.
	unsaved  *grant
	rejected atomic.Pointer[string]
}

type cachedToken struct {
	text    string
	renewAt time.Time
}

// NewSource starts with no token.
func NewSource(client Client, store Store, logger *slog.Logger, remember func(string)) *Source {
	return &Source{client: client, store: store, logger: logger, remember: remember}
}

// Client is what the source was made for.
func (s *Source) Client() Client { return s.client }

// Usable reports whether there is a way to a token, short of asking for one.
func (s *Source) Usable() bool {
	return s.client.standsAlone() || s.cached.Load() != nil || s.store.load(s.client) != nil
}

// Token returns an access token. However many calls wait, it is fetched once.
func (s *Source) Token(ctx context.Context, httpClient *http.Client) (string, error) {
	if text, fresh := s.fresh(); fresh {
		return text, nil
	}
	// A caller who gives up must not cut off an exchange that rotates the refresh token.
	detached := context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, httpClient)
	select {
	case result := <-s.flight.DoChan("", func() (any, error) { return s.renew(detached) }):
		text, _ := result.Val.(string)
		return text, result.Err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (s *Source) fresh() (string, bool) {
	cached := s.cached.Load()
	if cached == nil {
		return "", false
	}
	return cached.text, cached.renewAt.IsZero() || time.Now().Before(cached.renewAt)
}

// Reject drops a token that the API refused, unless it has been replaced already.
func (s *Source) Reject(text string) {
	if cached := s.cached.Load(); cached != nil && cached.text == text {
		s.rejected.Store(&text)
		s.cached.CompareAndSwap(cached, nil)
	}
}

func (s *Source) renew(ctx context.Context) (string, error) {
	if text, fresh := s.fresh(); fresh { // a flight ended just before this one began
		return text, nil
	}
	if s.client.RefreshToken == "" && s.unsaved == nil && s.store.load(s.client) == nil {
		token, err := s.client.fetch(ctx, s.remember)
		if err != nil {
			return "", err
		}
		return s.keep(token.AccessToken, cmp.Or(token.Expiry, time.Now().Add(assumedLifetime))), nil
	}
	return s.refresh(ctx)
}

// refresh uses a person's grant. Other processes may share it, and a rotated
// token must be used only once, so it works under the store's lock.
func (s *Source) refresh(ctx context.Context) (string, error) {
	defer s.store.lock(ctx, s.client)()
	held := cmp.Or(s.unsaved, s.store.load(s.client), &grant{RefreshToken: s.client.RefreshToken})
	s.remember(held.RefreshToken)
	rejected := s.rejected.Load()
	if held.AccessToken != "" && (rejected == nil || *rejected != held.AccessToken) && (held.Expiry.IsZero() || time.Until(held.Expiry) > s.client.Buffer) {
		return s.keep(held.AccessToken, held.Expiry), nil
	}
	if held.RefreshToken == "" {
		return "", errors.New("the sign-in has expired, and cannot be renewed")
	}
	token, err := s.client.refresh(ctx, held.RefreshToken, s.remember)
	if err != nil {
		return "", err
	}
	s.remember(token.RefreshToken)
	renewed := &grant{AccessToken: token.AccessToken, RefreshToken: token.RefreshToken, Expiry: cmp.Or(token.Expiry, time.Now().Add(assumedLifetime))}
	// A refresh token that is still the configured one needs no copy on disk.
	if s.unsaved = nil; renewed.RefreshToken != s.client.RefreshToken {
		if err := s.store.save(s.client, renewed); err != nil {
			s.unsaved = renewed
			s.logger.Error("cannot save the rotated refresh token, so a restart will lose it; set NW_STATE_DIR to a folder that can be written", "error", err)
		}
	}
	return s.keep(renewed.AccessToken, renewed.Expiry), nil
}

// keep caches a token until shortly before it expires, but for at least half of its life.
func (s *Source) keep(text string, expiry time.Time) string {
	s.remember(text)
	if !expiry.IsZero() {
		expiry = expiry.Add(-min(s.client.Buffer, time.Until(expiry)/2))
	}
	s.cached.Store(&cachedToken{text, expiry})
	return text
}
