package connector

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// ParseBaseURL checks a base URL. Its errors never quote the URL, which may
// hold a secret.
func ParseBaseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "":
		return nil, errors.New("it is not an absolute http or https URL")
	case u.User != nil:
		return nil, errors.New("it holds a user name; give credentials as a secret instead")
	}
	u.Fragment, u.RawFragment = "", ""
	return u, nil
}

// Origin is a URL's scheme, host and port, in a form that can be compared.
func Origin(u *url.URL) string {
	host := strings.ToLower(u.Host)
	if port := u.Port(); (u.Scheme == "https" && port == "443") || (u.Scheme == "http" && port == "80") {
		host = strings.TrimSuffix(host, ":"+port)
	}
	return u.Scheme + "://" + host
}

// IsLoopback reports whether a host name, without its port, is this machine.
func IsLoopback(host string) bool {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.IsLoopback()
	}
	return strings.EqualFold(host, "localhost")
}

// IsCleartext reports whether a request to u crosses a network unencrypted.
func IsCleartext(u *url.URL) bool {
	return u.Scheme == "http" && !IsLoopback(u.Hostname())
}
