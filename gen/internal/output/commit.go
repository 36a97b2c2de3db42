package output

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Commit makes the changes by renames alone, and undoes them if one fails.
func (p *Plan) Commit() error {
	var done [][2]string
	move := func(from, to string) error {
		err := os.Rename(from, to)
		if err == nil {
			done = append(done, [2]string{from, to})
		}
		return err
	}
	apply := func(change Change) error {
		target := p.path(change.Path)
		if change.State != Missing {
			backup, err := p.stagingPath()
			if err == nil {
				err = move(target, backup)
			}
			if err != nil || change.State == Leftover {
				return err
			}
		}
		if err := p.makeFolder(filepath.Dir(target)); err != nil {
			return err
		}
		return move(change.staged, target)
	}
	for _, change := range p.Changes() {
		if err := apply(change); err != nil {
			for _, rename := range slices.Backward(done) {
				if undoErr := os.Rename(rename[1], rename[0]); undoErr != nil {
					err = fmt.Errorf("%w; and some old files could not be put back from %s", err, p.staging)
					p.staging = "" // keep them
					break
				}
			}
			return fmt.Errorf("cannot replace %s: %w", p.path(change.Path), err)
		}
	}
	for _, change := range p.changes {
		for folder := path.Dir(change.Path); change.State == Leftover && folder != "."; folder = path.Dir(folder) {
			_ = os.Remove(p.path(folder)) // only if it is empty now
		}
	}
	p.created = nil
	return nil
}

// Close removes what was staged, and the folders that a failed run made.
func (p *Plan) Close() {
	if p.staging != "" {
		_ = os.RemoveAll(p.staging)
	}
	for _, folder := range p.created {
		_ = os.Remove(folder)
	}
}

// Replace writes one file whole or not at all, and keeps its permissions.
func Replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".nw-partial-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(mode), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
