package integration_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestConcurrentTenantsNeverMix(t *testing.T) { wantTenantsApart(t, 3000) }

// wantTenantsApart spreads calls over 50 tenants, to an API that echoes their credentials.
func wantTenantsApart(t *testing.T, calls int64) {
	const (
		tenants, workers = 50, 200
		// Every secret starts with marker, and ends with its tenant.
		marker = "s3cret-of-"
	)
	var arrived, mixed atomic.Int64
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			_, secret, _ := r.BasicAuth()
			writeJSON(w, http.StatusOK, map[string]string{"access_token": strings.Replace(secret, "client-", "", 1)})
			return
		}
		if r.Header.Get("Authorization") != "Bearer "+marker+r.FormValue("note") {
			mixed.Add(1)
		}
		status := http.StatusOK
		if arrived.Add(1)%10 == 0 { // errors quote the answer too
			status = http.StatusBadRequest
		}
		echo(w, r, status)
	}))
	t.Cleanup(upstream.Close)

	// Tenants differ in how they authenticate, and in whether their token is set or fetched.
	var keys keyring
	var names []string
	var callers []headers
	file := "tenants:\n"
	for i := range tenants {
		name := fmt.Sprintf("tenant%02d", i)
		secrets := "SHOP_ACCESS_TOKEN: " + marker + name
		if i%2 == 0 {
			secrets = "SHOP_CLIENT_ID: client, SHOP_CLIENT_SECRET: " + marker + "client-" + name
		}
		file += fmt.Sprintf("  %s: {shop: [{name: main, config: {%s}}]}\n", name, secrets)
		ways := []headers{keys.add(name, "mcp:read"), sharedToken(t, claims{"tenant_id": name}), keys.add("", "mcp:read").and("X-Tenant-ID", name)}
		names, callers = append(names, name), append(callers, ways[i%len(ways)])
	}
	env := multiTenant(t, file).with(sharedSecretIssuer()).with(environment{
		"NW_API_KEYS_FILE": keys.file(t), "NW_TRUSTED_TENANT_HEADER": "true", "NW_RATE_LIMIT": "off", "NW_METRICS_ADDR": "127.0.0.1:0",
		"SHOP_BASE_URL": upstream.URL, "SHOP_ACCESS_TOKEN": marker + "operator",
	})
	e := listen(t, compile(t, shopWith("provider: oauth2, token_url: /token")), env)
	metricsURL := e.logs.await(t, "serving metrics").URL

	var next atomic.Int64
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for n := next.Add(1); n <= calls && !t.Failed(); n = next.Add(1) {
				name := names[n%tenants]
				reply := e.call(callers[n%tenants], listOrders, `{"note":"`+name+`"}`).want(t, http.StatusOK, "Bearer [REDACTED]", "note="+name)
				wantNoText(t, reply.body, marker)
			}
		})
	}
	// Accounts are replaced under the running calls, as edits of the file do it.
	for edit := int64(1); edit < 10; edit++ {
		for next.Load() < edit*calls/10 && !t.Failed() {
			time.Sleep(10 * time.Millisecond)
		}
		replaceFile(t, env["NW_TENANTS_PATH"], strings.ReplaceAll(file, "config: {", fmt.Sprintf("config: {EDIT: %d, ", edit)))
	}
	running.Wait()

	if arrived.Load() != calls || mixed.Load() != 0 {
		t.Errorf("%d of %d calls arrived, %d under another's credential", arrived.Load(), calls, mixed.Load())
	}
	log := e.logs.String()
	if lines := strings.Count(log, `"msg":"call"`); int64(lines) != calls {
		t.Errorf("%d calls were logged", lines)
	}
	metrics := e.get(metricsURL, nil).want(t, http.StatusOK, fmt.Sprintf(`nw_call_duration_seconds_count{connector="shop"} %d`, calls))
	wantNoText(t, log+metrics.body, marker)
}
