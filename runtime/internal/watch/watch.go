// Package watch keeps the parsed content of a file current.
package watch

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Interval is the longest that an edit goes unnoticed by a server in use.
const Interval = 250 * time.Millisecond

// File is a file's last good content. It looks for changes when it is used, so
// it needs no goroutine, and it compares bytes, so it also sees a file that was
// swapped by a rename or a link, as Kubernetes does.
type File[T any] struct {
	setting, path string
	parse         func(data []byte, previous *T) (*T, error)
	logger        *slog.Logger

	current atomic.Pointer[T]
	due     atomic.Int64

	mu      sync.Mutex
	start   time.Time
	seen    []byte
	lastErr string
}

// Open reads a file that a setting names. Only this first read can fail.
func Open[T any](setting, path string, logger *slog.Logger, parse func(data []byte, previous *T) (*T, error)) (*File[T], error) {
	f := &File[T]{setting: setting, path: path, parse: parse, logger: logger, start: time.Now()}
	if _, err := f.load(); err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	return f, nil
}

// Current returns the content. Callers wait for another's reload only when what
// they would get is old: after a quiet hour, it may hold a key long revoked.
func (f *File[T]) Current() *T {
	switch overdue := f.overdue(); {
	case overdue > 2*Interval:
		f.mu.Lock()
	case overdue < 0 || !f.mu.TryLock():
		return f.current.Load()
	}
	defer f.mu.Unlock()
	if f.overdue() >= 0 {
		f.reload()
		f.due.Store(int64(time.Since(f.start) + Interval))
	}
	return f.current.Load()
}

func (f *File[T]) overdue() time.Duration { return time.Since(f.start) - time.Duration(f.due.Load()) }

func (f *File[T]) reload() {
	changed, err := f.load()
	switch {
	case err == nil:
		if f.lastErr = ""; changed {
			f.logger.Info("reloaded", "setting", f.setting)
		}
	case err.Error() != f.lastErr:
		f.lastErr = err.Error()
		f.logger.Error("cannot reload; keeping the last good state", "setting", f.setting, "error", err)
	}
}

func (f *File[T]) load() (changed bool, err error) {
	data, err := os.ReadFile(f.path)
	if err != nil || (f.seen != nil && bytes.Equal(data, f.seen)) {
		return false, err
	}
	f.seen = data
	parsed, err := f.parse(data, f.current.Load())
	if err != nil {
		return false, fmt.Errorf("%s: %w", f.path, err)
	}
	f.current.Store(parsed)
	return true, nil
}
