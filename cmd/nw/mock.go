package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/nw/nw/gen/verify"
)

func (a *app) mock() *cobra.Command {
	command := &cobra.Command{
		Use:   "mock [--connector-id ID] [--path SPEC]",
		Short: "Serve a fake API from the spec's examples",
		Long: `Serve a fake API from the spec's examples, to try a server without an account.

It prints the variables that point a server at it. Any secret will do.`,
		Example: `  nw mock --connector-id shop --path openapi.yaml &
  SHOP_BASE_URL=http://127.0.0.1:4010 SHOP_TOKEN=any nw call --connector-id shop --path openapi.yaml list_orders`,
		Args: cobra.NoArgs,
	}
	s := a.sourceFlags(command)
	host := command.Flags().String("host", "127.0.0.1", "`address` to listen on")
	port := command.Flags().Uint16("port", 4010, "`port` to listen on; 0 picks a free one")
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		compilation, err := a.compile(ctx, s, false)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(*host, strconv.Itoa(int(*port))))
		if err != nil {
			return err
		}
		mux := http.NewServeMux()
		for _, compiled := range compilation.Connectors {
			prefix := ""
			if len(compilation.Connectors) > 1 {
				prefix = "/" + compiled.Connector.ID
			}
			mux.Handle(prefix+"/", http.StripPrefix(prefix, verify.NewMock(compiled)))
			a.printf("%s=http://%s%s", compiled.Connector.Variable("BASE_URL"), listener.Addr(), prefix)
		}
		httpServer := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
		context.AfterFunc(ctx, func() { _ = httpServer.Close() })
		if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}
	return command
}
