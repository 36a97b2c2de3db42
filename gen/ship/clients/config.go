package clients

import (
	"cmp"
	"os"
	"slices"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/project"
)

// readConfig finds connectors.yaml as gen does, and returns its served
// connectors. Faults in it are left for a compilation to report.
func readConfig(options gen.Options) (path string, served []*project.Connector) {
	named, _ := options.Env("NW_CONFIG_PATH")
	candidates := []string{"config/connectors.yaml", "specs/connectors.yaml"}
	if named = cmp.Or(options.Config, named); named != "" {
		candidates = []string{named}
	}
	for _, path := range candidates {
		if text, err := os.ReadFile(path); err == nil {
			return path, slices.DeleteFunc(project.Parse(path, text, &diag.List{}).Connectors, func(c *project.Connector) bool { return !c.Served })
		}
	}
	return "", nil
}

// ConnectorIDs lists the connectors that can be served. It reads no spec.
func ConnectorIDs(options gen.Options) (ids []string) {
	_, served := readConfig(options)
	for _, c := range served {
		if project.CheckID(c.ID) == nil {
			ids = append(ids, c.ID)
		}
	}
	return ids
}
