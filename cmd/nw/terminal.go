package main

import (
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/nw/nw/gen"
)

func (a *app) onTerminal() bool {
	file, ok := a.stderr.(*os.File)
	name, _ := a.env("TERM")
	return ok && term.IsTerminal(int(file.Fd())) && name != "dumb"
}

func (a *app) colour() bool {
	off, _ := a.env("NO_COLOR")
	return off == "" && a.onTerminal()
}

func (a *app) paint(code, text string) string {
	if !a.colour() {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (a *app) printDiagnostics(groups gen.Diagnostics) {
	for _, group := range groups {
		gen.PrintDiagnostics(a.stderr, group, a.colour())
	}
}

func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// patience is how long work may take before its steps are shown.
const patience = time.Second

// progress shows the steps of long work: on a terminal in one line that is
// erased afterwards, elsewhere a line each. Call stop before printing anything else.
func (a *app) progress() (step func(string), stop func()) {
	var mu sync.Mutex
	var latest string
	var shown, stopped bool
	show := func() {
		if shown = true; a.onTerminal() {
			_, _ = fmt.Fprintf(a.stderr, "\r\x1b[K%s…", latest)
		} else {
			a.notef("%s…", latest)
		}
	}
	timer := time.AfterFunc(patience, func() {
		mu.Lock()
		defer mu.Unlock()
		if !stopped && latest != "" {
			show()
		}
	})
	step = func(text string) {
		mu.Lock()
		defer mu.Unlock()
		if latest = text; shown {
			show()
		}
	}
	stop = func() {
		timer.Stop()
		mu.Lock()
		defer mu.Unlock()
		if stopped = true; shown && a.onTerminal() {
			_, _ = fmt.Fprint(a.stderr, "\r\x1b[K")
		}
	}
	return step, stop
}

// size writes bytes for people.
func size(bytes int) string {
	switch {
	case bytes >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	case bytes >= 1e3:
		return fmt.Sprintf("%.1f KB", float64(bytes)/1e3)
	default:
		return fmt.Sprintf("%d bytes", bytes)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
