package server_test

import (
	"bufio"
	"strings"
	"testing"
)

// nextEvent returns the data of a server-sent event.
func nextEvent(t *testing.T, stream *bufio.Scanner) string {
	t.Helper()
	for stream.Scan() {
		if data, ok := strings.CutPrefix(stream.Text(), "data: "); ok {
			return data
		}
	}
	t.Fatalf("the stream ended: %v", stream.Err())
	return ""
}

func TestProgressStreamsWhileTheCallRuns(t *testing.T) {
	for _, window := range []string{"0", "5"} {
		e := listen(t, environment{"NW_STREAM_BUFFER_MS": window})
		answer := e.post(t, callMessage(1, "api_hold", `"progressToken":"p"`), nil)
		wantText(t, answer.header.Get("Content-Type"), "text/event-stream")
		stream := bufio.NewScanner(answer.body)
		wantText(t, nextEvent(t, stream), "notifications/progress", `"progressToken":"p"`, `"progress":0`)
		close(receive(t, e.held).release)
		wantText(t, nextEvent(t, stream), `"progress":1,"total":1`)
		wantResult(t, nextEvent(t, stream), 1)
		wantText(t, e.logs.await(t, "stream_completion_log"), `"tool":"api_hold"`, `"success":true`, `"events":2`)
	}
}

func TestProgressIsHeldBackForTheWindow(t *testing.T) {
	r := newRig(t, environment{"NW_STREAM_BUFFER_MS": "3600000"})
	p := r.stdio(t)
	p.send(t, callMessage(1, "api_hold", `"progressToken":"p"`))
	held := receive(t, r.held)
	// Unbatched, the first call's opening event would come ahead of this answer.
	p.send(t, callMessage(2, "api_echo", ""))
	wantResult(t, receive(t, p.lines), 2)
	close(held.release)
	wantText(t, receive(t, p.lines), `"started"`)
	wantText(t, receive(t, p.lines), `"finished"`)
	wantResult(t, receive(t, p.lines), 1)
}

func TestStreamCompletionLogRecordsAFailure(t *testing.T) {
	e := listen(t, environment{"NW_TIMEOUT": "10ms"})
	wantText(t, e.post(t, callMessage(1, "api_hold", `"progressToken":1`), nil).text(t, 200), `"isError":true`)
	wantText(t, e.logs.await(t, "stream_completion_log"), `"success":false`)
}

func TestNoStreamForAClientThatTakesOnlyJSON(t *testing.T) {
	answer := listen(t, nil).post(t, callMessage(1, "api_echo", `"progressToken":1`), headers{"Accept": "application/json"})
	wantResult(t, answer.text(t, 200), 1)
}
