package gen_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/tree"
	"github.com/nw/nw/runtime/auth"
	"github.com/nw/nw/runtime/call"
	"github.com/nw/nw/runtime/connector"
	"github.com/nw/nw/runtime/server"
)

// wireCase is a spec and the calls made to it. testdata/wire/README.md explains the keys.
type wireCase struct {
	Name                         string
	Paths, Spec, Config, Overlay json.RawMessage
	Files                        map[string]string
	Links                        map[string]string
	Env                          map[string]string

	Fails, Warns, Skips wireTexts
	Tools               []string
	Calls               []wireCall
}

type wireCall struct {
	Tool    string
	Args    json.RawMessage
	Env     map[string]string
	BaseURL string `json:"base_url"`
	Replies []wireReply

	Sends, Error, Has, Lacks wireTexts
	Result                   json.RawMessage
	Media                    []byte
	Arguments                []string
	Listed                   wireTexts
}

// wireTexts is a list, or a lone text.
type wireTexts []string

func (w *wireTexts) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(w))
}

func TestWire(t *testing.T) {
	files, _ := filepath.Glob("../testdata/wire/*.yaml")
	if len(files) == 0 {
		t.Fatal("found no cases")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var diags diag.List
		// Our own parser keeps the order of members and the digits of numbers.
		document := tree.Parse(file, data, &diags)
		if document.Root == nil || document.Duplicates != nil {
			t.Fatalf("%s is malformed or repeats a key: %s", file, wireReport(diags.Items))
		}
		for _, node := range document.Root.Items() {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml")+"/"+node.Get("name").String(), func(t *testing.T) {
				t.Parallel()
				runWireCase(t, node.JSON())
			})
		}
	}
}

func runWireCase(t *testing.T, text string) {
	folder, upstream := t.TempDir(), newWireUpstream(t)
	quoted, _ := json.Marshal(filepath.ToSlash(folder))
	text = strings.ReplaceAll(upstream.fillIn(text), "$DIR", strings.Trim(string(quoted), `"`))
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	var c wireCase
	if err := decoder.Decode(&c); err != nil {
		t.Fatal(err)
	}
	compiled, err := gen.Compile(t.Context(), gen.Options{Config: c.write(t, folder, upstream), Env: wireEnv(nil)})
	report := wireReport(slices.Concat(compiled.Diagnostics...))
	if (err != nil) != (c.Fails != nil) {
		t.Fatalf("compiling gave %v, want failure %q\n%s", err, c.Fails, report)
	}
	wireWant(t, "the diagnostics", report, slices.Concat(c.Fails, c.Warns))
	if err != nil {
		return
	}
	c.checkTools(t, compiled.Connectors[0], upstream)
	for i, step := range c.Calls {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			env := map[string]string{}
			maps.Copy(env, c.Env)
			maps.Copy(env, step.Env)
			step.run(t, compiled.Definition, env, upstream)
		})
	}
}

// write saves the case as a project, and returns the path of its connectors.yaml.
func (c *wireCase) write(t *testing.T, folder string, upstream *wireUpstream) string {
	spec := map[string]any{"info": map[string]string{"title": "Case", "version": "1"}, "paths": c.Paths}
	if !bytes.Contains(c.Spec, []byte(`"swagger":`)) {
		spec["openapi"], spec["servers"] = "3.0.3", []any{map[string]string{"url": upstream.fillIn("$API")}}
	}
	entry := map[string]any{"spec": "spec.json"}
	files := map[string]any{"spec.json": spec, "connectors.yaml": map[string]any{"connectors": map[string]any{"t": entry}}}
	if c.Overlay != nil {
		entry["overlays"] = []string{"overlay.json"}
		files["overlay.json"] = map[string]any{"overlay": "1.1.0", "info": spec["info"], "actions": c.Overlay}
	}
	extend := func(object map[string]any, with json.RawMessage) {
		var members map[string]json.RawMessage
		if err := json.Unmarshal(with, &members); err != nil && with != nil {
			t.Fatal(err)
		}
		for name, member := range members {
			object[name] = member
		}
	}
	extend(spec, c.Spec)
	extend(entry, c.Config)
	texts := map[string]string{}
	maps.Copy(texts, c.Files)
	for name, content := range files {
		data, _ := json.Marshal(content)
		texts[name] = string(data)
	}
	for name, text := range texts {
		path := filepath.Join(folder, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range c.Links {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Skipf("this system makes no symbolic links: %v", err)
		}
	}
	return filepath.Join(folder, "connectors.yaml")
}

func (c *wireCase) checkTools(t *testing.T, compiled *gen.Compiled, upstream *wireUpstream) {
	var names, skips []string
	for _, tool := range compiled.Connector.Tools {
		names = append(names, compiled.Connector.Action(tool))
		// If a placeholder were ever kept, no call must go there.
		if base := cmp.Or(tool.Server, compiled.Connector.Server); base != "" && base != connector.NoServer && !upstream.owns(base) {
			t.Fatalf("%s would call %s", tool.Name, base)
		}
	}
	for _, skip := range compiled.Skipped {
		skips = append(skips, skip.Operation+": "+skip.Reason)
	}
	if c.Tools != nil && !slices.Equal(names, c.Tools) {
		t.Errorf("the tools are %q, want %q", names, c.Tools)
	}
	if len(skips) != len(c.Skips) {
		t.Errorf("skipped %q, want %q", skips, c.Skips)
	}
	wireWant(t, "the skips", strings.Join(skips, "\n"), c.Skips)
}

func (c wireCall) run(t *testing.T, definition server.Definition, env map[string]string, upstream *wireUpstream) {
	settings, err := server.LoadSettings(wireEnv(env), nil)
	if err != nil {
		t.Fatal(err)
	}
	settings.Call.BaseURL = c.BaseURL
	var logs strings.Builder
	s, err := server.New(definition, settings, &logs)
	if err != nil {
		t.Fatal(err)
	}
	name := definition.Connectors[0].Tools[0].Name
	if c.Tool != "" {
		name = "t_" + c.Tool
	}
	if c.Arguments != nil || c.Listed != nil {
		c.checkListing(t, s.Pipeline().Find(name).Tool)
	}
	upstream.script(c.Replies)
	result := s.Call(t.Context(), call.Request{Caller: auth.Local(), Tool: name, Arguments: c.Args})

	got, want := strings.Join(upstream.received(), "\n---\n"), strings.ReplaceAll(strings.Join(c.Sends, "\n---\n"), " | ", "\n")
	if got != want {
		t.Errorf("for %s it sent\n%s\nwant\n%s", c.Args, got, want)
	}
	text := string(result.JSON)
	if result.Err != nil {
		text = result.Err.Error()
	}
	switch {
	case (result.Err != nil) != (c.Error != nil):
		t.Errorf("for %s the result is %s, want the error %q", c.Args, text, c.Error)
	case c.Result != nil && text != string(c.Result):
		t.Errorf("the result is\n%s\nwant\n%s", text, c.Result)
	case (result.Media != nil) != (c.Media != nil), c.Media != nil && !bytes.Equal(result.Media[0].Data, c.Media):
		t.Errorf("the media is %v, want %v", result.Media, c.Media)
	default:
		// The schema that follows a refusal names every argument, so it would match too much.
		message, _, _ := strings.Cut(text, "Its input schema is")
		wireWant(t, "the error", message, c.Error)
		wireWant(t, "the result", text, c.Has)
	}
	for _, unwanted := range c.Lacks {
		if strings.Contains(text+logs.String(), unwanted) {
			t.Errorf("%q is in the result or the log:\n%s\n%s", unwanted, text, &logs)
		}
	}
}

func (c wireCall) checkListing(t *testing.T, tool *connector.Tool) {
	var names []string
	for _, property := range tree.Parse("schema.json", []byte(tool.InputSchema), &diag.List{}).Root.Get("properties").Members() {
		if property.Key != connector.FieldsArg {
			names = append(names, property.Key)
		}
	}
	if c.Arguments != nil && !slices.Equal(names, c.Arguments) {
		t.Errorf("the arguments are %q, want %q", names, c.Arguments)
	}
	wireWant(t, "the listing", tool.Description+"\n"+tool.InputSchema+"\n"+tool.OutputSchema, c.Listed)
}

func wireEnv(values map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		text, set := values[name]
		return text, set
	}
}

// wireReport leaves out the source lines, which quote the case itself.
func wireReport(list []*gen.Diagnostic) string {
	var report strings.Builder
	for _, d := range list {
		fmt.Fprintf(&report, "%d: %s: %s; %s\n", d.Line, d.Severity, d.Message, d.Fix)
	}
	return report.String()
}

func wireWant(t *testing.T, what, text string, parts []string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %s:\n%s", part, what, text)
		}
	}
}
