package clients

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// jsonFormat is a dialect of the JSON that most clients share.
type jsonFormat struct {
	// servers is the key of the object that holds them.
	servers string
	// reference spells a variable. It is empty if the client expands nothing.
	reference string
	// typed entries name their transport. With httpURL, "url" would mean SSE.
	typed, httpURL bool
	// prompts says that the client asks for each variable that "inputs" declares.
	prompts   bool
	stdioOnly bool
}

// input is a value that VS Code asks for once, and keeps in its secret store.
type input struct {
	Type        string `json:"type"`
	ID          string `json:"id"`
	Description string `json:"description"`
	Password    bool   `json:"password"`
}

func (f jsonFormat) advice(variables string) string {
	switch {
	case f.prompts:
		return "the client asks for " + variables + " when it first starts the server"
	case f.reference == "":
		return "this client cannot refer to variables, so fill in " + variables + ` under "env"`
	}
	return exportAdvice(variables)
}

func exportAdvice(variables string) string {
	return "set " + variables + " in the environment that the client starts in"
}

func (f jsonFormat) refer(variable string) string {
	return strings.Replace(f.reference, "%s", variable, 1)
}

func (f jsonFormat) merge(text string, s Server, newline string) (string, error) {
	d, err := parseJSON(text, newline)
	if err != nil {
		return "", err
	}
	if s.URL != "" && f.stdioOnly {
		s = throughBridge(s)
	}
	at := func(keys ...string) []string { return append([]string{f.servers, s.Name}, keys...) }
	var old existing
	d.decode(at(), &old)
	if s, err = old.update(s); err != nil {
		return "", err
	}
	if s.URL != "" {
		if f.typed {
			d.set(at("type"), "http")
		}
		if f.httpURL && old.URL == "" {
			d.set(at("httpUrl"), s.URL)
		} else {
			d.set(at("url"), s.URL)
		}
		var headers map[string]json.RawMessage
		if d.decode(at("headers"), &headers); !hasCredential(headers) {
			d.set(at("headers", "Authorization"), "Bearer "+f.refer(s.Variables[0]))
		}
	} else {
		if f.typed {
			d.set(at("type"), "stdio")
		}
		d.set(at("command"), s.Command)
		if len(s.Args) > 0 || len(old.Args) > 0 {
			d.set(at("args"), append([]string{}, s.Args...))
		}
		for _, variable := range s.Variables {
			if d.find(at("env", variable)) == nil && d.find(at("env", variable+"_FILE")) == nil {
				d.set(at("env", variable), f.refer(variable))
			}
		}
	}
	if f.prompts {
		f.declareInputs(d, s)
	}
	return d.text, d.err
}

// declareInputs adds the prompts that the file refers to and lacks.
func (f jsonFormat) declareInputs(d *jsonDocument, s Server) {
	var inputs []input
	d.decode([]string{"inputs"}, &inputs)
	for _, variable := range s.Variables {
		if strings.Contains(d.text, f.refer(variable)) && !slices.ContainsFunc(inputs, func(i input) bool { return i.ID == variable }) {
			d.push("inputs", input{"promptString", variable, variable + " for " + s.Name, true})
		}
	}
}

func hasCredential[V any](headers map[string]V) bool {
	for name := range headers {
		if strings.EqualFold(name, "Authorization") || strings.EqualFold(name, "X-API-Key") {
			return true
		}
	}
	return false
}

// throughBridge turns a URL into a command. The bridge expands the variable,
// and X-API-Key has no space in its value for Windows to split at.
func throughBridge(s Server) Server {
	args := []string{"-y", bridge, s.URL, "--header", fmt.Sprintf("X-API-Key:${%s}", s.Variables[0])}
	return Server{Name: s.Name, Command: "npx", Args: args, Variables: s.Variables}
}
