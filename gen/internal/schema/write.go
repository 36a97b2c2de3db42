package schema

import "github.com/nw/nw/gen/internal/tree"

// object writes one JSON object at the end of a buffer.
type object struct {
	out    []byte
	filled bool
}

func newObject(out []byte) *object { return &object{out: append(out, '{')} }

func (w *object) close() []byte { return append(w.out, '}') }

func (w *object) key(name string) {
	if w.filled {
		w.out = append(w.out, ',')
	}
	w.out, w.filled = append(tree.Quote(w.out, name), ':'), true
}

func (w *object) raw(name, json string) {
	w.key(name)
	w.out = append(w.out, json...)
}

func (w *object) text(name, text string) {
	w.key(name)
	w.out = tree.Quote(w.out, text)
}

func (w *object) list(name string, length int, item func(out []byte, i int) []byte) {
	w.key(name)
	w.out = append(w.out, '[')
	for i := range length {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		w.out = item(w.out, i)
	}
	w.out = append(w.out, ']')
}

// names writes a list of strings, unless it is empty.
func (w *object) names(name string, names []string) {
	if len(names) > 0 {
		w.list(name, len(names), func(out []byte, i int) []byte { return tree.Quote(out, names[i]) })
	}
}

func (w *object) members(name string, properties []Property, write func([]byte, *Schema) []byte) {
	w.key(name)
	members := newObject(w.out)
	for _, p := range properties {
		members.key(p.Name)
		members.out = write(members.out, p.Schema)
	}
	w.out = members.close()
}
