package server

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

const (
	tenantHeader = "X-Tenant-ID"
	metadataPath = "/.well-known/oauth-protected-resource"
)

// admit returns the request's caller, or nil once it has been turned away.
func (f *front) admit(w http.ResponseWriter, r *http.Request) *auth.Caller {
	caller, err := f.authenticator.Authenticate(r.Context(), r.Header)
	switch {
	case errors.Is(err, auth.ErrUnavailable):
		w.Header().Set("Retry-After", "5")
		f.turnAway(w, r, nil, http.StatusServiceUnavailable, connector.Retryable.Errorf("MCP_AUTH_UNAVAILABLE", "%v", err))
		return nil
	case errors.Is(err, auth.ErrNoCredential):
		f.challenge(w, r)
		f.turnAway(w, r, nil, http.StatusUnauthorized, connector.Auth.Errorf("MCP_AUTH_REQUIRED", "%v", err))
		return nil
	case err != nil:
		f.challenge(w, r, `error="invalid_token"`)
		f.turnAway(w, r, nil, http.StatusUnauthorized, connector.Auth.Errorf("MCP_AUTH_INVALID", "%v", err))
		return nil
	}
	bucket := bucketKey{Identity: caller.Identity()}
	if named := r.Header.Values(tenantHeader); f.settings.MultiTenant && len(named) > 0 {
		if len(named) > 1 || (caller.Tenant != "" && named[0] != caller.Tenant) {
			f.turnAway(w, r, caller, http.StatusForbidden, connector.Auth.Errorf("TENANT_IDENTITY_MISMATCH", "%s names another tenant than the credential's", tenantHeader))
			return nil
		}
		if caller.Tenant == "" && f.settings.TrustTenantHeader {
			acting := *caller
			acting.Tenant, caller = named[0], &acting
			if f.pipeline.Tenants().Has(acting.Tenant) { // a made-up name gets no allowance of its own
				bucket.Identity = acting.Identity()
			}
		}
	}
	if f.settings.Auth.Disabled {
		bucket.address, _, _ = net.SplitHostPort(r.RemoteAddr)
	}
	if wait := f.limiter.take(bucket); wait > 0 {
		seconds := strconv.Itoa(int(math.Ceil(wait.Seconds())))
		w.Header().Set("Retry-After", seconds)
		f.turnAway(w, r, caller, http.StatusTooManyRequests, connector.Retryable.Errorf("RATE_LIMIT_EXCEEDED", "too many requests (NW_RATE_LIMIT); retry after %s seconds", seconds))
		return nil
	}
	return caller
}

// turnAway refuses a request without reading it, and records that.
func (f *front) turnAway(w http.ResponseWriter, r *http.Request, caller *auth.Caller, status int, cause *connector.Error) {
	attrs := []any{"outcome", call.Refused, "code", cause.Code, "remote", r.RemoteAddr}
	if caller != nil {
		attrs = append(attrs, "caller", caller.Principal, "tenant", words.Clip(caller.Tenant, 128))
	}
	f.logger.InfoContext(r.Context(), "request refused", attrs...)
	f.metrics.countRefusal(cause.Code)
	refuse(w, status, cause.Error())
}

// challenge tells a client how to authenticate and, if there is an issuer, where to find it.
func (f *front) challenge(w http.ResponseWriter, r *http.Request, params ...string) {
	if f.settings.Auth.JWT.Issuer != "" {
		resource := f.resource(r)
		params = append(params, fmt.Sprintf(`resource_metadata="%s%s%s"`, connector.Origin(resource), metadataPath, strings.TrimSuffix(resource.EscapedPath(), "/")))
	}
	w.Header().Set("WWW-Authenticate", strings.TrimSpace("Bearer "+strings.Join(params, ", ")))
}

// resource is the endpoint's address as clients know it. The public URL may
// name the endpoint itself, or what its path is under.
func (f *front) resource(r *http.Request) *url.URL {
	resource := url.URL{Scheme: "http", Host: r.Host}
	if f.settings.PublicURL != nil {
		resource = *f.settings.PublicURL
	}
	path := strings.TrimSuffix(f.settings.Path, "/")
	resource.Path, resource.RawPath, resource.RawQuery = strings.TrimSuffix(strings.TrimSuffix(resource.Path, "/"), path)+path, "", ""
	return &resource
}

// isMetadata takes the bare path and the suffixed ones, since clients differ in which they ask for.
func (f *front) isMetadata(r *http.Request) bool {
	suffix, ok := strings.CutPrefix(strings.TrimSuffix(r.URL.Path, "/"), metadataPath)
	return ok && f.settings.Auth.JWT.Issuer != "" && (suffix == "" || suffix == f.settings.Path || suffix == f.resource(r).Path)
}

// serveMetadata serves RFC 9728's document, to any page: it is public.
func (f *front) serveMetadata(w http.ResponseWriter, r *http.Request) {
	mcpserver.NewProtectedResourceMetadataHandler(mcpserver.ProtectedResourceMetadataConfig{
		Resource:               f.resource(r).String(),
		AuthorizationServers:   []string{f.settings.Auth.JWT.Issuer},
		ScopesSupported:        []string{"mcp:read", "mcp:invoke"},
		BearerMethodsSupported: []string{"header"},
	}).ServeHTTP(w, r)
}
