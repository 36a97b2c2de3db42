package main

import (
	"flag"

	"github.com/spf13/cobra"

	"github.com/nw/nw/runtime/server"
)

func (a *app) login() *cobra.Command {
	command := &cobra.Command{
		Use:   "login [--connector-id ID] [--path SPEC]",
		Short: "Sign in to an API that needs a person's consent",
		Long: `Sign in to an API that needs a person's consent.

It needs <ID>_CLIENT_ID, and for some APIs <ID>_CLIENT_SECRET, of an OAuth app
of yours. The grant is stored where only you can read it.`,
		Example: `  CALENDAR_CLIENT_ID=... nw login --connector-id calendar
  nw login --connector-id calendar --forget`,
		Args: cobra.NoArgs,
	}
	s := a.sourceFlags(command)
	login, set := &server.Login{}, flag.NewFlagSet("login", flag.ContinueOnError)
	login.Register(set)
	command.Flags().AddGoFlagSet(set)
	command.RunE = func(command *cobra.Command, _ []string) error {
		mcp, err := a.quietServer(command.Context(), s, server.Flags{"NW_MCP_TRANSPORT": server.Stdio})
		if err != nil {
			return err
		}
		return login.Run(command.Context(), mcp, a.stderr)
	}
	return command
}
