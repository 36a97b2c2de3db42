package diag

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// File is a source text.
type File struct {
	Name string
	Text string

	indexed    sync.Once
	lineStarts []int
}

// Pos is a place in a file. The zero Pos is nowhere.
type Pos struct {
	File *File
	// A parser gives either a line and a column in characters, or line 0 and a
	// byte offset. The rest is worked out only if a diagnostic needs it.
	line, column int32
}

// Offset is the place at a byte offset.
func (f *File) Offset(offset int) Pos { return Pos{f, 0, int32(min(offset, len(f.Text)))} }

// At is the place at a line and a column, both from 1.
func (f *File) At(line, column int) Pos { return Pos{f, int32(max(line, 1)), int32(max(column, 1))} }

// excerptReach is how much of a long line is shown on each side of a place.
const excerptReach = 60

// locate fills in a diagnostic's place.
func (p Pos) locate(d *Diagnostic) {
	f := p.File
	if f == nil {
		return
	}
	f.indexed.Do(func() {
		f.lineStarts = []int{0}
		for line := range strings.Lines(f.Text) {
			if strings.HasSuffix(line, "\n") {
				f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+len(line))
			}
		}
	})
	d.File, d.Line, d.Column = f.Name, min(int(p.line), len(f.lineStarts)), int(p.column)
	if p.line == 0 {
		d.Line = sort.SearchInts(f.lineStarts, int(p.column)+1)
	}
	line := f.Text[f.lineStarts[d.Line-1]:]
	if d.Line < len(f.lineStarts) {
		line = line[:f.lineStarts[d.Line]-f.lineStarts[d.Line-1]]
	}
	at := 0
	if p.line == 0 {
		at = int(p.column) - f.lineStarts[d.Line-1]
		d.Column = utf8.RuneCountInString(line[:at]) + 1
	} else {
		for n := 1; n < d.Column && at < len(line); n++ {
			_, size := utf8.DecodeRuneInString(line[at:])
			at += size
		}
	}
	before, after := line[max(0, at-excerptReach):at], line[at:min(len(line), at+excerptReach)]
	before = strings.TrimLeft(Printable(before), " ")
	d.Source = before + strings.TrimRight(Printable(after), " ")
	d.caret = utf8.RuneCountInString(before)
}

// Printable keeps text from a spec from moving the cursor or breaking a line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Cf, r) || unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text, "?"))
}
