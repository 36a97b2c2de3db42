package integration_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"testing"
	"time"
)

func certificatePEM(der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}

// clientCertificate makes a self-signed one, which the pool then trusts.
func clientCertificate(t *testing.T, name string, pool *x509.CertPool) environment {
	key := newECKey(t)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	pool.AppendCertsFromPEM([]byte(certificatePEM(der)))
	return environment{"SHOP_CLIENT_CERT": certificatePEM(der), "SHOP_CLIENT_KEY_FILE": tempFile(t, privatePEM(t, key))}
}

// newPrivateAPI returns an API on HTTPS, and the variables that reach and trust it.
func newPrivateAPI(t *testing.T, config *tls.Config) (*api, environment) {
	a := unstartedAPI(t, nil)
	a.TLS, a.Config.ErrorLog = config, log.New(io.Discard, "", 0)
	a.StartTLS()
	return a, environment{"SHOP_BASE_URL": a.URL, "SHOP_CA_CERT_FILE": tempFile(t, certificatePEM(a.Certificate().Raw))}
}

func TestPrivateAuthorityMustBeNamed(t *testing.T) {
	_, env := newPrivateAPI(t, nil)
	definition := compile(t, shopWith("provider: none"))
	wantText(t, newRig(t, definition, env).ask(t, listOrders, ""), reached)
	wantText(t, newRig(t, definition, env.with(environment{"SHOP_CA_CERT_FILE": ""})).ask(t, listOrders, ""), "[FATAL]", "certificate")
	wantText(t, newRig(t, definition, env.with(environment{"SHOP_CA_CERT": "ca.pem"})).ask(t, listOrders, ""), "give a path in SHOP_CA_CERT_FILE")
}

func TestEachTenantPresentsItsOwnCertificate(t *testing.T) {
	pool := x509.NewCertPool()
	operator, file := clientCertificate(t, "operator", pool), "tenants:\n  initech: {shop: [{name: main}]}\n"
	for _, tenant := range []string{"acme", "globex"} {
		file += fmt.Sprintf("  %s: {shop: [{name: main, config: %s}]}\n", tenant, encode(t, clientCertificate(t, tenant, pool)))
	}
	upstream, env := newPrivateAPI(t, &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: pool})
	definition := compile(t, shopWith("provider: none"))
	wantText(t, newRig(t, definition, env.with(operator)).ask(t, listOrders, ""), reached)

	e := listen(t, definition, env.with(operator).with(sharedSecretIssuer()).with(multiTenant(t, file)))
	for _, tenant := range []string{"acme", "globex", "acme"} {
		e.call(sharedToken(t, claims{"tenant_id": tenant}), listOrders, "").want(t, http.StatusOK, reached)
	}
	e.call(sharedToken(t, claims{"tenant_id": "initech"}), listOrders, "").want(t, http.StatusOK, "HTTP_UNAVAILABLE")
	var names []string
	for _, r := range upstream.take() {
		names = append(names, r.TLS.PeerCertificates[0].Subject.CommonName)
	}
	wantList(t, "certificates", names, "operator", "acme", "globex", "acme")
}
