// Package server serves connectors as MCP tools over stdio and HTTP.
package server

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"syscall"

	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/search"
)

// Definition is what a server offers.
type Definition struct {
	Name string
	// Mode is the default tool mode. If it is empty, the connectors decide.
	Mode       connector.Mode
	Connectors []*connector.Connector
}

// Server answers MCP messages. It is safe for concurrent use.
type Server struct {
	name     string
	settings Settings
	logger   *slog.Logger
	pipeline *call.Pipeline
	engine   *mcpserver.MCPServer

	mode connector.Mode
	// modeChosenBySize says that nobody asked for the mode.
	modeChosenBySize bool
	meta             []*metaTool
	index            func() *search.Index
	history          *history
}

// New prepares a server that writes its log to logs.
func New(definition Definition, settings Settings, logs io.Writer) (*Server, error) {
	s := &Server{
		name:     definition.Name,
		settings: settings,
		logger:   slog.New(slog.NewJSONHandler(logs, &slog.HandlerOptions{Level: settings.LogLevel})),
	}
	options := settings.Call
	options.Logger = s.logger
	options.Observe = s.observe
	var err error
	if s.pipeline, err = call.New(definition.Connectors, options); err != nil {
		return nil, err
	}
	s.index = sync.OnceValue(s.buildIndex)
	s.chooseMode(definition)
	switch s.mode {
	case connector.SearchMode:
		s.meta = s.searchTools()
	case connector.OperationsMode:
		s.history = newHistory()
		s.meta = s.operationTools()
	}
	s.engine = s.newEngine()
	return s, nil
}

func (s *Server) chooseMode(definition Definition) {
	if s.mode = cmp.Or(s.settings.Mode, definition.Mode); s.mode != "" {
		return
	}
	var pinned []connector.Mode
	for _, c := range s.pipeline.Connectors() {
		pinned = append(pinned, c.Mode)
	}
	s.mode = connector.DefaultMode(pinned, len(s.pipeline.Entries()))
	s.modeChosenBySize = s.mode != connector.DefaultMode(pinned, 0)
}

func (s *Server) observe(record call.Record) {
	if s.history != nil {
		s.history.add(record)
	}
}

// Pipeline lets a program call the server's tools without MCP.
func (s *Server) Pipeline() *call.Pipeline { return s.pipeline }

// Serve runs the configured transport. When ctx ends, running calls finish first.
func (s *Server) Serve(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	if s.modeChosenBySize {
		s.logger.Info("using search mode, because common clients refuse a list this long; NW_MCP_TOOL_MODE=list lists them all",
			"tools", len(s.pipeline.Entries()), "limit", connector.MaxListedTools)
	}
	if s.settings.Transport == HTTP {
		return s.listenHTTP(ctx)
	}
	s.logger.Info("serving", "server", s.name, "transport", Stdio, "mode", s.mode, "tools", len(s.pipeline.Entries()))
	return s.ServeStdio(ctx, stdin, stdout)
}

// SignalContext ends at the first SIGINT or SIGTERM. A second one ends the process.
func SignalContext(parent context.Context) context.Context {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

// Main is the whole main function of a generated server.
func Main(definition Definition) {
	flags := Flags{}
	set := flag.NewFlagSet(definition.Name, flag.ExitOnError)
	flags.Register(set)
	baseURL := new("")
	if len(definition.Connectors) == 1 {
		set.StringVar(baseURL, "base-url", "", "the API's base `URL`, unless "+definition.Connectors[0].Variable("BASE_URL")+" is set")
	}
	_ = set.Parse(os.Args[1:]) // it exits on an error
	if set.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "%s: unexpected argument %q; see --help\n", definition.Name, set.Arg(0))
		os.Exit(2)
	}
	settings, err := LoadSettings(os.LookupEnv, flags)
	settings.Call.BaseURL = *baseURL
	var s *Server
	if err == nil {
		s, err = New(definition, settings, os.Stderr)
	}
	if err == nil {
		err = s.Serve(SignalContext(context.Background()), os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", definition.Name, err)
		os.Exit(1)
	}
}
