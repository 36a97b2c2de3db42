package integration_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

const listMessage = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

func callMessage(id int, tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, cmp.Or(arguments, "{}"))
}

type headers map[string]string

func bearer(token string) headers { return headers{"Authorization": "Bearer " + token} }

func (h headers) and(name, text string) headers {
	return headers(environment(h).with(environment{name: text}))
}

// endpoint is a rig that serves HTTP.
type endpoint struct {
	rig
	url    string
	client *http.Client
}

func newClient() *http.Client {
	return &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 512}}
}

type response struct {
	status int
	header http.Header
	body   string
}

// send can be used from any goroutine. A failure shows as the body, with no status.
func (e endpoint) send(method, url, body string, h headers) response {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return response{body: err.Error()}
	}
	request.Header.Set("Content-Type", "application/json")
	for name, text := range h {
		request.Header.Set(name, text)
	}
	request.Host = cmp.Or(h["Host"], request.Host)
	answer, err := e.client.Do(request)
	if err != nil {
		return response{body: err.Error()}
	}
	defer func() { _ = answer.Body.Close() }()
	data, err := io.ReadAll(answer.Body)
	if err != nil {
		return response{body: err.Error()}
	}
	return response{answer.StatusCode, answer.Header, string(data)}
}

func (e endpoint) get(url string, h headers) response { return e.send(http.MethodGet, url, "", h) }

func (e endpoint) post(h headers, message string) response {
	return e.send(http.MethodPost, e.url, message, h)
}

func (e endpoint) call(h headers, tool, arguments string) response {
	return e.post(h, callMessage(1, tool, arguments))
}

// start makes a call in the background.
func (e endpoint) start(h headers, tool, arguments string) <-chan response {
	answered := make(chan response, 1)
	go func() { answered <- e.call(h, tool, arguments) }()
	return answered
}

func (r response) want(t testing.TB, status int, parts ...string) response {
	t.Helper()
	if r.status != status {
		t.Errorf("status %d, want %d: %s", r.status, status, r.body)
	}
	wantText(t, r.body, parts...)
	return r
}

// reached marks a result that came from the API.
const reached = `"structuredContent":{"status":200`

// pipe sends messages over stdio all at once, and returns the lines that come back.
func (r rig) pipe(t testing.TB, messages ...string) []string {
	t.Helper()
	var out strings.Builder
	must(t, r.ServeStdio(t.Context(), strings.NewReader(strings.Join(messages, "\n")), &out))
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

// ask makes one call over stdio.
func (r rig) ask(t testing.TB, tool, arguments string) string {
	t.Helper()
	return r.pipe(t, callMessage(1, tool, arguments))[0]
}

// byID sorts replies, which on stdio come in any order.
func byID(t testing.TB, lines []string) map[int]string {
	replies := map[int]string{}
	for _, line := range lines {
		replies[decode[struct{ ID int }](t, line).ID] = line
	}
	return replies
}
