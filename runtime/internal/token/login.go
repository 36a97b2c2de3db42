package token

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

const loginTimeout = 5 * time.Minute

// Login gets a person's consent with the authorization code flow and PKCE, as
// RFC 8252 has native programs do it, and stores the grant.
type Login struct {
	Client     Client
	Store      Store
	HTTPClient *http.Client
	// Port is that of the redirect to 127.0.0.1; 0 picks a free one.
	Port int
	// Visit sends the person to the authorization URL.
	Visit    func(authorizationURL, redirectURL string)
	Remember func(secret string)
}

// Run waits for the person, for up to five minutes.
func (l Login) Run(ctx context.Context) error {
	if err := l.Store.prepare(); err != nil {
		return fmt.Errorf("cannot keep a sign-in; set NW_STATE_DIR: %w", err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(l.Port)))
	if err != nil {
		return err
	}
	c := l.Client
	config := oauth2.Config{
		ClientID: c.ID, ClientSecret: c.Secret, Scopes: strings.Fields(c.Scopes), RedirectURL: "http://" + listener.Addr().String() + "/callback",
		Endpoint: oauth2.Endpoint{AuthURL: c.AuthorizationURL, TokenURL: c.TokenURL, AuthStyle: c.authStyle()},
	}
	ctx, cancel := context.WithTimeoutCause(context.WithValue(ctx, oauth2.HTTPClient, l.HTTPClient), loginTimeout, errors.New("nobody signed in within five minutes"))
	defer cancel()
	state, verifier := rand.Text(), oauth2.GenerateVerifier()
	outcome := make(chan error, 1)
	var once sync.Once
	callback := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		// Any page can send the browser here, so a stray request ends nothing.
		if r.URL.Path != "/callback" || subtle.ConstantTimeCompare([]byte(query.Get("state")), []byte(state)) != 1 {
			http.Error(w, "This is not the sign-in that was started.", http.StatusBadRequest)
			return
		}
		once.Do(func() {
			err := l.finish(ctx, config, query, verifier)
			if outcome <- err; err != nil {
				http.Error(w, "The sign-in failed; the terminal says why.", http.StatusBadRequest)
				return
			}
			_, _ = io.WriteString(w, "You are signed in, and can close this tab.\n")
		})
	})}
	go func() { _ = callback.Serve(listener) }()
	defer func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = callback.Shutdown(grace) // the browser gets its page first
	}()
	// Google gives a refresh token only for offline access; others ignore the parameter.
	l.Visit(config.AuthCodeURL(state, oauth2.S256ChallengeOption(verifier), oauth2.AccessTypeOffline), config.RedirectURL)
	select {
	case err := <-outcome:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (l Login) finish(ctx context.Context, config oauth2.Config, query url.Values, verifier string) error {
	if query.Has("error") || query.Get("code") == "" {
		return fmt.Errorf("the sign-in was refused: %.200q", strings.TrimSpace(query.Get("error")+" "+query.Get("error_description")))
	}
	params := url.Values{}
	if err := l.Client.addAssertion(params, l.Remember); err != nil {
		return err
	}
	options := []oauth2.AuthCodeOption{oauth2.VerifierOption(verifier)}
	for name := range params {
		options = append(options, oauth2.SetAuthURLParam(name, params.Get(name)))
	}
	token, err := config.Exchange(ctx, query.Get("code"), options...)
	if err != nil {
		return err
	}
	defer l.Store.lock(ctx, l.Client)()
	return l.Store.save(l.Client, &grant{AccessToken: token.AccessToken, RefreshToken: token.RefreshToken, RenewAt: l.Client.renewalTime(token.Expiry)})
}
