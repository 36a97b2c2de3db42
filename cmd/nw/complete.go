package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/ship/clients"
	"github.com/nw/nw/runtime/words"
)

var (
	// takesTool matches the usage line of a command whose first argument is a tool.
	takesTool = regexp.MustCompile(`^\S+ \[?TOOL\b`)
	// listsChoices matches help that starts with a flag's values, as in "text, json or markdown".
	listsChoices = regexp.MustCompile(`^[a-z-]+(, [a-z-]+)* or [a-z-]+`)
	// takesPath matches the names that help gives to values that are files.
	takesPath = regexp.MustCompile(`(?i)file|spec|tarball`)
)

// addCompletion derives shell completion from each command's help, so that a
// new command needs no code for it. Call it once root has its commands and streams.
func (a *app) addCompletion(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	examples := map[string]string{
		"nw help":                  "nw help gen-mcp",
		"nw completion":            "source <(nw completion bash)",
		"nw completion bash":       "source <(nw completion bash)",
		"nw completion zsh":        "source <(nw completion zsh)",
		"nw completion fish":       "nw completion fish | source",
		"nw completion powershell": "nw completion powershell | Out-String | Invoke-Expression",
	}
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if example, builtIn := examples[command.CommandPath()]; builtIn {
			command.Example = "  " + example
		}
		if command.ValidArgsFunction == nil && command.ValidArgs == nil {
			if takesTool.MatchString(command.Use) {
				command.ValidArgsFunction = a.completeTool
			} else if command.Args != nil && command.Args(command, []string{""}) != nil {
				command.ValidArgsFunction = cobra.NoFileCompletions
			}
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if complete := a.flagCompletion(flag); complete != nil {
				_ = command.RegisterFlagCompletionFunc(flag.Name, complete) // fails if the command has its own, which then stays
			}
		})
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(root)
}

// flagCompletion returns nil for a flag that takes a file or no value.
func (a *app) flagCompletion(flag *pflag.Flag) cobra.CompletionFunc {
	value, usage := pflag.UnquoteUsage(flag)
	choices := listsChoices.FindString(usage)
	switch {
	case flag.NoOptDefVal != "":
		return nil
	case flag.Name == "connector-id":
		return func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return startingWith(typed, clients.ConnectorIDs(a.typedOptions(command))), cobra.ShellCompDirectiveNoFileComp
		}
	case flag.Name == "auth":
		return oneOf("bearer", "basic", "header:", "query:", "cookie:", "none")
	case value == "folder":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case takesPath.MatchString(value):
		return nil
	case choices != "":
		return oneOf(strings.Split(strings.Replace(choices, " or ", ", ", 1), ", ")...)
	}
	return cobra.NoFileCompletions
}

func oneOf(choices ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		matches := startingWith(typed, choices)
		if len(matches) == 1 && strings.HasSuffix(matches[0], ":") { // a name follows
			return matches, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return matches, cobra.ShellCompDirectiveNoFileComp
	}
}

func startingWith(typed string, all []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return !strings.HasPrefix(text, typed) })
}

// typedOptions are the flags so far that decide which connectors and tools there are.
func (a *app) typedOptions(command *cobra.Command) gen.Options {
	o, flags := gen.Options{Env: a.env}, command.Flags()
	for name, text := range map[string]*string{"config": &o.Config, "connector-id": &o.ConnectorID, "path": &o.Path, "spec-sha256": &o.SpecSHA256, "base-url": &o.BaseURL, "auth": &o.Auth} {
		*text, _ = flags.GetString(name)
	}
	if flags.Changed("spec-header") {
		o.SpecHeaders, _ = flags.GetStringArray("spec-header")
	}
	return o.WithDefaultID()
}

// completeTool offers nothing if a spec is broken: a prompt is no place for diagnostics.
func (a *app) completeTool(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	compilation, _ := gen.Compile(command.Context(), a.typedOptions(command))
	var names []string
	for _, c := range compilation.Definition.Connectors {
		for _, tool := range c.Tools {
			if !tool.Blocked && strings.HasPrefix(tool.Name, typed) {
				names = append(names, cobra.CompletionWithDesc(tool.Name, words.Clip(gen.Printable(tool.Summary()), 60)))
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
