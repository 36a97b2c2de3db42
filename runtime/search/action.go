package search

import (
	"strings"

	"github.com/nw/nw/runtime/connector"
)

// action is a set of the things that a tool does, or that a query asks for.
type action uint8

const (
	getsOne action = 1 << iota
	lists
	creates
	updates
	deletes
	// acts is any other change, such as a merge.
	acts

	reads   = getsOne | lists
	changes = creates | updates | deletes | acts
)

// verbAction knows the verbs that most APIs share. The thesaurus leads others to them.
func verbAction(term string) action {
	switch term {
	case "get", "retrieve", "fetch", "read", "show", "describe", "view", "return", "download", "count":
		return reads
	case "list", "search", "find", "query":
		return lists
	case "create", "add", "insert", "new", "upload", "send":
		return creates
	case "update", "edit", "modify", "patch", "change", "set", "replace", "rename":
		return updates
	case "delete", "remove", "destroy", "clear", "revoke":
		return deletes
	}
	return 0
}

// verb is the word that a tool is found by even if its spec has only a method.
func (a action) verb() string {
	switch a {
	case getsOne:
		return "get"
	case lists:
		return "list"
	case creates:
		return "create"
	case updates:
		return "update"
	case deletes:
		return "delete"
	}
	return ""
}

// actionOf judges by a tool's kind and method first, since they are never loose talk.
func actionOf(tool *connector.Tool, name string) action {
	var named action
	for word := range tokens(name) {
		if named = verbAction(termOf(word)); named != 0 {
			break
		}
	}
	var said action
	saysList, position := false, 0
	for word := range tokens(tool.Summary()) {
		term := termOf(word)
		if position == 0 {
			said = verbAction(term)
		}
		saysList = saysList || term == "list" || term == "all"
		if position++; position == 3 {
			break
		}
	}
	segment, byID := lastSegment(tool.Path)
	switch {
	case tool.Kind == connector.Read:
		if named == lists || said == lists || (!byID && (saysList || isPlural(segment))) {
			return lists
		}
		return getsOne
	case tool.Method == "DELETE":
		return deletes
	case said&changes != 0:
		return said
	case named&changes != 0:
		return named
	case tool.Method == "PATCH", tool.Method == "PUT":
		return updates
	case byID && isPlural(segment):
		return updates
	case !byID && isPlural(segment):
		return creates
	}
	return acts
}

// lastSegment gives the last part of a path that is no placeholder, and says whether one follows it.
func lastSegment(path string) (segment string, byID bool) {
	path, _, _ = strings.Cut(path, "?")
	for part := range strings.SplitSeq(path, "/") {
		if strings.HasPrefix(part, "{") {
			byID = true
		} else if part != "" {
			segment, byID = strings.TrimSuffix(part, ".json"), false
		}
	}
	return segment, byID
}

func isPlural(word string) bool {
	word = strings.ToLower(word)
	return singular(word) != word || word == "people" || word == "children"
}
