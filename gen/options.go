// Package gen compiles OpenAPI specs and connectors.yaml into connectors, and
// writes those as Go modules.
package gen

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/tenant"
	"github.com/nw/nw/runtime/words"
)

// Options say which connectors to compile.
type Options struct {
	// Config is the path of connectors.yaml. If it is empty, the usual places are tried.
	Config string
	// ConnectorID picks one connector. With Path, no YAML is needed.
	ConnectorID string
	Path        string
	// SpecHeaders (NAME=VALUE) and SpecSHA256 apply to the download of Path.
	SpecHeaders []string
	SpecSHA256  string

	// These override the YAML of the one connector.
	BaseURL string
	Auth    string
	Headers []string
	// Mode overrides that of every connector.
	Mode connector.Mode

	Env tenant.Env
	// Progress hears of each step, from any goroutine. It may be nil.
	Progress func(step string)
}

func (o Options) progress(format string, args ...any) {
	if o.Progress != nil {
		o.Progress(fmt.Sprintf(format, args...))
	}
}

// UsageError is a mistake in the options, rather than in a file.
type UsageError struct{ error }

// Misuse marks an error as a UsageError.
func Misuse(err error) error { return UsageError{err} }

func usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// ErrDiagnosed is returned when the diagnostics say what went wrong.
var ErrDiagnosed = errors.New("failed")

// Diagnostic is an error or a warning with its place.
type Diagnostic = diag.Diagnostic

// PrintDiagnostics writes diagnostics as a compiler does, grouping repeated warnings.
func PrintDiagnostics(w io.Writer, list []*Diagnostic, colour bool) { diag.Print(w, list, colour) }

// ConfigSchema is the JSON Schema of connectors.yaml.
func ConfigSchema() string { return project.Schema }

// entry is what the options say of the one connector, as its YAML would.
func (o Options) entry() (*tree.Node, error) {
	entry := tree.NewObject()
	if o.Path != "" {
		source, err := o.source()
		if err != nil {
			return nil, err
		}
		entry.Set("spec", source)
	} else if o.SpecHeaders != nil || o.SpecSHA256 != "" {
		return nil, usagef("--spec-header and --spec-sha256 go with --path")
	}
	if o.BaseURL != "" {
		if err := project.CheckBaseURL(o.BaseURL); err != nil {
			return nil, usagef("--base-url: %w", err)
		}
		entry.Set("base_url", tree.NewString(o.BaseURL))
	}
	if o.Auth != "" {
		block, err := project.AuthBlock(o.Auth)
		if err == nil {
			_, err = project.NewAuth(o.ConnectorID, block)
		}
		if err != nil {
			return nil, usagef("--auth: %w", err)
		}
		entry.Set("auth", block)
	}
	if o.Headers != nil {
		headers, err := headerBlock("--header", o.Headers, project.CheckHeader)
		if err != nil {
			return nil, err
		}
		entry.Set("headers", headers)
	}
	if o.ConnectorID == "" && len(entry.Kids) > 0 {
		return nil, usagef("--path, --base-url, --auth and --header need --connector-id")
	}
	if o.ConnectorID != "" {
		if err := project.CheckID(o.ConnectorID); err != nil {
			return nil, UsageError{err}
		}
	}
	return entry, nil
}

func (o Options) source() (*tree.Node, error) {
	if o.SpecHeaders == nil && o.SpecSHA256 == "" {
		return tree.NewString(o.Path), nil
	}
	if !spec.IsURL(o.Path) {
		return nil, usagef("--spec-header and --spec-sha256 need a URL in --path")
	}
	source := tree.NewObject().Set("url", tree.NewString(o.Path))
	if o.SpecSHA256 != "" {
		if sum, err := hex.DecodeString(o.SpecSHA256); err != nil || len(sum) != sha256.Size {
			return nil, usagef("--spec-sha256 takes 64 hexadecimal digits")
		}
		source.Set("sha256", tree.NewString(o.SpecSHA256))
	}
	if o.SpecHeaders != nil {
		headers, err := headerBlock("--spec-header", o.SpecHeaders, func(h connector.Header) error { return project.CheckTemplate(h.Value) })
		if err != nil {
			return nil, err
		}
		source.Set("headers", headers)
	}
	return source, nil
}

// headerBlock reads NAME=VALUE, or NAME: VALUE as curl takes it.
func headerBlock(flag string, texts []string, check func(connector.Header) error) (*tree.Node, error) {
	block := tree.NewObject()
	for _, text := range texts {
		at := strings.IndexAny(text, "=:")
		if at < 1 {
			return nil, usagef("%s takes NAME=VALUE", flag)
		}
		header := connector.Header{Name: strings.TrimSpace(text[:at]), Value: strings.TrimSpace(text[at+1:])}
		if err := check(header); err != nil {
			return nil, usagef("%s: %w", flag, err)
		}
		block.Set(header.Name, tree.NewString(header.Value))
	}
	return block, nil
}

// WithDefaultID names a connector after its spec's file, if only that is given.
func (o Options) WithDefaultID() Options {
	if o.ConnectorID == "" && o.Path != "" {
		location, _, _ := strings.Cut(o.Path, "?")
		name, _, _ := strings.Cut(filepath.Base(location), ".")
		if o.ConnectorID = strings.Join(words.Split(name), "_"); project.CheckID(o.ConnectorID) != nil {
			o.ConnectorID = "api"
		}
	}
	return o
}

// Printable makes text from a spec safe to print on one line.
func Printable(text string) string { return diag.Printable(text) }
