package call

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/nw/nw/runtime/internal/redact"
	"github.com/nw/nw/runtime/internal/shape"
	"github.com/nw/nw/runtime/tenant"
	"github.com/nw/nw/runtime/words"
)

// Outcome is how a call ended.
type Outcome string

// The outcomes. A refused call never reached the API.
const (
	Succeeded Outcome = "ok"
	Failed    Outcome = "error"
	Refused   Outcome = "refused"
)

func outcomeOf(result Result, started bool) Outcome {
	switch {
	case result.Err == nil:
		return Succeeded
	case started:
		return Failed
	default:
		return Refused
	}
}

// Record describes a finished call.
type Record struct {
	// ID is the call's own. It is also the trace id, unless the caller sent one.
	ID      string
	Request Request
	// Meta says that the server answered by itself.
	Meta bool
	// Config is nil when the call did not get as far as an account.
	Config *tenant.Config
	// Entry is nil when the call named no tool that the caller can see.
	Entry    *Entry
	Result   Result
	Outcome  Outcome
	Start    time.Time
	Duration time.Duration
	// Status is the API's last HTTP status, if it answered.
	Status int

	secrets redact.Secrets
}

// Arguments returns the call's arguments as compact JSON without secrets, or
// nil if they were not JSON.
func (r Record) Arguments() []byte {
	compact, err := shape.Compact(r.Request.Arguments)
	if err != nil {
		return nil
	}
	return r.secrets.JSON(compact)
}

// Log records a call that a server answered by itself, such as a search.
func (p *Pipeline) Log(ctx context.Context, request Request, start time.Time, result Result) Result {
	return p.record(ctx, Record{Request: request, Meta: true, Start: start, Outcome: outcomeOf(result, false)}, result)
}

// record gives a result its trace id and writes the call's one log line. The
// line has no arguments and no results, which may be anyone's private data.
func (p *Pipeline) record(ctx context.Context, record Record, result Result) Result {
	record.ID = newID()
	result.TraceID = cmp.Or(record.Request.Trace.id(), record.ID)
	record.Result, record.Duration = result, time.Since(record.Start)
	attrs := append(make([]slog.Attr, 0, 12),
		slog.String("tool", words.Clip(record.Request.Tool, 80)),
		slog.String("outcome", string(record.Outcome)),
		slog.String("caller", record.Request.Caller.Principal),
		slog.Int64("duration_ms", record.Duration.Milliseconds()),
		slog.String("trace_id", result.TraceID))
	if name := record.Request.Caller.Tenant; name != "" {
		attrs = append(attrs, slog.String("tenant", words.Clip(name, 128)))
	}
	if record.Config != nil && record.Config.Name != "" {
		attrs = append(attrs, slog.String("config", record.Config.Name))
	}
	if record.Request.Via != "" {
		attrs = append(attrs, slog.String("via", record.Request.Via))
	}
	if record.Status != 0 {
		attrs = append(attrs, slog.Int("status", record.Status))
	}
	if result.Err != nil {
		attrs = append(attrs, slog.String("code", result.Err.Code))
	}
	// Straight to the handler: the logger would walk the stack for a source line that is never printed.
	if handler := p.options.Logger.Handler(); handler.Enabled(ctx, slog.LevelInfo) {
		line := slog.NewRecord(record.Start.Add(record.Duration), slog.LevelInfo, "call", 0)
		line.AddAttrs(attrs...)
		_ = handler.Handle(ctx, line) // a log that cannot be written must not fail the call
	}
	if p.options.Observe != nil {
		p.options.Observe(record)
	}
	return result
}
