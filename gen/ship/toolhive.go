// Package ship turns generated modules into what people deploy: ToolHive
// manifests, OCI images and MCP bundles.
package ship

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/tenant"
	"github.com/nw/nw/templates"
)

// Kubernetes allows 63 characters in a service's name. ToolHive wraps a proxy's
// in "mcp-" and "-remote-proxy", and part of that is left for the tenant.
const (
	maxProxyName  = 63 - len("mcp--remote-proxy")
	maxServerName = 30
)

// Nothing resolves under .invalid, so a proxy that is left with these admits nobody.
const (
	unsetIssuer   = "https://issuer.invalid"
	unsetProxyURL = "https://{tenant}.proxy.invalid"
	unsetClientID = "unset"
)

// ToolHive says how a scope's server is deployed.
type ToolHive struct {
	TenantsFile      string
	Namespace, Image string
	// Issuer vouches for callers, unless they sign in to the API with the OAuth app ClientID.
	Issuer, ClientID string
	// ProxyURL is where clients reach a proxy, with {tenant} for the tenant.
	ProxyURL string
}

// Generate writes a scope's module, with its manifests under deploy/.
func (t ToolHive) Generate(ctx context.Context, options gen.Options, out gen.Output, scopePath string) (gen.Generation, error) {
	if err := t.check(); err != nil {
		return gen.Generation{}, gen.Misuse(err)
	}
	var diags diag.List
	result, err := gen.GenerateScope(ctx, options, out, scopePath, func(scope *gen.Scope, module gen.Module) (map[string][]byte, error) {
		deployment, err := t.deployment(scope, module, &diags)
		if err != nil {
			return nil, err
		}
		return manifests(deployment)
	})
	result.Diagnostics = append(result.Diagnostics, diags.Items)
	return result, err
}

func (t ToolHive) check() error {
	if !project.IsDNSLabel(t.Namespace) {
		return fmt.Errorf("--namespace: %q is not a name that Kubernetes allows", t.Namespace)
	}
	if _, err := name.ParseReference(cmp.Or(t.Image, "unset")); err != nil {
		return fmt.Errorf("--image: %w", err)
	}
	for _, flag := range [][2]string{{"--oidc-issuer", t.Issuer}, {"--proxy-url", t.ProxyURL}} {
		parsed, err := url.Parse(strings.ReplaceAll(flag[1], "{tenant}", "tenant"))
		if flag[1] != "" && (err != nil || !strings.HasPrefix(flag[1], "https://") || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(flag[1], "?# ")) {
			return fmt.Errorf("%s takes an https URL without a query", flag[0])
		}
	}
	return nil
}

func (t ToolHive) deployment(scope *gen.Scope, module gen.Module, diags *diag.List) (templates.Deployment, error) {
	d := templates.Deployment{
		Name: label(scope.Server, maxServerName), Namespace: t.Namespace, Image: cmp.Or(t.Image, module.Name+":latest"),
		Module: fromHere(module.Folder), TenantsFile: fromHere(t.TenantsFile), Pushed: strings.Contains(t.Image, "/"), Variables: module.Variables,
		ClientID: cmp.Or(t.ClientID, unsetClientID), SignIn: (*templates.SignIn)(scope.SignIn),
	}
	d.URL = fmt.Sprintf("http://%s-backend.%s.svc.cluster.local:8080", d.Name, d.Namespace)
	tenants, err := t.tenants(scope.Connector.ID, diags)
	if err != nil {
		return d, err
	}
	address := strings.TrimSuffix(strings.TrimRight(cmp.Or(t.ProxyURL, unsetProxyURL), "/"), "/mcp")
	if len(tenants) > 1 && !strings.Contains(address, "{tenant}") {
		return d, gen.Misuse(errors.New("--proxy-url needs {tenant} in it, or one tenant's tokens would open every proxy"))
	}
	for _, tenant := range tenants {
		short := label(tenant, maxProxyName-len(d.Name)-1)
		proxy := templates.Proxy{
			Name: d.Name + "-" + short, Tenant: tenant,
			URL: strings.ReplaceAll(address, "{tenant}", short), Issuer: issuerOf(cmp.Or(t.Issuer, unsetIssuer), tenant, short),
		}
		if slices.ContainsFunc(d.Proxies, func(other templates.Proxy) bool { return other.Name == proxy.Name }) {
			return d, fmt.Errorf("two tenants would share the proxy %s; rename %s", proxy.Name, tenant)
		}
		if d.SignIn != nil {
			proxy.Issuer = proxy.URL // the proxy's own authorization server
		}
		d.Proxies = append(d.Proxies, proxy)
	}
	if d.SignIn != nil && d.Variables != nil {
		diags.Warnf("shared-variables", diag.Pos{}, "anyone who can sign in to the API makes calls with a tenant's %s", strings.Join(d.Variables, ", "))
	}
	return d, t.checkAccess(d.SignIn != nil, diags)
}

// issuerOf fills in {tenant}. The issuer exists already, so its path has the tenant's own name.
func issuerOf(pattern, tenant, label string) string {
	host, path, hasPath := strings.Cut(strings.TrimPrefix(pattern, "https://"), "/")
	issuer := "https://" + strings.ReplaceAll(host, "{tenant}", label)
	if hasPath {
		issuer += "/" + strings.ReplaceAll(path, "{tenant}", url.PathEscape(tenant))
	}
	return issuer
}

// fromHere is a path as seen from the working folder, so that no file names this machine's.
func fromHere(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

// checkAccess names the flags that the scope's kind of auth lacks, or has no use for.
func (t ToolHive) checkAccess(signIn bool, diags *diag.List) error {
	flag, value, other, unused := "--oidc-issuer", t.Issuer, "--client-id", t.ClientID
	if signIn {
		flag, value, other, unused = other, unused, flag, value
	}
	if unused != "" {
		return gen.Misuse(fmt.Errorf("this scope's auth takes %s, not %s", flag, other))
	}
	if value == "" || t.ProxyURL == "" {
		diags.Warnf("proxy-closed", diag.Pos{}, "the proxies admit nobody yet").WithFix("pass %s and --proxy-url", flag)
	}
	return nil
}

// tenants are those with a config for the connector. Their secrets are not looked at.
func (t ToolHive) tenants(id string, diags *diag.List) ([]string, error) {
	wanted := fmt.Sprintf("each needs an entry such as tenants: {acme: {%s: [{name: default}]}}", id)
	data, err := os.ReadFile(t.TenantsFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read the tenants: %w; name their file with --tenants, where %s", err, wanted)
	}
	var faults diag.List
	root := tree.Parse(t.TenantsFile, data, &faults).Root
	if root == nil && len(bytes.TrimSpace(data)) > 0 {
		// The diagnostic would quote a line, which may hold a secret.
		return nil, fmt.Errorf("%s:%d: the tenants file is not valid YAML", t.TenantsFile, faults.Items[0].Line)
	}
	var tenants []string
	for _, tenant := range root.Get("tenants").Members() {
		if len(tenant.Get(id).Items()) > 0 {
			tenants = append(tenants, tenant.Key)
		} else {
			diags.Warnf("no-proxy", diag.Pos{}, "the tenant %s has no config for %s, so it gets no proxy", tenant.Key, id)
		}
	}
	if tenants == nil {
		return nil, fmt.Errorf("%s has no tenant with a config for %s; %s", t.TenantsFile, id, wanted)
	}
	// The backend would not start with a file that this refuses. With no connectors, it reads no secret.
	if _, err := tenant.OpenFile(t.TenantsFile, tenant.FileOptions{}); err != nil {
		return nil, err
	}
	slices.Sort(tenants)
	return tenants, nil
}

func manifests(d templates.Deployment) (map[string][]byte, error) {
	files := map[string][]byte{}
	var failures []error
	add := func(path, template string, page templates.Deployment) {
		data, err := templates.Render(template, page)
		files["deploy/"+path], failures = data, append(failures, err)
	}
	add("README.md", "deploy.md", d)
	add("backend.yaml", "backend.yaml", d)
	add("networkpolicy.yaml", "networkpolicy.yaml", d)
	for _, proxy := range d.Proxies {
		one := d
		one.Proxies = []templates.Proxy{proxy}
		add("proxy"+strings.TrimPrefix(proxy.Name, d.Name)+".yaml", "proxy.yaml", one)
	}
	return files, errors.Join(failures...)
}

var notInLabel = regexp.MustCompile(`[^a-z0-9]+`)

// label makes a DNS label that starts with a letter. A name that had to change
// gets a hash, so that a_b and a-b stay apart.
func label(text string, limit int) string {
	clean := strings.Trim(notInLabel.ReplaceAllString(strings.ToLower(text), "-"), "-")
	if clean == "" || clean[0] < 'a' {
		clean = "n" + clean
	}
	if clean == text && len(clean) <= limit {
		return clean
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s-%x", strings.TrimRight(clean[:min(len(clean), limit-7)], "-"), sum[:3])
}
