// Package verify checks a connector against its spec, and fakes its API. Neither
// touches the network.
package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/internal/lower"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
	"github.com/nw/nw/runtime/words"
)

// Report is the outcome for one connector.
type Report struct {
	Connector string `json:"connector"`
	Tools     int    `json:"tools"`
	Passed    int    `json:"passed"`
	// Failures has one entry for each tool that failed.
	Failures []Finding `json:"failures"`
	// Partial has the tools that passed with a part that could not be checked.
	Partial []Finding `json:"partial"`
}

// Finding is something to say about one tool.
type Finding struct {
	Tool      string `json:"tool"`
	Operation string `json:"operation"`
	Problem   string `json:"problem"`
	// Arguments and Request are those that failed. The request is missing if nw refused the arguments.
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Request   string          `json:"request,omitempty"`
}

// Run calls every tool twice, with its required arguments and then with all of
// them, and has kin-openapi check each request that the pipeline sends.
func Run(ctx context.Context, compiled *gen.Compiled) (Report, error) {
	document, contracts, err := bundle(compiled)
	if err != nil {
		return Report{}, err
	}
	pipeline, err := newPipeline(compiled)
	if err != nil {
		return Report{}, err
	}
	// The spec is read here, in one goroutine, because reading it fills caches.
	security := newSecurityCheck(compiled, document, contracts)
	failures := make([]*Finding, len(compiled.Tools))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, tool := range compiled.Tools {
		group.Go(func() error {
			check := checker{document, contracts[i], newRoute(tool), security}
			for _, all := range []bool{false, true} {
				if failures[i] = try(ctx, pipeline, check, sampleArguments(tool, all)); failures[i] != nil {
					break
				}
			}
			return ctx.Err()
		})
	}
	report := Report{Connector: compiled.Connector.ID, Tools: len(compiled.Tools), Failures: []Finding{}, Partial: []Finding{}}
	if err := group.Wait(); err != nil {
		return report, err
	}
	for i, tool := range compiled.Tools {
		if failures[i] != nil {
			report.Failures = append(report.Failures, *failures[i])
			continue
		}
		if report.Passed++; contracts[i].unchecked != nil {
			problem := "kin-openapi cannot decode " + strings.Join(contracts[i].unchecked, " or ")
			report.Partial = append(report.Partial, Finding{Tool: tool.Name, Operation: tool.Operation.String(), Problem: problem})
		}
	}
	return report, nil
}

func try(ctx context.Context, pipeline *call.Pipeline, check checker, arguments []byte) *Finding {
	tool := check.route.tool
	sent := &recording{}
	result := pipeline.Run(context.WithValue(ctx, recordingKey{}, sent), call.Request{Caller: &auth.Caller{Scopes: []string{"*"}, Bearer: "sample-token"}, Tool: tool.Name, Arguments: arguments})
	finding := &Finding{Tool: tool.Name, Operation: tool.Operation.String(), Arguments: arguments}
	if result.Err != nil {
		finding.Problem, _, _ = strings.Cut("nw refused the sample: "+result.Err.Message, ". Its input schema is")
		return finding
	}
	if err := check.check(ctx, sent.wire); err != nil {
		finding.Problem, finding.Request = words.Clip(err.Error(), 500), words.Clip(string(sent.wire), 4000)
		return finding
	}
	return nil
}

// newPipeline serves a copy of the connector with made-up secrets, on a
// transport that only records. Blocked tools are checked too.
func newPipeline(compiled *gen.Compiled) (*call.Pipeline, error) {
	c := *compiled.Connector
	c.Tools = nil
	values := map[string]string{}
	fill := func(template, text string) {
		for _, ref := range connector.References(template) {
			if !ref.HasDefault {
				values[ref.Name] = text
			}
		}
	}
	for _, header := range c.Headers {
		fill(header.Value, "sample")
	}
	for _, tool := range compiled.Tools {
		open := *tool.Tool
		open.Blocked, open.JQ = false, ""
		c.Tools = append(c.Tools, &open)
		for i, arg := range tool.Args {
			if arg.Fixed != "" {
				sample := sampler{}.of(tool.Schemas[i])
				fill(arg.Fixed, cmp.Or(sample.String(), sample.JSON()))
			}
		}
	}
	for _, scheme := range c.Schemes {
		for _, variable := range slices.Concat(scheme.User, scheme.Secrets) {
			values[variable] = "sample-secret"
		}
	}
	settings, err := server.LoadSettings(func(name string) (string, bool) {
		text, set := values[name]
		return text, set
	}, nil)
	if err != nil {
		return nil, err
	}
	options := settings.Call
	options.BaseURL, options.Transport, options.Logger = "https://api.invalid", recorder{}, slog.New(slog.DiscardHandler)
	return call.New([]*connector.Connector{&c}, options)
}

func sampleArguments(tool *lower.Tool, all bool) []byte {
	s := sampler{all: all}
	var body *tree.Node
	if tool.Body != nil && (all || !tool.Body.Optional || slices.ContainsFunc(tool.Args, func(a connector.Arg) bool { return a.In == connector.InField && a.Fixed != "" })) {
		body = s.of(tool.BodySchema) // whole, so that its fields are those of one variant
	}
	arguments := tree.NewObject()
	for i, arg := range tool.Args {
		field := body.Get(arg.WireName())
		switch isField := arg.In == connector.InField; {
		case arg.Fixed != "":
		case isField && field == nil && (body == nil || !arg.Required):
		case isField && field != nil && !arg.File:
			arguments.Set(arg.Name, field)
		case isField || arg.Required || all:
			arguments.Set(arg.Name, withFiles(s.of(tool.Schemas[i]), arg, tool.Body))
		}
	}
	return arguments.AppendJSON(nil)
}

// withFiles puts a valid file wherever the sample describes one.
func withFiles(sample *tree.Node, arg connector.Arg, body *connector.Body) *tree.Node {
	file := tree.NewObject().Set("filename", tree.NewString("sample.bin")).Set("text", tree.NewString("sample"))
	switch {
	case arg.File && sample.Is(tree.Array):
		return tree.NewArray(slices.Repeat([]*tree.Node{file}, len(sample.Kids))...)
	case arg.File:
		return file
	case arg.In == connector.InBody:
		for _, field := range body.Fields {
			if member := sample.Get(field.Name); member != nil {
				sample.Set(field.Name, withFiles(member, field, body))
			}
		}
	}
	return sample
}

// recording is a request as it would be on the wire.
type recording struct{ wire []byte }

type recordingKey struct{}

// recorder stands in for the network.
type recorder struct{}

func (recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	var wire bytes.Buffer
	if err := request.Write(&wire); err != nil {
		return nil, err
	}
	request.Context().Value(recordingKey{}).(*recording).wire = wire.Bytes()
	return &http.Response{StatusCode: http.StatusNoContent, Header: http.Header{}, Body: http.NoBody}, nil
}
