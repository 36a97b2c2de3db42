package clients

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/internal/emit"
	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
)

// Server is what a client connects to: a command, or else a URL.
type Server struct {
	// Name is the server's in the client's file.
	Name    string
	Command string
	Args    []string
	URL     string
	// Variables are those that the command needs, or the one with the URL's key.
	Variables []string
}

// ServerName is the name of the module that the options stand for.
func ServerName(options gen.Options) string {
	return cmp.Or(options.WithDefaultID().ConnectorID, emit.CombinedName)
}

// Remote describes a server that is reached over HTTP, with a key.
func Remote(name, address string) (Server, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return Server{}, errors.New("--url takes an address such as https://mcp.example.com/mcp")
	}
	key := strings.ToUpper(nonWord.ReplaceAllString(name, "_")) + "_MCP_KEY"
	if parsed.User != nil {
		return Server{}, fmt.Errorf("--url must not hold a credential; the client takes it from %s", key)
	}
	return Server{Name: name, URL: address, Variables: []string{key}}, nil
}

var (
	nonWord = regexp.MustCompile(`\W`)
	// neededVariable matches the lines of .env.example that are not commented out.
	neededVariable = regexp.MustCompile(`(?m)^(\w+)=`)
	secretHeader   = regexp.MustCompile(`(?i)^[^=:]*(auth|key|token|secret|password|cookie)`)
)

// Built describes the binary in an output folder, if there is one. Its
// variables come from its module, so that no spec is needed.
func Built(options gen.Options, folder string) (s Server, found bool, err error) {
	s.Name = ServerName(options)
	if s.Command, err = filepath.Abs(filepath.Join(folder, "bin", s.Name)); err != nil {
		return Server{}, false, err
	}
	if runtime.GOOS == "windows" {
		s.Command += ".exe"
	}
	if info, err := os.Stat(s.Command); err != nil || info.IsDir() {
		return Server{}, false, nil
	}
	example, err := os.ReadFile(filepath.Join(folder, s.Name, ".env.example"))
	if err != nil {
		return Server{}, false, fmt.Errorf("cannot tell which variables %s needs; generate it again: %w", s.Command, err)
	}
	for _, match := range neededVariable.FindAllSubmatch(example, -1) {
		s.need(string(match[1]))
	}
	if options.Mode != "" {
		s.Args = []string{"--tool-mode", string(options.Mode)}
	}
	return s, true, nil
}

// Served describes `nw serve` with these options, so that it starts in any folder.
func Served(ctx context.Context, options gen.Options, nw string) (Server, gen.Diagnostics, error) {
	options = options.WithDefaultID()
	if err := checkNoSecrets(options); err != nil {
		return Server{}, nil, err
	}
	compilation, err := gen.Compile(ctx, options)
	if err != nil {
		return Server{}, compilation.Diagnostics, err
	}
	s := Server{Name: ServerName(options), Command: nw}
	for _, c := range compilation.Definition.Connectors {
		for _, variable := range emit.Summarize(c).Variables {
			if variable.Needed {
				s.need(variable.Name)
			}
		}
	}
	config, listed := readConfig(options)
	templates := slices.Clone(options.SpecHeaders)
	for _, c := range listed {
		if options.Path == "" && (options.ConnectorID == "" || options.ConnectorID == c.ID) {
			for _, header := range c.SpecHeaders {
				templates = append(templates, header.Value)
			}
		}
	}
	for _, template := range templates {
		for _, ref := range connector.References(template) {
			if !ref.HasDefault {
				s.need(ref.Name)
			}
		}
	}
	options.Config = config
	s.Args, err = serveArgs(options)
	return s, nil, err
}

func (s *Server) need(variable string) {
	if !slices.Contains(s.Variables, variable) {
		s.Variables = append(s.Variables, variable)
	}
}

// checkNoSecrets keeps a credential that was typed into a flag out of the client's file.
func checkNoSecrets(options gen.Options) error {
	for _, header := range slices.Concat(options.Headers, options.SpecHeaders) {
		if at := strings.IndexAny(header, "=:"); at > 0 && secretHeader.MatchString(header) && len(connector.References(header)) == 0 {
			return fmt.Errorf("the header %[1]s seems to hold a secret, which would be written out; name a variable instead, as in '%[1]s=${VAR}'", header[:at])
		}
	}
	if parsed, err := url.Parse(options.Path); err == nil && parsed.User != nil {
		return errors.New("--path holds a credential, which would be written out; use --spec-header with a variable instead")
	}
	return nil
}

func serveArgs(o gen.Options) (args []string, err error) {
	for _, path := range []*string{&o.Path, &o.Config} {
		if *path != "" && !spec.IsURL(*path) {
			if *path, err = filepath.Abs(*path); err != nil {
				return nil, err
			}
		}
	}
	args = []string{"serve"}
	for _, flag := range sourceFlags(o) {
		for _, value := range flag.values {
			if value != "" {
				args = append(args, flag.name, value)
			}
		}
	}
	if o.Mode != "" {
		args = append(args, "--tool-mode", string(o.Mode))
	}
	return args, nil
}

type sourceFlag struct {
	name   string
	values []string
}

// sourceFlags are those that `nw serve` takes and a binary does not.
func sourceFlags(o gen.Options) []sourceFlag {
	return []sourceFlag{
		{"--connector-id", []string{o.ConnectorID}}, {"--path", []string{o.Path}}, {"--config", []string{o.Config}},
		{"--base-url", []string{o.BaseURL}}, {"--auth", []string{o.Auth}}, {"--header", o.Headers},
		{"--spec-header", o.SpecHeaders}, {"--spec-sha256", []string{o.SpecSHA256}},
	}
}
