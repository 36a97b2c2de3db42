package main

import (
	"context"
	"flag"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/nw/nw/runtime/server"
)

func (a *app) serve() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [--connector-id ID] [--path SPEC]",
		Short: "Run the MCP server straight from the spec, with no build",
		Example: `  nw serve --connector-id shop --path openapi.yaml
  nw serve --transport streamable-http    # every connector of connectors.yaml`,
		Args: cobra.NoArgs,
	}
	s := a.sourceFlags(command)
	settings, set := server.Flags{}, flag.NewFlagSet("serve", flag.ContinueOnError)
	settings.Register(set)
	command.Flags().AddGoFlagSet(set)
	command.RunE = func(command *cobra.Command, _ []string) error {
		mcp, err := a.newServer(command.Context(), s, settings, a.stderr)
		if err != nil {
			return err
		}
		go debug.FreeOSMemory() // the spec's tree is garbage now
		return mcp.Serve(command.Context(), a.stdin, a.stdout)
	}
	return command
}

// newServer compiles and prepares a server. One with no log is for a single
// question, and spares the user the spec's warnings too.
func (a *app) newServer(ctx context.Context, s *source, flags server.Flags, logs io.Writer) (*server.Server, error) {
	settings, err := server.LoadSettings(a.env, flags)
	if err != nil {
		return nil, err
	}
	compilation, err := a.compile(ctx, s, logs != io.Discard)
	if err != nil {
		return nil, err
	}
	return server.New(compilation.Definition, settings, logs)
}
