// Package output puts generated files on disk: all of them or none, and never
// over a file that nw did not write.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// manifestName is the file in each module that lists what nw wrote there.
const manifestName = ".nw-files"

const (
	manifestHead = "# The files that nw wrote here. It overwrites and deletes no others.\n"
	// projectMark is in the manifest of a module that connectors.yaml accounts for.
	projectMark = "# Listed in connectors.yaml: gen-all removes this module once it is not.\n"
)

// State is how a file on disk differs from what nw would write.
type State string

// The states.
const (
	Changed  State = "changed"
	Missing  State = "missing"
	Leftover State = "leftover"
)

// Change is a file that differs. Its path starts at the output folder.
type Change struct {
	Path  string `json:"path"`
	State State  `json:"state"`

	staged string
}

// Plan is the difference between an output folder and what it should hold.
// New contents are staged on disk as they come, so that memory does not grow
// with the number of connectors. It is safe for concurrent use.
type Plan struct {
	// Folder is the output folder.
	Folder string
	// DryRun only compares, and Force overwrites files that nw did not write.
	DryRun, Force bool

	mu      sync.Mutex
	changes []Change
	modules map[string]bool
	staging string
	staged  int
	// created are the folders that were made on the way to the output folder, deepest first.
	created []string
}

func (p *Plan) path(slashed string) string {
	return filepath.Join(p.Folder, filepath.FromSlash(slashed))
}

// owned reads a module's manifest.
func (p *Plan) owned(module string) (paths []string, listed bool) {
	data, _ := os.ReadFile(p.path(module + "/" + manifestName)) // without one, nw owns nothing here
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") && filepath.IsLocal(line) {
			paths = append(paths, line)
		}
	}
	if data != nil {
		paths = append(paths, manifestName)
	}
	return paths, strings.Contains(text, projectMark)
}

// Existing returns those of a module's files that nw wrote earlier.
func (p *Plan) Existing(module string, names ...string) map[string][]byte {
	owned, _ := p.owned(module)
	files := map[string][]byte{}
	for _, name := range names {
		if data, err := os.ReadFile(p.path(module + "/" + name)); err == nil && slices.Contains(owned, name) {
			files[name] = data
		}
	}
	return files
}

// Add plans a module's files. listed says that connectors.yaml accounts for it.
func (p *Plan) Add(module string, files map[string][]byte, listed bool) error {
	names := slices.Sorted(maps.Keys(files))
	manifest := manifestHead
	if listed {
		manifest += projectMark
	}
	files = maps.Clone(files)
	files[manifestName] = []byte(manifest + strings.Join(names, "\n") + "\n")
	owned, _ := p.owned(module)
	var foreign []string
	for _, name := range append(names, manifestName) {
		change := Change{Path: module + "/" + name, State: Changed}
		existing, err := os.ReadFile(p.path(change.Path))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			change.State = Missing
		case err != nil:
			return fmt.Errorf("cannot write to %s: %w", p.path(module), err)
		case sameText(existing, files[name]):
			continue
		case !slices.Contains(owned, name) && !p.Force && !p.DryRun:
			foreign = append(foreign, p.path(change.Path))
			continue
		}
		if err := p.record(change, files[name]); err != nil {
			return err
		}
	}
	if foreign != nil {
		return fmt.Errorf("nw did not write %s, so it will not overwrite it; move it, or pass --force", strings.Join(foreign[:min(len(foreign), 5)], ", "))
	}
	p.mu.Lock()
	if p.modules == nil {
		p.modules = map[string]bool{}
	}
	p.modules[module] = true
	p.mu.Unlock()
	p.remove(module, slices.DeleteFunc(owned, func(name string) bool { return files[name] != nil }))
	return nil
}

// sameText overlooks the line endings that Git gives files on Windows.
func sameText(existing, wanted []byte) bool {
	return bytes.Equal(existing, wanted) || bytes.Equal(bytes.ReplaceAll(existing, []byte("\r\n"), []byte("\n")), wanted)
}

func (p *Plan) remove(module string, names []string) {
	for _, name := range names {
		if info, err := os.Lstat(p.path(path.Join(module, name))); err == nil && !info.IsDir() {
			_ = p.record(Change{Path: path.Join(module, name), State: Leftover}, nil) // nothing is staged, so nothing fails
		}
	}
}

// Listed names the modules on disk that were made from connectors.yaml.
func (p *Plan) Listed() []string {
	var modules []string
	entries, _ := os.ReadDir(p.Folder) // a folder that is not there has none
	for _, entry := range entries {
		if _, listed := p.owned(entry.Name()); listed {
			modules = append(modules, entry.Name())
		}
	}
	return modules
}

// RemoveOthers plans the removal of the listed modules that were not added.
func (p *Plan) RemoveOthers() {
	for _, module := range p.Listed() {
		if owned, _ := p.owned(module); !p.modules[module] {
			p.remove(module, owned)
		}
	}
}

func (p *Plan) record(change Change, content []byte) (err error) {
	if change.State != Leftover && !p.DryRun {
		if change.staged, err = p.stagingPath(); err != nil {
			return err
		}
		if err := os.WriteFile(change.staged, content, 0o666); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.changes = append(p.changes, change)
	return nil
}

// stagingPath is a free path on the output's file system, from which a rename is atomic.
func (p *Plan) stagingPath() (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.staging == "" {
		err := p.makeFolder(p.Folder)
		if err == nil {
			p.staging, err = os.MkdirTemp(p.Folder, ".nw-staging-")
		}
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return "", fmt.Errorf("cannot write to %s: %w", p.Folder, failure.Err)
		}
	}
	p.staged++
	return filepath.Join(p.staging, strconv.Itoa(p.staged)), nil
}

// makeFolder remembers what it creates, so that a failed run can take it back.
func (p *Plan) makeFolder(folder string) error {
	var missing []string
	for at := folder; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(at); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, at)
	}
	p.created = append(missing, p.created...)
	return os.MkdirAll(folder, 0o777)
}

// Changes lists the differences, by path.
func (p *Plan) Changes() []Change {
	slices.SortFunc(p.changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return p.changes
}
