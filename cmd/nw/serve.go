package main

import (
	"context"
	"flag"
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
		mcp, err := a.newServer(command.Context(), s, settings, true)
		if err != nil {
			return err
		}
		go debug.FreeOSMemory() // the spec's tree is garbage now
		return mcp.Serve(command.Context(), a.stdin, a.stdout)
	}
	return command
}

// quietServer is for a single question. It tells the user of errors only.
func (a *app) quietServer(ctx context.Context, s *source, flags server.Flags) (*server.Server, error) {
	flags["NW_LOG_LEVEL"] = "error"
	return a.newServer(ctx, s, flags, false)
}

// newServer compiles and prepares a server, and prints the spec's warnings if they are wanted.
func (a *app) newServer(ctx context.Context, s *source, flags server.Flags, warn bool) (*server.Server, error) {
	settings, err := server.LoadSettings(a.env, flags)
	if err != nil {
		return nil, err
	}
	compilation, err := a.compile(ctx, s, warn)
	if err != nil {
		return nil, err
	}
	return server.New(compilation.Definition, settings, a.stderr)
}
