package clients

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nw/nw/gen"
)

// bridge is the npm package that lets a client with only stdio reach a URL.
const bridge = "mcp-remote"

// existing is what a client's file already says of a server.
type existing struct {
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
	URL     string   `json:"url" toml:"url"`
	HTTPURL string   `json:"httpUrl" toml:"-"`
}

// update returns the server with the arguments that the user added to the old
// entry. It refuses an entry that only shares the name, because the secrets in
// that one would go to this server.
func (old existing) update(s Server) (Server, error) {
	oldURL := cmp.Or(old.URL, old.HTTPURL)
	var same bool
	switch {
	case old.Command == "" && oldURL == "":
		same = true
	case s.URL != "":
		same = sameHost(oldURL, s.URL)
	case bridged(s.Args):
		if same = bridged(old.Args) && sameHost(old.Args[2], s.Args[2]); same {
			s.Command, s.Args = old.Command, slices.Concat(s.Args[:3], old.Args[3:])
		}
	default:
		serves := len(old.Args) > 0 && old.Args[0] == "serve" && (slices.Contains(old.Args, "--connector-id") || slices.Contains(old.Args, "--config"))
		same = serves || slices.Contains([]string{program(s.Command), program(s.Name), servedName(s.Args)}, program(old.Command))
		s.Args = slices.Concat(s.Args, addedArgs(old.Args, s.Args))
	}
	if !same {
		return Server{}, fmt.Errorf("it already has another server named %s; remove that one, or choose another --name", s.Name)
	}
	return s, nil
}

func bridged(args []string) bool { return len(args) > 2 && args[1] == bridge }

func program(command string) string { return strings.TrimSuffix(filepath.Base(command), ".exe") }

// servedName is the binary that `nw serve` with these arguments stands in for.
func servedName(args []string) string {
	var options gen.Options
	if i := slices.Index(args, "--connector-id"); i >= 0 {
		options.ConnectorID = args[i+1]
	}
	return ServerName(options)
}

func sameHost(a, b string) bool {
	first, firstErr := url.Parse(a)
	second, secondErr := url.Parse(b)
	return firstErr == nil && secondErr == nil && first.Hostname() == second.Hostname()
}

// addedArgs are the old arguments that nw does not manage, such as --read-only.
func addedArgs(old, fresh []string) (added []string) {
	var managed []string
	for _, flag := range sourceFlags(gen.Options{}) {
		managed = append(managed, flag.name)
	}
	if slices.Contains(fresh, "--tool-mode") {
		managed = append(managed, "--tool-mode")
	}
	for i := 0; i < len(old); i++ {
		name, _, joined := strings.Cut(old[i], "=")
		switch {
		case i == 0 && name == "serve":
		case !slices.Contains(managed, name):
			added = append(added, old[i])
		case !joined:
			i++
		}
	}
	return added
}
