package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/tree"
)

// MaxRefChain is how many refs may lead to one another before a value.
const MaxRefChain = 64

// errUnparsed marks a file whose syntax error has been reported.
var errUnparsed = errors.New("the file cannot be parsed")

// file is one document of a spec, or the reason why it cannot be read.
type file struct {
	url  *url.URL
	root *tree.Node
	err  error
	// targets caches the refs that are written in this file.
	targets map[string]target
	// anchors has the nodes with an $anchor or an $id, once a ref needs them.
	anchors map[string]*tree.Node
}

type target struct {
	node *tree.Node
	err  error
}

func (d *Document) open(u *url.URL) *file {
	if f := d.files[u.String()]; f != nil {
		return f
	}
	f := &file{url: u, targets: map[string]target{}}
	d.files[u.String()] = f
	data, err := d.reader.read(u)
	if f.err = err; err != nil {
		return f
	}
	parsed := tree.Parse(d.reader.display(u), data, d.diags)
	if f.root = parsed.Root; f.root == nil {
		f.err = errUnparsed
		return f
	}
	d.origins[f.root.Pos.File] = f
	for _, member := range parsed.Duplicates {
		d.diags.Warnf("duplicate-key", member.Pos, "%q appears twice; the last one is used", member.Key)
	}
	return f
}

// refOf returns a node's $ref, or nil. A property may be named $ref, but then it is no string.
func refOf(n *tree.Node) *tree.Node {
	if ref := n.Get("$ref"); ref.Is(tree.String) {
		return ref
	}
	return nil
}

// follow returns what one $ref points to.
func (d *Document) follow(ref *tree.Node) (*tree.Node, error) {
	from := d.origins[ref.Pos.File]
	if from == nil { // an overlay wrote it
		from = d.main
	}
	t, known := from.targets[ref.Text]
	if !known {
		if t.node, t.err = d.lookUp(from, ref.Text); t.err != nil {
			t.err = fmt.Errorf("$ref %q: %w", ref.Text, t.err)
		}
		from.targets[ref.Text] = t
	}
	return t.node, t.err
}

// need is follow for what a request depends on. A ref that was refused stops
// the run, because the user can mend that and would not want it skipped.
func (d *Document) need(ref *tree.Node) (*tree.Node, error) {
	node, err := d.follow(ref)
	if errors.Is(err, errForbidden) {
		d.diags.Errorf(ref.Pos, "%v", err).WithFix("if you trust it, add its folder or origin to allow_refs in connectors.yaml")
	} else if errors.Is(err, errLimit) {
		d.diags.Errorf(d.Root.Pos, "%v", errors.Unwrap(err))
	}
	return node, err
}

func (d *Document) lookUp(from *file, ref string) (*tree.Node, error) {
	location, fragment, _ := strings.Cut(strings.TrimSpace(ref), "#")
	root := from.root
	if location != "" {
		if root = from.anchor(location); root == nil {
			relative, err := url.Parse(strings.ReplaceAll(location, `\`, "/"))
			if err != nil {
				relative = &url.URL{Path: location}
			}
			from = d.open(from.url.ResolveReference(relative))
			if root = from.root; from.err != nil {
				return nil, from.err
			}
		}
	}
	if fragment != "" && fragment[0] != '/' {
		if anchored := from.anchor("#" + fragment); anchored != nil {
			return anchored, nil
		}
		fragment = "/" + fragment // as in #components/schemas/Pet
	}
	if decoded, err := url.PathUnescape(fragment); err == nil && decoded != fragment {
		if node := d.point(root, decoded); node != nil {
			return node, nil
		}
	}
	if node := d.point(root, fragment); node != nil {
		return node, nil
	}
	return nil, errors.New("it points to nothing")
}

// point follows a JSON pointer, and the refs that lie on its way.
func (d *Document) point(node *tree.Node, pointer string) *tree.Node {
	if pointer == "" || pointer == "/" {
		return node
	}
	for token := range strings.SplitSeq(pointer[1:], "/") {
		token = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
		child := d.child(node, token)
		if ref := refOf(node); child == nil && ref != nil {
			node.Delete("$ref") // for the while, so that a ref through itself ends
			inner, _ := d.follow(ref)
			node.Set("$ref", ref)
			child = d.child(inner, token)
		}
		if node = child; node == nil {
			return nil
		}
	}
	return node
}

// child indexes large objects, such as the list of all schemas.
func (d *Document) child(node *tree.Node, token string) *tree.Node {
	if len(node.Members()) < 32 {
		return node.Child(token)
	}
	index := d.indexes[node]
	if index == nil {
		index = make(map[string]*tree.Node, len(node.Kids))
		for _, member := range node.Kids {
			index[member.Key] = member
		}
		d.indexes[node] = index
	}
	return index[token]
}

// anchor finds a schema by "#" and its $anchor, or by its $id.
func (f *file) anchor(name string) *tree.Node {
	if f.anchors == nil {
		f.anchors = map[string]*tree.Node{}
		var walk func(*tree.Node)
		walk = func(n *tree.Node) {
			for _, kid := range n.Kids {
				if kid.Kind == tree.String && (kid.Key == "$anchor" || kid.Key == "$dynamicAnchor") {
					f.anchors["#"+kid.Text] = n
				} else if kid.Kind == tree.String && kid.Key == "$id" {
					f.anchors[kid.Text] = n
				}
				walk(kid)
			}
		}
		walk(f.root)
	}
	return f.anchors[name]
}

// resolve follows refs to a value. Members beside a $ref override the target's.
func (d *Document) resolve(n *tree.Node, follow func(*tree.Node) (*tree.Node, error)) (*tree.Node, error) {
	for range MaxRefChain {
		ref := refOf(n)
		if ref == nil {
			return n, nil
		}
		next, err := follow(ref)
		if err != nil {
			return nil, err
		}
		if len(n.Kids) > 1 && next.Is(tree.Object) {
			merged := &tree.Node{Kind: tree.Object, Pos: next.Pos, Kids: slices.Clone(next.Kids)}
			for _, sibling := range n.Kids {
				if sibling != ref {
					merged.Set(sibling.Key, sibling)
				}
			}
			next = merged
		}
		n = next
	}
	return nil, fmt.Errorf("$ref %q leads to a circle, or through more than %d refs", refOf(n).String(), MaxRefChain)
}

// Peek follows refs without complaint, for parts that no request depends on.
// It returns nil if they lead nowhere.
func (d *Document) Peek(n *tree.Node) *tree.Node {
	n, _ = d.resolve(n, d.follow)
	return n
}

// refName is the name that a ref gives its target: its last segment, or its file's.
func refName(ref string) string {
	location, fragment, _ := strings.Cut(ref, "#")
	if strings.Trim(fragment, "/") != "" {
		return path.Base(fragment)
	}
	return cmp.Or(strings.TrimSuffix(path.Base(location), path.Ext(location)), "schema")
}
