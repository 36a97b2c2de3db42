package main

import (
	"slices"
	"strings"
	"testing"
)

// complete returns what a shell is offered at the end of a line, and then cobra's directive.
func complete(t *testing.T, line string) (offers []string) {
	t.Helper()
	for offer := range strings.Lines(nw(t, 0, strings.Split("__completeNoDesc "+line, " ")...).stdout) {
		offers = append(offers, strings.TrimSpace(offer))
	}
	return offers
}

func TestCompletion(t *testing.T) {
	enterShop(t)
	files{
		"other.yaml":   "connectors:\n  absent: {spec: absent.yaml}\n  hidden: {spec: absent.yaml, enabled: false}\n",
		"blocked.yaml": "connectors:\n  shop: {spec: specs/shop.yaml, tools: {cancel_order: {blocked: true}}}\n",
	}.write(t, ".")
	// The directives are 0 for files, 4 for no files, 6 for no space either, and 16 for folders.
	for line, want := range map[string]string{
		"gen-mcp --connector-id ":                     "shop :4",
		"serve --config other.yaml --connector-id ":   "absent :4",
		"serve --config nothing.yaml --connector-id ": ":4",
		"call shop_g":                                           "shop_get_order :4",
		"call --config blocked.yaml shop_c":                     "shop_create_order :4",
		"call --config other.yaml ":                             ":4",
		"call shop_get_order ":                                  ":4",
		"tools --connector-id tea --path specs/shop.yaml tea_g": "tea_get_order :4",
		"client cl":                                             "claude-code claude-desktop :4",
		"client --scope ":                                       "project user :4",
		"serve --transport ":                                    "stdio streamable-http :4",
		"serve --tool-mode ":                                    "list search operations :4",
		"serve --port ":                                         ":4",
		"diff --format m":                                       "markdown :4",
		"gen-mcp --auth h":                                      "header: :6",
		"gen-mcp --out ":                                        ":16",
		"gen-mcp --path ":                                       ":0",
		"schema ":                                               ":4",
	} {
		if got := strings.Join(complete(t, line), " "); got != want {
			t.Errorf("nw %s<TAB>: got %q, want %q", line, got, want)
		}
	}
	wantText(t, nw(t, 0, "__complete", "call", "shop_g").stdout, "shop_get_order\tGet an order.\n")
	wantText(t, nw(t, 0, "completion", "bash").stdout, "__start_nw")
}

func TestEveryHelpHasAnExample(t *testing.T) {
	var seen []string
	var visit func(path string)
	visit = func(path string) {
		seen = append(seen, path)
		help := nw(t, 0, append(strings.Fields(path)[1:], "--help")...).stdout
		_, examples, _ := strings.Cut(help, "\nExamples:\n")
		if examples, _, _ = strings.Cut(examples, "\n\n"); !strings.Contains(examples, path) {
			t.Errorf("%s --help has no example of it", path)
		}
		_, commands, _ := strings.Cut(help, "Available Commands:\n")
		commands, _, _ = strings.Cut(commands, "\n\n")
		for line := range strings.Lines(commands) {
			visit(path + " " + strings.Fields(line)[0])
		}
	}
	visit("nw")
	if !slices.Contains(seen, "nw client") || !slices.Contains(seen, "nw completion zsh") {
		t.Errorf("saw only %q", seen)
	}
}
