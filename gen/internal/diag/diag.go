// Package diag collects errors and warnings, and prints them as a compiler does.
package diag

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/words"
)

// Severity says whether a diagnostic stops the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one finding.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Code names the kind of a warning. Repeats of one kind are grouped.
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Source  string `json:"source,omitempty"`
	// Unlisted counts further warnings of this kind that were not kept.
	Unlisted int `json:"unlisted,omitempty"`

	caret int
}

// WithFix says how to mend what was found.
func (d *Diagnostic) WithFix(format string, args ...any) {
	d.Fix = fmt.Sprintf(format, args...)
}

// maxPerCode bounds the memory that a spec with one fault all over can take.
const maxPerCode = 200

// List is the diagnostics of one job. The zero value is ready to use.
type List struct {
	Items []*Diagnostic

	seen   map[finding]bool
	counts map[string]int
	last   map[string]*Diagnostic
}

type finding struct {
	pos     Pos
	message string
}

// Errorf records an error.
func (l *List) Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return l.add(Error, "", pos, fmt.Sprintf(format, args...))
}

// Warnf records a warning.
func (l *List) Warnf(code string, pos Pos, format string, args ...any) *Diagnostic {
	return l.add(Warning, code, pos, fmt.Sprintf(format, args...))
}

func (l *List) add(severity Severity, code string, pos Pos, message string) *Diagnostic {
	if l.seen == nil {
		l.seen, l.counts, l.last = map[finding]bool{}, map[string]int{}, map[string]*Diagnostic{}
	}
	d := &Diagnostic{Severity: severity, Code: code, Message: words.Clip(message, 1000)}
	if l.seen[finding{pos, message}] {
		return d
	}
	l.seen[finding{pos, message}] = true
	if l.counts[code]++; l.counts[code] > maxPerCode {
		l.last[code].Unlisted++
		return d
	}
	pos.locate(d)
	l.Items, l.last[code] = append(l.Items, d), d
	return d
}

// Failed reports whether there is an error.
func (l *List) Failed() bool { return l.counts[""] > 0 }

// Print writes every error, and the first warning of each kind with a count of
// the rest.
func Print(w io.Writer, list []*Diagnostic, colour bool) {
	paint := func(code, text string) string {
		if colour {
			return "\x1b[" + code + "m" + text + "\x1b[0m"
		}
		return text
	}
	counts := map[string]int{}
	for _, d := range list {
		counts[d.Code] += 1 + d.Unlisted
	}
	var out strings.Builder
	for _, severity := range []Severity{Warning, Error} { // errors last, where the eye lands
		for _, d := range list {
			if d.Severity != severity || counts[d.Code] == 0 {
				continue
			}
			more, label := d.Unlisted, paint("1;31", "error:")
			if severity == Warning {
				more, label = counts[d.Code]-1, paint("1;33", "warning:")
				counts[d.Code] = 0
			}
			if d.File != "" {
				out.WriteString(paint("1", fmt.Sprintf("%s:%d:%d:", Printable(d.File), d.Line, d.Column)) + " ")
			}
			out.WriteString(label + " " + Printable(d.Message))
			if more > 0 {
				fmt.Fprintf(&out, " (and %d more like it)", more)
			}
			if d.Source != "" {
				fmt.Fprintf(&out, "\n    %s\n    %s%s", d.Source, strings.Repeat(" ", d.caret), paint("1;32", "^"))
			}
			if d.Fix != "" {
				out.WriteString("\n    fix: " + Printable(d.Fix))
			}
			out.WriteByte('\n')
		}
	}
	_, _ = io.WriteString(w, out.String())
}

// SortByPlace orders the errors of each file as a reader meets them. Warnings keep their order.
func (l *List) SortByPlace() {
	slices.SortStableFunc(l.Items, func(a, b *Diagnostic) int {
		if a.Severity == Warning || b.Severity == Warning {
			return strings.Compare(string(b.Severity), string(a.Severity))
		}
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Message, b.Message))
	})
}
