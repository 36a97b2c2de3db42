package search

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
)

// names finds the tools that a query names outright. It keeps hashes, since the
// names are in the documents already.
type names struct {
	seed    maphash.Seed
	entries []nameEntry // sorted by hash
}

type nameEntry struct {
	hash     uint32
	document int32
}

// spellings are the names of a tool, the least ambiguous first.
func (d Document) spellings() [5]string {
	action := d.Connector.Action(d.Tool)
	return [...]string{d.Tool.Name, d.Connector.ID + "." + action, action, d.Tool.OperationID, d.Tool.Method + " " + d.Tool.Path}
}

func newNames(documents []Document) names {
	n := names{seed: maphash.MakeSeed(), entries: make([]nameEntry, 0, len(documents)*len([5]string{}))}
	for i, d := range documents {
		for _, name := range d.spellings() {
			n.entries = append(n.entries, nameEntry{n.hash(name), int32(i)})
		}
	}
	slices.SortFunc(n.entries, func(a, b nameEntry) int { return cmp.Compare(a.hash, b.hash) })
	return n
}

func (n names) hash(name string) uint32 { return uint32(maphash.String(n.seed, strings.ToLower(name))) }

// named maps the documents that text names to how surely it does, from 1 up.
func (ix *Index) named(text string) map[int]int {
	text = strings.Trim(text, " \t\r\n`\"'")
	if text == "" {
		return nil
	}
	hash, found := ix.names.hash(text), map[int]int{}
	start, _ := slices.BinarySearchFunc(ix.names.entries, hash, func(e nameEntry, hash uint32) int { return cmp.Compare(e.hash, hash) })
	for _, entry := range ix.names.entries[start:] {
		if entry.hash != hash {
			break
		}
		spellings := ix.documents[entry.document].spellings()
		if i := slices.IndexFunc(spellings[:], func(name string) bool { return strings.EqualFold(name, text) }); i >= 0 {
			found[int(entry.document)] = len(spellings) - i
		}
	}
	return found
}
