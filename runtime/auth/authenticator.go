package auth

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
)

// The reasons for which a request is not authenticated.
var (
	ErrNoCredential  = errors.New("send a key in Authorization: Bearer or X-API-Key")
	ErrBadCredential = errors.New("the credential is not valid")
)

// Options are the sources of credentials. With none, everyone is refused.
type Options struct {
	// Disabled admits everyone, as a caller with no scopes.
	Disabled     bool
	APIKey       string
	APIKeyScopes []string
}

// Authenticator identifies the callers of HTTP requests.
type Authenticator struct {
	options Options
	keyHash [sha256.Size]byte
	caller  *Caller
}

// NewAuthenticator prepares the sources in options.
func NewAuthenticator(options Options) *Authenticator {
	return &Authenticator{
		options: options,
		keyHash: sha256.Sum256([]byte(options.APIKey)),
		caller:  &Caller{Principal: "api-key", Scopes: options.APIKeyScopes},
	}
}

// Authenticate returns the caller that a request's headers prove.
func (a *Authenticator) Authenticate(header http.Header) (*Caller, error) {
	if a.options.Disabled {
		return &Caller{Principal: "anonymous"}, nil
	}
	credential := header.Get("X-Api-Key")
	if scheme, token, _ := strings.Cut(header.Get("Authorization"), " "); credential == "" && strings.EqualFold(scheme, "Bearer") {
		credential = strings.TrimSpace(token)
	}
	if credential == "" {
		return nil, ErrNoCredential
	}
	if hash := sha256.Sum256([]byte(credential)); subtle.ConstantTimeCompare(hash[:], a.keyHash[:]) == 1 {
		return a.caller, nil
	}
	return nil, ErrBadCredential
}
