package clients

import (
	"slices"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/internal/diag"
	"github.com/nw/nw/gen/internal/project"
)

// readConfig returns the served connectors of connectors.yaml. Faults in it
// are left for a compilation to report.
func readConfig(options gen.Options) (path string, served []*project.Connector) {
	path, text, _ := gen.FindConfig(options)
	if text == nil {
		return "", nil
	}
	return path, slices.DeleteFunc(project.Parse(path, text, &diag.List{}).Connectors, func(c *project.Connector) bool { return !c.Served })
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
