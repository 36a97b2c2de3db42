package integration_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// tenantsAt gives acme and globex an API each.
func tenantsAt(t testing.TB, acme, globex string) environment {
	return sharedSecretIssuer().with(multiTenant(t, fmt.Sprintf(
		"tenants:\n  acme: {shop: [{name: main, base_url: %q}]}\n  globex: {shop: [{name: main, base_url: %q}]}", acme, globex)))
}

const openShop = "shop: {spec: orders.yaml, auth: {provider: none}}"

func TestBusyTenantLeavesAnothersHistory(t *testing.T) {
	upstream := newAPI(t, nil)
	e := listen(t, compile(t, openShop), tenantsAt(t, upstream.URL, upstream.URL).with(environment{"NW_MCP_TOOL_MODE": "operations", "NW_RATE_LIMIT": "off"}))
	quiet, busy := sharedToken(t, claims{"tenant_id": "acme"}), sharedToken(t, claims{"tenant_id": "globex"})
	const operation = `{"operationId":"shop.list_orders"}`
	e.call(quiet, "run_read_operation", operation).want(t, http.StatusOK, reached)
	for range 1001 {
		e.call(busy, "run_read_operation", operation).want(t, http.StatusOK, reached)
	}
	e.call(quiet, "list_recent_runs", "").want(t, http.StatusOK, "runId")
}

func TestRateLimitIsEachCallersOwn(t *testing.T) {
	var keys keyring
	first, second, gateway := keys.add("acme", "*"), keys.add("acme", "*"), keys.add("", "*")
	e := listen(t, compile(t, bearerShop), multiTenant(t, twoTenants).with(environment{"NW_API_KEYS_FILE": keys.file(t), "NW_RATE_LIMIT": "2/h", "NW_TRUSTED_TENANT_HEADER": "true"}))
	for i, status := range []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests} {
		e.post(first, listMessage).want(t, status)
		// Names that are made up share one allowance.
		e.post(gateway.and("X-Tenant-ID", fmt.Sprint("absent", i)), listMessage).want(t, status)
	}
	wait := decode[int](t, e.post(first, listMessage).want(t, http.StatusTooManyRequests, "RATE_LIMIT_EXCEEDED").header.Get("Retry-After"))
	if wait < 1500 || wait > 1800 {
		t.Errorf("Retry-After is %d, want about half an hour", wait)
	}
	e.post(second, listMessage).want(t, http.StatusOK)
	e.post(gateway.and("X-Tenant-ID", "acme"), listMessage).want(t, http.StatusOK)
}

func TestHangingAPITakesOnlyItsTenantsSlots(t *testing.T) {
	const slots, calls = 2, 6
	held := newHolder(t)
	e := listen(t, compile(t, openShop), tenantsAt(t, newAPI(t, held.hold).URL, newAPI(t, nil).URL).with(environment{"NW_MAX_CONCURRENT_CALLS": fmt.Sprint(slots), "NW_TIMEOUT": "1h"}))
	var hanging []<-chan response
	for range calls {
		hanging = append(hanging, e.start(sharedToken(t, claims{"tenant_id": "acme"}), listOrders, ""))
	}
	for range slots {
		receive(t, held.arrived)
	}
	for range 20 {
		e.call(sharedToken(t, claims{"tenant_id": "globex"}), listOrders, "").want(t, http.StatusOK, reached)
	}
	if extra := len(held.arrived); extra > 0 {
		t.Errorf("%d calls ran without a slot", extra)
	}
	held.release()
	for _, answer := range hanging {
		receive(t, answer).want(t, http.StatusOK, reached)
	}
}

func TestDeadlineEndsACallAndFreesItsSlot(t *testing.T) {
	r := newRig(t, compile(t, openShop), environment{
		"SHOP_BASE_URL": newAPI(t, newHolder(t).hold).URL, "NW_MAX_EXECUTION_TIME": "50ms", "NW_TIMEOUT": "1h", "NW_MAX_CONCURRENT_CALLS": "1",
	})
	replies := byID(t, r.pipe(t, callMessage(1, listOrders, ""), callMessage(2, listOrders, "")))
	for id := 1; id <= 2; id++ {
		wantText(t, replies[id], "TIMEOUT [RETRYABLE]", "NW_MAX_EXECUTION_TIME")
	}
}

func TestBreakerPausesOneAccount(t *testing.T) {
	var status atomic.Int64
	failing := newAPI(t, func(*http.Request) int { return int(status.Load()) })
	e := listen(t, compile(t, openShop), tenantsAt(t, failing.URL, failing.URL).with(environment{"NW_BREAKER_FAILURES": "2", "NW_BREAKER_PAUSE": "1h"}))
	acme := sharedToken(t, claims{"tenant_id": "acme"})
	for _, code := range []int64{500, 404, 404, 500, 200, 500, 500} { // only failures in a row count
		status.Store(code)
		wantNoText(t, e.call(acme, listOrders, "").want(t, http.StatusOK).body, "CIRCUIT_OPEN")
	}
	status.Store(http.StatusOK)
	failing.take()
	e.call(acme, listOrders, "").want(t, http.StatusOK, "CIRCUIT_OPEN [RETRYABLE]", "nothing was sent")
	wantList(t, "sent upstream", failing.sent("Accept"))
	e.call(sharedToken(t, claims{"tenant_id": "globex"}), listOrders, "").want(t, http.StatusOK, reached)
}

func TestBreakerClosesOnceACallSucceeds(t *testing.T) {
	var mended atomic.Bool
	upstream := newAPI(t, func(*http.Request) int {
		if mended.Swap(true) {
			return http.StatusOK
		}
		return http.StatusInternalServerError
	})
	r := newRig(t, compile(t, openShop), environment{"SHOP_BASE_URL": upstream.URL, "NW_BREAKER_FAILURES": "1", "NW_BREAKER_PAUSE": "200ms"})
	wantText(t, r.ask(t, listOrders, ""), "500")
	eventually(t, "a call is let through", func() bool { return strings.Contains(r.ask(t, listOrders, ""), reached) })
	wantText(t, r.ask(t, listOrders, ""), reached)
}

// dial opens a connection to the endpoint, and sends the start of a request.
func (e endpoint) dial(t testing.TB, start string) net.Conn {
	u, err := url.Parse(e.url)
	must(t, err)
	conn, err := net.Dial("tcp", u.Host)
	must(t, err)
	_, err = io.WriteString(conn, start)
	must(t, err)
	return conn
}

const (
	halfHeaders = "POST /mcp HTTP/1.1\r\nHost: localhost\r\n"
	halfBody    = halfHeaders + "Content-Length: 1000\r\n\r\n{"
)

func TestStrangersSlowBodyIsNotAwaited(t *testing.T) {
	conn := listen(t, compile(t, openShop), nil).dial(t, halfBody)
	defer func() { _ = conn.Close() }()
	must(t, conn.SetReadDeadline(time.Now().Add(patience/2))) // a caller's body may take twice that
	answer, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection stayed open")
	}
	wantText(t, string(answer), "401")
}
