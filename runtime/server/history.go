package server

import (
	"slices"
	"sync"
	"time"

	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/internal/value"
	"github.com/nw/nw/runtime/words"
)

const (
	historyLength = 1000
	// keptBytes bounds a run's arguments and its result, so that the history
	// stays within a few megabytes.
	keptBytes   = 2048
	defaultRuns = 10
	maxRuns     = 50
)

// history has the latest runs of operations mode, in memory.
type history struct {
	mu sync.Mutex
	// runs are by tenant, oldest first.
	runs  map[string][]pastRun
	count int
}

type pastRun struct {
	id      string
	owner   auth.Identity
	summary value.Value
	details []value.Value
}

func newHistory() *history { return &history{runs: map[string][]pastRun{}} }

func (h *history) add(record call.Record) {
	if record.Entry == nil {
		return
	}
	run := pastRun{id: record.ID, owner: record.Request.Caller.Identity()}
	run.summary = object(member("runId", run.id), member("operationId", operationID(record.Entry)), member("outcome", string(record.Outcome)),
		member("startedAt", record.Start.UTC().Format(time.RFC3339)), literal("durationMs", record.Duration.Milliseconds()))
	if arguments := record.Arguments(); arguments != nil {
		run.details = append(run.details, kept("arguments", arguments))
	}
	if err := record.Result.Err; err != nil {
		run.details = append(run.details, member("error", words.Clip(err.Error(), keptBytes)))
	} else if len(record.Result.JSON) > 0 {
		run.details = append(run.details, kept("result", record.Result.JSON))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.runs[run.owner.Tenant] = append(h.runs[run.owner.Tenant], run)
	if h.count++; h.count > historyLength {
		h.evict(run.owner.Tenant)
	}
}

// evict drops the oldest run of the tenant that has most, so that a busy one
// never empties another's history.
func (h *history) evict(busiest string) {
	for name, runs := range h.runs {
		if len(runs) > len(h.runs[busiest]) {
			busiest = name
		}
	}
	h.runs[busiest][0] = pastRun{} // the slice would keep it in memory
	if h.runs[busiest] = h.runs[busiest][1:]; len(h.runs[busiest]) == 0 {
		delete(h.runs, busiest)
	}
	h.count--
}

// kept is JSON as it is, or the start of it as text.
func kept(key string, json []byte) value.Value {
	if len(json) <= keptBytes {
		return literal(key, string(json))
	}
	return member(key+"Start", words.Clip(string(json[:keptBytes+1]), keptBytes))
}

func (h *history) list(caller *auth.Caller, arguments value.Value) ([]byte, error) {
	limit := limitOf(arguments, defaultRuns, maxRuns)
	h.mu.Lock()
	defer h.mu.Unlock()
	var runs []value.Value
	for _, run := range slices.Backward(h.runs[caller.Tenant]) {
		if run.owner == caller.Identity() && len(runs) <= limit {
			runs = append(runs, run.summary)
		}
	}
	return object(array("runs", runs[:min(len(runs), limit)]), literal("hasOlder", len(runs) > limit)).Append(nil), nil
}

// show answers alike for another caller's run and for one that never was.
func (h *history) show(caller *auth.Caller, arguments value.Value) ([]byte, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, run := range h.runs[caller.Tenant] {
		if run.id == arguments.Get("runId").Text && run.owner == caller.Identity() {
			return object(slices.Concat(run.summary.Kids, run.details)...).Append(nil), nil
		}
	}
	return nil, connector.Business.Errorf("RUN_NOT_FOUND", "No run with that id")
}
