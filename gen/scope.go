package gen

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/nw/nw/gen/internal/project"
	"github.com/nw/nw/runtime/connector"
)

// Scope is an mcp-scope.yaml.
type Scope = project.Scope

// Extras makes further files for a module, by slashed path.
type Extras func(*Scope, Module) (map[string][]byte, error)

// GenerateScope writes the module that a scope describes. Its folder ends in
// -mcp, as no connector's can, so gen-all never replaces it with a wider one.
func GenerateScope(ctx context.Context, options Options, out Output, path string, extras Extras) (Generation, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Generation{}, fmt.Errorf("cannot read the scope: %w", err)
	}
	if options.ConnectorID != "" {
		if err := project.CheckID(options.ConnectorID); err != nil {
			return Generation{}, UsageError{err}
		}
	}
	w := &workspace{Options: options}
	scope := project.ParseScope(path, data, options.ConnectorID, &w.diags)
	if scope.SignIn != nil && options.Auth != "" {
		return Generation{}, usagef("--auth does not go with a scope whose users sign in: anyone with an account at the API would act with a tenant's secrets; set auth.type to api_key")
	}
	w.ConnectorID, w.connectors = scope.Connector.ID, []*project.Connector{scope.Connector}
	w.Mode = cmp.Or(w.Mode, connector.ListMode)
	flags, err := w.entry()
	if err != nil {
		return Generation{}, err
	}
	project.Override(scope.Connector, flags)
	return (&generator{workspace: w, Output: out, scope: scope, extras: extras}).run(ctx)
}
