package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
	"github.com/nw/nw/runtime/words"
)

func (a *app) tools() *cobra.Command {
	command := &cobra.Command{
		Use:   "tools [TOOL]",
		Short: "List or search the tools, or show one in full",
		Example: `  nw tools --connector-id shop --path openapi.yaml
  nw tools --search "cancel an order"    # what a model would find
  nw tools shop_get_order`,
		Args: cobra.MaximumNArgs(1),
	}
	s := a.sourceFlags(command)
	query := command.Flags().String("search", "", "rank the tools for this `query`, as search mode does")
	limit := command.Flags().Uint("limit", 10, "the `number` of matches to show")
	asJSON := command.Flags().Bool("json", false, "print the tools as MCP lists them")
	command.RunE = func(command *cobra.Command, args []string) error {
		mcp, err := a.quietServer(command.Context(), s, server.Flags{})
		if err != nil {
			return err
		}
		caller := mcp.Local()
		entries := slices.Collect(mcp.Pipeline().Visible(caller))
		if command.Flags().Changed("search") {
			if entries = mcp.Search(caller, *query, int(min(*limit, 1<<20))); len(entries) == 0 {
				a.notef("nothing matches; describe the task in a few English words")
			}
		}
		var tools []*connector.Tool
		for _, entry := range entries {
			if len(args) == 0 || entry.Name == toolName(s, mcp.Pipeline(), args[0]) {
				tools = append(tools, entry.Tool)
			}
		}
		listing := server.AppendListing(nil, tools)
		switch {
		case len(args) > 0 && len(tools) == 0:
			return errors.New(mcp.Pipeline().Unknown(caller, args[0]).Message)
		case len(args) > 0:
			return a.printJSON(json.RawMessage(listing[1 : len(listing)-1]))
		case *asJSON:
			return a.printJSON(json.RawMessage(listing))
		}
		table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
		for _, tool := range tools {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", tool.Name, tool.Kind, words.Clip(tool.Summary(), 80))
		}
		return table.Flush()
	}
	return command
}

// toolName lets the prefix go unsaid when a connector is named.
func toolName(s *source, pipeline *call.Pipeline, name string) string {
	if prefixed := s.WithDefaultID().ConnectorID + "_" + name; pipeline.Find(name) == nil && pipeline.Find(prefixed) != nil {
		return prefixed
	}
	return name
}
