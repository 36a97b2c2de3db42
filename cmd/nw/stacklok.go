package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/ship"
	"github.com/nw/nw/templates"
)

// stacklok is the flags of gen-stacklok.
type stacklok struct {
	ship.ToolHive
	scope     string
	workflows []string
	model     ship.Model
}

func (a *app) genStacklok() *cobra.Command {
	var k stacklok
	command := &cobra.Command{
		Use:   "gen-stacklok (--scope SCOPE | --path SPEC --workflow TEXT...)",
		Short: "Generate a curated server with ToolHive manifests, or draft its scope",
		Example: `  nw gen-stacklok --path openapi.yaml --workflow "refund an order"    # draft a scope to review
  nw gen-stacklok --scope scoping/shop/mcp-scope.yaml --image registry.example/shop:1 \
    --oidc-issuer https://login.example --proxy-url 'https://{tenant}.mcp.example'`,
	}
	s, out := a.generating(func(ctx context.Context, options gen.Options, out gen.Output) (gen.Generation, error) {
		return k.Generate(ctx, options, out, k.scope)
	}, command)
	setting := func(name, fallback string) string {
		text, _ := a.env(name)
		return cmp.Or(text, fallback)
	}
	flags := command.Flags()
	flags.StringVar(&k.scope, "scope", "", "the mcp-scope.yaml `file` to read, or to draft (default scoping/<id>/mcp-scope.yaml)")
	flags.StringVar(&k.TenantsFile, "tenants", setting("NW_TENANTS_PATH", "config/tenants.yaml"), "the tenants `file` (NW_TENANTS_PATH)")
	flags.StringVar(&k.Namespace, "namespace", "toolhive-system", "the Kubernetes `namespace`")
	flags.StringVar(&k.Image, "image", "", "the backend's `image` (default <server>-mcp:latest)")
	flags.StringVar(&k.ProxyURL, "proxy-url", "", "the `URL` at which clients reach a proxy, with {tenant} for the tenant")
	flags.StringVar(&k.Issuer, "oidc-issuer", "", "the `URL` of the issuer whose tokens the proxies accept")
	flags.StringVar(&k.ClientID, "client-id", "", "the `id` of your OAuth app, where users sign in to the API")
	flags.StringArrayVar(&k.workflows, "workflow", nil, "draft a scope for this `task`; repeat it for each")
	flags.StringVar(&k.model.Name, "model", setting("NW_MODEL", ""), "the `model` that picks a draft's tools (NW_MODEL); its key is NW_MODEL_API_KEY")
	flags.StringVar(&k.model.URL, "model-url", setting("NW_MODEL_URL", ""), "the base `URL` of the model's OpenAI-compatible API (NW_MODEL_URL)")
	command.MarkFlagsOneRequired("scope", "workflow")
	for _, other := range []string{"check", "build", "json"} {
		command.MarkFlagsMutuallyExclusive("workflow", other)
	}
	generate := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if k.workflows != nil {
			return a.draft(command.Context(), s, k, out.Force)
		}
		return generate(command, args)
	}
	return command
}

func (a *app) draft(ctx context.Context, s *source, k stacklok, force bool) (err error) {
	draft := ship.Draft{Workflows: k.workflows, Flags: flagsToRepeat(s)}
	switch {
	case s.Path == "":
		return gen.Misuse(errors.New("--workflow needs the spec in --path"))
	case (k.model.Name == "") != (k.model.URL == ""):
		return gen.Misuse(errors.New("a model needs both --model and --model-url"))
	case k.model.Name != "":
		if k.model.Key, _, err = a.env.Read("NW_MODEL_API_KEY"); err != nil {
			return err
		}
		draft.Model = &k.model
	}
	path := cmp.Or(k.scope, filepath.Join("scoping", s.WithDefaultID().ConnectorID, "mcp-scope.yaml"))
	if _, err := os.Stat(path); err == nil && !force {
		return fmt.Errorf("%s exists; name another file with --scope, or replace it with --force", path)
	}
	compilation, err := a.compile(ctx, s, false)
	if err != nil {
		return err
	}
	if draft.Source, err = seenFrom(filepath.Dir(path), s.Path); err != nil {
		return err
	}
	text, tools, err := draft.Write(ctx, compilation.Connectors[0])
	if err == nil {
		err = gen.ReplaceFile(path, text)
	}
	if err != nil {
		return err
	}
	a.printf("%s drafts %s", path, count(tools, "tool"))
	a.notef("review it, then run: nw gen-stacklok --scope %s", strings.TrimSpace(templates.ShellWord(path)+" "+draft.Flags))
	return nil
}

// flagsToRepeat are those that a scope cannot hold. A header's value may be a secret, so it is left out.
func flagsToRepeat(s *source) string {
	var flags []string
	add := func(flag, value string) {
		if value != "" {
			flags = append(flags, flag, templates.ShellWord(value))
		}
	}
	addHeaders := func(flag string, headers []string) {
		for _, header := range headers {
			add(flag, header[:max(0, strings.IndexAny(header, "=:"))]+"=...")
		}
	}
	add("--auth", s.Auth)
	addHeaders("--header", s.Headers)
	if s.SpecHeaders != nil || s.SpecSHA256 != "" {
		add("--path", "URL") // which those two need
	}
	addHeaders("--spec-header", s.SpecHeaders)
	add("--spec-sha256", s.SpecSHA256)
	return strings.Join(flags, " ")
}

// seenFrom is the path from a folder to a spec. A URL stays as it is.
func seenFrom(folder, spec string) (string, error) {
	if strings.Contains(spec, "://") {
		return spec, nil
	}
	folder, err := filepath.Abs(folder)
	if err == nil {
		spec, err = filepath.Abs(spec)
	}
	if relative, err := filepath.Rel(folder, spec); err == nil { // Windows has none between drives
		spec = relative
	}
	return filepath.ToSlash(spec), err
}
