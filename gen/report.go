package gen

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nw/nw/gen/internal/lower"
	"github.com/nw/nw/runtime/connector"
)

const reportName = "report.json"

// Report is a module's report.json: what its spec became.
type Report struct {
	Connector string         `json:"connector"`
	Mode      connector.Mode `json:"mode"`
	// BaseURL is where calls go, unless a tool has a server of its own.
	BaseURL string       `json:"base_url"`
	Tools   []ReportTool `json:"tools"`
	Skipped []lower.Skip `json:"skipped"`
	// Excluded counts the operations that include and exclude left out.
	Excluded int `json:"excluded"`
}

// ReportTool is one tool of a report.
type ReportTool struct {
	Name string `json:"name"`
	// Operation is the method, and the path as the spec spells it.
	Operation string         `json:"operation"`
	Kind      connector.Kind `json:"kind"`
	Blocked   bool           `json:"blocked,omitempty"`
	Server    string         `json:"server,omitempty"`
	// Arguments has each argument's name, with "!" if it is required, and its types.
	Arguments []string `json:"arguments"`
}

// NewReport describes a compiled connector.
func NewReport(compiled *Compiled) Report {
	c := compiled.Connector
	report := Report{
		Connector: c.ID, Mode: connector.DefaultMode([]connector.Mode{c.Mode}, len(c.Tools)), BaseURL: cmp.Or(c.BaseURL, c.Server),
		Skipped: append([]lower.Skip{}, compiled.Skipped...), Excluded: compiled.Excluded,
	}
	for _, tool := range compiled.Tools {
		entry := ReportTool{Name: tool.Name, Operation: tool.Operation.String(), Kind: tool.Kind, Blocked: tool.Blocked, Server: tool.Server, Arguments: []string{}}
		for i, arg := range tool.Args {
			mark := ""
			if arg.Required && (arg.In != connector.InField || !tool.Body.Optional) {
				mark = "!"
			}
			if arg.Fixed == "" {
				entry.Arguments = append(entry.Arguments, arg.Name+mark+" "+compiled.Schemas.View(tool.Schemas[i]).Types().String())
			}
		}
		report.Tools = append(report.Tools, entry)
	}
	return report
}

// encode puts each tool on a line of its own, so that a diff shows which changed.
func (r Report) encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return nil, err
	}
	// Inside a string each of these quotes would be escaped, so only structure matches.
	return []byte(strings.NewReplacer(
		`{"connector":`, "{\n  \"connector\":", `,"mode":`, ",\n  \"mode\":", `,"base_url":`, ",\n  \"base_url\":",
		`,"tools":`, ",\n  \"tools\":", `{"name":`, "\n    {\"name\":", `],"skipped":`, "\n  ],\n  \"skipped\":",
		`{"operation":`, "\n    {\"operation\":", `,"excluded":`, ",\n  \"excluded\":", "}\n", "\n}\n",
	).Replace(out.String())), nil
}

// origins are the places that will receive the connector's secrets.
func (r Report) origins() []string {
	var origins []string
	for _, tool := range r.Tools {
		origin := cmp.Or(tool.Server, r.BaseURL)
		if u, err := connector.ParseBaseURL(origin); err == nil && !strings.Contains(origin, "${") {
			origin = connector.Origin(u)
		}
		if origin != "" && origin != connector.NoServer && !slices.Contains(origins, origin) {
			origins = append(origins, strings.Clone(origin))
		}
	}
	return origins
}
