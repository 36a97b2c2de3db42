// Package upstream builds the HTTP request that a tool describes and sends it.
package upstream

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/redact"
	"github.com/nw/nw/runtime/tenant"
)

// Secrets rotate, so only this many recent ones are searched for.
const maxRememberedSecrets = 64

// secretName tells a ${VAR} that holds a secret from one that holds, say, an
// organization's name, which results must be free to show.
var secretName = regexp.MustCompile(`(?i)key|token|secret|passw|auth($|[^o]|oriz)|credential|signature|cookie|session|(^|_)pat($|_)`)

// Account is a connector as one config uses it: its base URL, variables and
// secrets. It is safe for concurrent use.
type Account struct {
	connector *connector.Connector
	config    *tenant.Config
	// baseURL is the operator's override, which beats the connector's own.
	baseURL string

	mu      sync.RWMutex
	known   []string
	secrets redact.Secrets
}

// NewAccount joins a connector and a config.
func NewAccount(c *connector.Connector, config *tenant.Config, baseURL string) *Account {
	a := &Account{connector: c, config: config, baseURL: baseURL}
	// An API may echo a secret from a call that did not carry it. Errors are
	// left for the call that needs the secret.
	for i := range c.Schemes {
		_, _ = a.credential(&c.Schemes[i])
	}
	return a
}

// Secrets are those that the account has used so far.
func (a *Account) Secrets() redact.Secrets {
	a.mu.RLock()
	defer a.mu.RUnlock()
	return a.secrets
}

func (a *Account) remember(secret string) {
	a.mu.RLock()
	known := slices.Contains(a.known, secret)
	a.mu.RUnlock()
	if known {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.known = append(a.known[max(0, len(a.known)-maxRememberedSecrets+1):], secret)
	var all []string
	for _, secret := range a.known {
		// "Bot abc" may come back without its prefix.
		all = append(all, secret, secret[strings.LastIndexByte(secret, ' ')+1:])
	}
	a.secrets = redact.Secrets{}.With(all...)
}

// Setting reads one of the account's variables; it is empty when unset.
func (a *Account) Setting(name string) (string, error) {
	text, _, err := a.read(name)
	return text, err
}

func (a *Account) read(name string) (string, bool, error) {
	text, set, err := a.config.Values.Read(name)
	if err != nil {
		return "", false, connector.Fatal.Errorf("SECRET_NOT_FOUND", "cannot read %v", err)
	}
	return text, set, nil
}

// Secret reads a variable that must be set and must not be shown.
func (a *Account) Secret(name string) (string, error) {
	secret, err := a.optionalSecret(name)
	if err == nil && secret == "" {
		err = a.missing(name)
	}
	return secret, err
}

func (a *Account) optionalSecret(name string) (string, error) {
	text, err := a.Setting(name)
	if text = strings.TrimSpace(text); text != "" {
		a.remember(text)
	}
	return text, err
}

func (a *Account) missing(variables string) error {
	return connector.Fatal.Errorf("SECRET_NOT_FOUND", "set %s in the server's environment", variables)
}

// Expand fills in the ${VAR} references of the header or argument with this name.
func (a *Account) Expand(name, template string) (string, error) {
	return connector.Expand(template, func(ref connector.Reference) (string, error) {
		text, set, err := a.read(ref.Name)
		switch {
		case err != nil:
			return "", err
		case !set && ref.HasDefault:
			return ref.Default, nil
		case !set:
			return "", a.missing(ref.Name)
		case secretName.MatchString(name) || secretName.MatchString(ref.Name):
			a.remember(text)
		}
		return text, nil
	})
}

// base returns the URL that a tool's path is appended to, and whether it came
// from the spec rather than from a person.
func (a *Account) base(tool *connector.Tool) (u *url.URL, fromSpec bool, err error) {
	text := a.baseURL
	if text == "" {
		if text, err = a.Expand("", a.connector.BaseURL); err != nil {
			return nil, false, err
		}
	}
	if fromSpec = text == ""; fromSpec {
		if text = tool.Server; text == "" {
			text = a.connector.Server
		}
	}
	if text == "" || text == connector.NoServer {
		return nil, false, a.needsBaseURL("the spec names no usable server")
	}
	if u, err = connector.ParseBaseURL(text); err != nil {
		return nil, false, a.needsBaseURL("the base URL is wrong: " + err.Error())
	}
	return u, fromSpec, nil
}

func (a *Account) needsBaseURL(why string) error {
	return connector.Fatal.Errorf("BASE_URL_REQUIRED", "%s; set %s", why, a.connector.Variable("BASE_URL"))
}
