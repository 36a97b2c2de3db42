//go:build unix

package integration_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// These benchmarks do a fixed amount of work, and report their own metrics:
//
//	go test ./integration -run '^$' -bench . -benchtime 1x

func newQuietAPI(b *testing.B) string {
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"id":7,"state":"open"}`)
	}))
	b.Cleanup(s.Close)
	return s.URL
}

// BenchmarkHangingNeighbour compares a tenant's latency on two servers, in
// turns. On one, another tenant has every slot taken and a long queue.
func BenchmarkHangingNeighbour(b *testing.B) {
	const slots, hanging, calls = 64, 1000, 5000
	held := newHolder(b)
	env := tenantsAt(b, newAPI(b, held.hold).URL, newQuietAPI(b)).with(environment{"NW_RATE_LIMIT": "off", "NW_TIMEOUT": "1h"})
	definition := compile(b, openShop)
	calm, busy := listen(b, definition, env), listen(b, definition, env)
	acme, globex := sharedToken(b, claims{"tenant_id": "acme"}), sharedToken(b, claims{"tenant_id": "globex"})
	for range hanging {
		busy.start(acme, listOrders, "")
	}
	for range slots {
		receive(b, held.arrived)
	}
	var latencies [2][]time.Duration
	for b.Loop() {
		for range calls {
			for i, e := range []endpoint{calm, busy} {
				start := time.Now()
				e.call(globex, listOrders, "").want(b, http.StatusOK, reached)
				latencies[i] = append(latencies[i], time.Since(start))
			}
		}
	}
	held.release()
	for _, percent := range []int{50, 99} {
		at := func(i int) float64 {
			return float64(slices.Sorted(slices.Values(latencies[i]))[len(latencies[i])*percent/100])
		}
		b.ReportMetric(at(0)/1e3, fmt.Sprintf("usual-p%d-µs", percent))
		b.ReportMetric(at(1)/at(0), fmt.Sprintf("p%d-ratio", percent))
	}
}

// liveMiB is the heap and the stacks that survive a collection.
func liveMiB() float64 {
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc+m.StackInuse) / (1 << 20)
}

// BenchmarkFlood reports how much memory has grown after a flood, and after ten times as much.
func BenchmarkFlood(b *testing.B) {
	var keys keyring
	gateway := keys.add("", "*")
	// Slow connections are held as bare descriptors, so that only the server's side takes heap.
	connect := func(start string) func(*testing.B, endpoint, int) {
		var open []int
		return func(b *testing.B, e endpoint, n int) {
			if n == 0 {
				open = make([]int, 0, 1<<14)
				b.Cleanup(func() {
					for _, descriptor := range open {
						_ = syscall.Close(descriptor)
					}
				})
			}
			conn := e.dial(b, start).(*net.TCPConn)
			raw, err := conn.SyscallConn()
			must(b, err)
			must(b, raw.Control(func(descriptor uintptr) {
				copied, err := syscall.Dup(int(descriptor))
				must(b, err)
				open = append(open, copied)
			}))
			must(b, conn.Close())
		}
	}
	for _, flood := range []struct {
		name string
		size int
		send func(b *testing.B, e endpoint, n int)
	}{
		{"bad-keys", 5000, func(b *testing.B, e endpoint, n int) {
			e.call(bearer(fmt.Sprint("nw_wrong", n)), listOrders, "").want(b, http.StatusUnauthorized)
		}},
		{"tenant-names", 5000, func(b *testing.B, e endpoint, n int) {
			e.call(gateway.and("X-Tenant-ID", fmt.Sprint("absent", n)), listOrders, "").want(b, http.StatusOK, "CONFIG_NOT_FOUND")
		}},
		{"slow-headers", 1200, connect(halfHeaders)},
		{"slow-bodies", 1200, connect(halfBody)},
	} {
		b.Run(flood.name, func(b *testing.B) {
			for b.Loop() {
				e := listen(b, compile(b, openShop), tenantsAt(b, newQuietAPI(b), newQuietAPI(b)).with(environment{
					"NW_API_KEYS_FILE": keys.file(b), "NW_TRUSTED_TENANT_HEADER": "true", "NW_RATE_LIMIT": "1000000/h", "NW_METRICS_ADDR": "127.0.0.1:0",
				}))
				e.logs.mute()
				before, sent := liveMiB(), 0
				for _, size := range []int{flood.size, 10 * flood.size} {
					for ; sent < size; sent++ {
						flood.send(b, e, sent)
					}
					// On a new connection, this also shows that the server has accepted all before it.
					e.client.CloseIdleConnections()
					e.call(gateway.and("X-Tenant-ID", "acme"), listOrders, "").want(b, http.StatusOK, reached)
					b.ReportMetric(liveMiB()-before, fmt.Sprintf("MiB-after-%d", size))
				}
			}
		})
	}
}

// process is nw serve, apart from the client and the API so that its CPU time is its own.
type process struct {
	endpoint
	command *exec.Cmd
}

func startProcess(b *testing.B, binary string, env environment) process {
	logPath := filepath.Join(b.TempDir(), "log")
	log, err := os.Create(logPath)
	must(b, err)
	command := exec.CommandContext(b.Context(), binary, "serve", "--connector-id=shop", "--path", tempFile(b, ordersSpec), "--auth=bearer", "--transport=http", "--port=0")
	command.Dir, command.Stderr = b.TempDir(), log
	for name, text := range env {
		command.Env = append(command.Env, name+"="+text)
	}
	must(b, command.Start())
	must(b, log.Close())
	p := process{endpoint{client: newClient()}, command}
	eventually(b, "the server listens", func() bool {
		text, err := os.ReadFile(logPath)
		must(b, err)
		for line := range strings.Lines(string(text)) {
			if strings.Contains(line, `"msg":"serving"`) && strings.HasSuffix(line, "\n") {
				p.url = decode[logLine](b, line).URL
			}
		}
		return p.url != ""
	})
	return p
}

// stop returns the CPU time of the whole process, its start included.
func (p process) stop(b *testing.B) time.Duration {
	must(b, p.command.Process.Signal(syscall.SIGTERM))
	must(b, p.command.Wait())
	return p.command.ProcessState.UserTime() + p.command.ProcessState.SystemTime()
}

// BenchmarkAccessControl reports the server's CPU time for a call, open and
// guarded. The servers take turns, so that other load falls on all alike.
func BenchmarkAccessControl(b *testing.B) {
	const rounds, batch = 200, 100
	binary := filepath.Join(b.TempDir(), "nw")
	if output, err := exec.Command("go", "build", "-o", binary, "../cmd/nw").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	var keys keyring
	key, signing, i := keys.add("globex", "mcp:shop.list_orders"), jose.JSONWebKey{Key: newECKey(b), KeyID: "one"}, newIssuer(b, openIDPath)
	i.publish(signing)
	common := environment{"SHOP_BASE_URL": newQuietAPI(b), "NW_RATE_LIMIT": "1000000/s", "NW_STATE_DIR": b.TempDir()}
	guarded := common.with(multiTenant(b, twoTenants))
	setups := []struct {
		name   string
		env    environment
		caller headers
	}{
		{"open", common.with(environment{"NW_MCP_AUTH_DISABLED": "true", "NW_MCP_SCOPE_POLICY_DEFAULT": "allow", "SHOP_TOKEN": "operator-secret"}), nil},
		{"key", guarded.with(environment{"NW_API_KEYS_FILE": keys.file(b)}), key},
		{"jwt", guarded.with(i.env()), i.token(b, signing, claims{"tenant_id": "globex", "scope": "mcp:shop.list_orders"})},
	}
	for b.Loop() {
		var servers []process
		for _, setup := range setups {
			servers = append(servers, startProcess(b, binary, setup.env))
		}
		for range rounds {
			for n, p := range servers {
				for range batch {
					p.call(setups[n].caller, listOrders, "").want(b, http.StatusOK, reached)
				}
			}
		}
		open := servers[0].stop(b)
		b.ReportMetric(float64(open.Microseconds())/(rounds*batch), "open-cpu-µs/call")
		for n := 1; n < len(servers); n++ {
			b.ReportMetric(100*(float64(servers[n].stop(b))/float64(open)-1), setups[n].name+"-extra-%")
		}
	}
}
