package gen

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/output"
	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/words"
)

// defaultConfig is the last place where connectors.yaml is looked for, and
// where a new one is made.
const defaultConfig = "specs/connectors.yaml"

// workspace is the connectors that a command works on.
type workspace struct {
	Options
	// configPath may name a file that is not there yet; configText is then nil.
	configPath string
	configText []byte
	diags      diag.List

	mode       connector.Mode
	connectors []*project.Connector
	// listed says that connectors.yaml accounts for the connectors.
	listed bool
}

// findConfig reads connectors.yaml, if there is one.
func findConfig(options Options) (*workspace, error) {
	w := &workspace{Options: options}
	named, _ := options.Env("NW_CONFIG_PATH")
	candidates := []string{"config/connectors.yaml", defaultConfig}
	if named = cmp.Or(options.Config, named); named != "" {
		candidates = []string{named}
	}
	for _, w.configPath = range candidates {
		text, err := os.ReadFile(w.configPath)
		if err == nil {
			w.configText = append([]byte{}, text...)
			break
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read the configuration: %w", err)
		}
	}
	return w, nil
}

// openWorkspace picks the one connector that the options name, or else all that are served.
func openWorkspace(options Options) (*workspace, error) {
	entry, err := options.entry()
	if err != nil {
		return nil, err
	}
	w, err := findConfig(options)
	if err != nil {
		return nil, err
	}
	if w.configText == nil && (options.Path == "" || options.Config != "") {
		return nil, w.noConfig()
	}
	if options.ConnectorID == "" {
		return w, w.pickAll()
	}
	return w, w.pickOne(entry)
}

func (w *workspace) noConfig() error {
	if w.configPath != defaultConfig || w.Config != "" {
		return fmt.Errorf("cannot read the configuration %s: no such file", w.configPath)
	}
	return errors.New("found neither config/connectors.yaml nor specs/connectors.yaml; name one with --config, or a spec with --connector-id and --path")
}

func (w *workspace) pickAll() error {
	parsed := project.Parse(w.configPath, w.configText, &w.diags)
	w.mode, w.listed = cmp.Or(w.Mode, parsed.Mode), true
	w.connectors = slices.DeleteFunc(parsed.Connectors, func(c *project.Connector) bool { return !c.Served })
	if len(w.connectors) == 0 && !w.diags.Failed() {
		return fmt.Errorf("%s has no connector that is enabled and exposed through mcp", w.configPath)
	}
	return nil
}

// pickOne lays the flags over the connector's entry. The entry applies under
// --path too, so that trying a new spec never drops a block.
func (w *workspace) pickOne(flags *tree.Node) error {
	c := &project.Connector{ID: w.ConnectorID, Served: true}
	var ids []string
	if w.configText != nil {
		for _, candidate := range project.Parse(w.configPath, w.configText, &w.diags).Connectors {
			if ids = append(ids, candidate.ID); candidate.ID == c.ID {
				c, w.listed = candidate, candidate.Served
			}
		}
	}
	switch {
	case w.Path != "":
	case w.diags.Failed() && c.Pos.File == nil:
		return nil
	case c.Pos.File == nil:
		return fmt.Errorf("%s has no connector %s%s; give its spec with --path", w.configPath, c.ID, words.Suggest(c.ID, slices.Values(ids)))
	case !c.Served:
		return fmt.Errorf("the connector %s is disabled, or not exposed through mcp, in %s", c.ID, w.configPath)
	}
	project.Override(c, flags)
	w.connectors = []*project.Connector{c}
	return nil
}

// addToConfig returns the workspace with the options' connector in its YAML,
// which is not yet saved.
func addToConfig(options Options) (*workspace, error) {
	entry, err := options.entry()
	if err != nil {
		return nil, err
	}
	w, err := findConfig(options)
	if err != nil {
		return nil, err
	}
	if options.Path == "" {
		return nil, usagef("gen-all takes --connector-id only with --path, to add a connector; gen-mcp generates one alone")
	}
	if err := w.prepareEntry(entry); err != nil {
		return nil, err
	}
	if err := w.setConnector(entry); err != nil {
		// The parser says what is wrong with the file better than the editor does.
		if project.Parse(w.configPath, w.configText, &w.diags); !w.diags.Failed() {
			return nil, err
		}
		return w, nil
	}
	if err := w.pickAll(); err != nil {
		return nil, err
	}
	for _, c := range w.connectors {
		if c.ID == w.ConnectorID {
			c.Spec.Pos = diag.Pos{} // a fault in it is in the flag, not in a line that may never be saved
		}
	}
	return w, nil
}

// prepareEntry makes the flags fit to be saved.
func (w *workspace) prepareEntry(entry *tree.Node) error {
	for _, header := range entry.Get("spec").Get("headers").Members() {
		if connector.References(header.Text) == nil {
			return usagef("--spec-header would be saved in %s; keep the secret in a variable, as in '%s=Bearer ${SPEC_TOKEN}'", w.configPath, header.Key)
		}
	}
	if w.Mode != "" {
		entry.Set("tool_mode", tree.NewString(string(w.Mode)))
		w.Mode = "" // it is this connector's alone
	}
	if spec.IsURL(w.Path) {
		return nil
	}
	folder, err := filepath.Abs(filepath.Dir(w.configPath))
	if err != nil {
		return err
	}
	location, err := filepath.Abs(w.Path)
	if relative, unrelated := filepath.Rel(folder, location); unrelated == nil {
		location = relative
	}
	entry.Set("spec", tree.NewString(filepath.ToSlash(location)))
	return err
}

func (w *workspace) setConnector(entry *tree.Node) error {
	text, err := project.SetConnector(w.configText, w.ConnectorID, entry)
	if err != nil {
		return fmt.Errorf("cannot add the connector to %s: %w", w.configPath, err)
	}
	w.configText = text
	return nil
}

// saveConfig replaces the file whole, and returns a function that puts the old one back.
func (w *workspace) saveConfig() (undo func(), err error) {
	path := w.configPath
	old, readErr := os.ReadFile(path)
	if string(old) == string(w.configText) {
		return func() {}, nil
	}
	undo = func() {
		if readErr == nil {
			_ = output.Replace(path, old)
		} else {
			_ = os.Remove(path)
		}
	}
	if err = output.Replace(path, w.configText); err != nil {
		err = fmt.Errorf("cannot save %s: %w", w.configPath, err)
	}
	return undo, err
}
