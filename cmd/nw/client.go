package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/ship/clients"
)

// clientFlags are those of `nw client`.
type clientFlags struct {
	*source
	out, url, name, scope, file string
	serve, write                bool
}

func (a *app) client() *cobra.Command {
	command := &cobra.Command{
		Use:   "client [NAME]",
		Short: "Print or write the configuration that connects an MCP client",
		Example: `  nw client    # list the clients
  nw client claude-code --connector-id shop --write
  nw client cursor --scope user    # every connector of connectors.yaml
  nw client vscode --connector-id shop --url https://mcp.example.com/mcp`,
	}
	for _, c := range clients.All() {
		command.ValidArgs = append(command.ValidArgs, cobra.CompletionWithDesc(c.Name, c.Title))
	}
	f := &clientFlags{source: a.sourceFlags(command)}
	flags := command.Flags()
	flags.StringVar(&f.out, "out", "generated", "the output `folder`, whose bin/ may hold the server")
	flags.BoolVar(&f.serve, "serve", false, "run nw serve even if there is a binary")
	flags.StringVar(&f.url, "url", "", "connect to the HTTP server at this `URL` instead")
	flags.StringVar(&f.name, "name", "", "the server's `name` in the client (default the connector's id)")
	flags.StringVar(&f.scope, "scope", "", "project or user (default project, if the client has that scope)")
	flags.BoolVar(&f.write, "write", false, "merge the server into the client's file")
	flags.StringVar(&f.file, "file", "", "the client's `file`, if it is not in the usual place")
	command.MarkFlagsMutuallyExclusive("scope", "file")
	command.MarkFlagsMutuallyExclusive("serve", "url")
	command.Args = cobra.MatchAll(cobra.MaximumNArgs(1), func(_ *cobra.Command, args []string) error { return f.check(args) })
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return a.listClients()
		}
		return a.connectClient(command.Context(), args[0], f)
	}
	return command
}

func (f *clientFlags) check(args []string) error {
	if len(args) == 0 {
		if f.write {
			return errors.New("--write needs the name of a client")
		}
		return nil
	}
	client, err := clients.Find(args[0])
	switch scope := clients.Scope(f.scope); {
	case err != nil:
	case scope != "" && scope != clients.Project && scope != clients.User:
		err = errors.New("--scope takes project or user")
	case scope == clients.Project && client.ProjectFile == "":
		err = fmt.Errorf("%s has no project scope", client.Title)
	case f.url != "":
		_, err = clients.Remote(f.serverName(), f.url)
	}
	return err
}

func (f *clientFlags) serverName() string { return cmp.Or(f.name, clients.ServerName(f.Options)) }

func (a *app) machine() clients.Machine { return clients.Machine{OS: runtime.GOOS, Env: a.env} }

func (a *app) listClients() error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "NAME\tCLIENT\tPROJECT FILE\tUSER FILE")
	for _, c := range clients.All() {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.Name, c.Title, cmp.Or(c.ProjectFile, "-"), cmp.Or(c.File(clients.User, a.machine()), "-"))
	}
	return table.Flush()
}

func (a *app) connectClient(ctx context.Context, name string, f *clientFlags) error {
	client, err := clients.Find(name)
	if err != nil {
		return err
	}
	path := cmp.Or(f.file, client.File(clients.Scope(f.scope), a.machine()))
	if path == "" && f.write {
		return fmt.Errorf("cannot tell where %s keeps its configuration on this machine; name the file with --file", client.Title)
	}
	server, err := a.describeServer(ctx, f)
	if err != nil {
		return err
	}
	server.Name = f.serverName()
	if f.write {
		changed, err := client.Write(path, server)
		if err != nil {
			return err
		}
		if changed {
			a.printf("%s now has the server %s", path, server.Name)
		} else {
			a.printf("%s is up to date", path)
		}
	} else {
		snippet, err := client.Merge("", server)
		if err != nil {
			return err
		}
		a.printf("%s", strings.TrimSpace(snippet))
		a.notef("this goes in %s; --write merges it in", cmp.Or(path, client.Title+"'s configuration file"))
	}
	if advice := client.Advice(server); advice != "" {
		a.notef("%s", advice)
	}
	return nil
}

// describeServer prefers a built binary to `nw serve`: it starts sooner, and has the hand-written tools.
func (a *app) describeServer(ctx context.Context, f *clientFlags) (server clients.Server, err error) {
	if f.url != "" {
		return clients.Remote(f.serverName(), f.url)
	}
	self, err := os.Executable()
	if err != nil {
		return server, err
	}
	var built bool
	var diagnostics gen.Diagnostics
	a.work(f.source, func(options gen.Options) {
		if !f.serve {
			server, built, err = clients.Built(options, f.out)
		}
		if !built && err == nil {
			server, diagnostics, err = clients.Served(ctx, options, self)
		}
	})
	a.printDiagnostics(diagnostics)
	if built && (f.Path != "" || f.BaseURL != "" || f.Auth != "" || f.Headers != nil) {
		a.notef("the binary keeps the spec, base URL, credential and headers that it was built with; --serve applies these flags instead")
	}
	return server, err
}
