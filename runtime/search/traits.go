package search

import (
	"math"
	"slices"
	"strings"

	"github.com/nw/nw/runtime/connector"
)

// Factors of a tool's prior.
const (
	perSegment      = 0.05
	perLogDependent = 0.035
	deprecated      = 0.9
	perPlaceholder  = 0.06
	perLogArgument  = 0.04
	perLogSummary   = 0.05
)

const bytesPerWord = 8

// source is a connector, as queries name it.
type source struct {
	id string
	// terms are those of its id and its title.
	terms []string
}

// traits are what ranking knows of a document besides its words.
type traits struct {
	source int32
	// family is the first document that works on the same collection.
	family int32
	action action
	// prior favours an API's main resources: those with a short path and summary,
	// few ids to know and many options, under which many other operations lie.
	prior float32
}

func traitsOf(documents []Document) ([]traits, []source) {
	type place struct {
		connector *connector.Connector
		path      string
	}
	dependents := map[place]int{}
	for _, d := range documents {
		dependents[place{d.Connector, collectionOf(d.Tool.Path)}] = 0
	}
	for _, d := range documents {
		for path := d.Tool.Path; path != ""; path = path[:max(0, strings.LastIndexByte(path, '/'))] {
			if count, wanted := dependents[place{d.Connector, path}]; wanted {
				dependents[place{d.Connector, path}] = count + 1
			}
		}
	}
	all, positions := make([]traits, len(documents)), map[*connector.Connector]int32{}
	var sources []source
	families := map[place]int32{}
	for i, d := range documents {
		position, known := positions[d.Connector]
		if !known {
			position = int32(len(sources))
			positions[d.Connector], sources = position, append(sources, sourceOf(d.Connector))
		}
		collection := place{d.Connector, collectionOf(d.Tool.Path)}
		family, known := families[collection]
		if !known {
			family = int32(i)
			families[collection] = family
		}
		prior := 1 + perLogDependent*logOf(dependents[collection])
		prior *= 1 + perLogArgument*logOf(1+len(d.Tool.Args))
		prior /= 1 + perPlaceholder*float32(strings.Count(collection.path, "{"))
		prior /= 1 + perLogSummary*logOf(len(d.Tool.Summary())/bytesPerWord)
		prior /= 1 + perSegment*float32(strings.Count(d.Tool.Path, "/"))
		if strings.HasSuffix(d.Tool.Summary(), "(deprecated)") {
			prior *= deprecated
		}
		all[i] = traits{source: position, action: actionOf(d.Tool, d.name()), prior: prior, family: family}
	}
	return all, sources
}

func logOf(count int) float32 { return float32(math.Log(float64(max(1, count)))) }

// collectionOf drops the placeholder that ends a path.
func collectionOf(path string) string {
	if i := strings.LastIndexByte(path, '/'); i > 0 && strings.HasPrefix(path[i:], "/{") {
		return path[:i]
	}
	return path
}

func sourceOf(c *connector.Connector) source {
	s := source{id: termOf(c.ID)}
	for word := range tokens(c.ID + " " + c.Title) {
		s.terms = append(s.terms, termOf(word))
	}
	for word := range strings.FieldsSeq(c.Title) { // "MyShop" is typed as one word too
		s.terms = append(s.terms, termOf(word))
	}
	s.terms = slices.DeleteFunc(s.terms, isFiller)
	return s
}
