package verify

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"

	"github.com/nw/nw/gen/internal/schema"
	"github.com/nw/nw/gen/internal/tree"
)

const (
	// Past these depths, optional members, then even required ones, are left out.
	optionalDepth = 3
	requiredDepth = 24
	// sampleBudget bounds one value, in nodes, and maxRepeat one list or string.
	sampleBudget = 3000
	maxRepeat    = 5000
)

// sampler makes values that fit schemas.
type sampler struct {
	// all fills optional members too.
	all bool
	// response prefers the spec's examples, and leaves out write-only members
	// rather than read-only ones.
	response bool

	budget int
	open   []*schema.Shape
	// nth varies the values, for lists whose items must differ.
	nth int
}

func (s sampler) of(root *schema.Schema) *tree.Node {
	s.budget = sampleBudget
	return s.value([]*schema.Schema{root})
}

// value fits all of the schemas at once.
func (s *sampler) value(schemas []*schema.Schema) *tree.Node {
	s.budget--
	parts, types := s.chooseBranches(schemas)
	for _, part := range parts {
		if s.response && part.Example != nil {
			return part.Example
		}
	}
	if values := commonEnum(parts); values != nil {
		// An empty string, as a parameter, is easily taken for a missing one.
		if filled := slices.DeleteFunc(slices.Clone(values), func(v *tree.Node) bool { return v.Is(tree.String) && v.Text == "" }); len(filled) > 0 {
			values = filled
		}
		return values[s.nth%len(values)]
	}
	depth := len(s.open)
	s.open = append(s.open, parts[0].Shape)
	defer func() { s.open = s.open[:depth] }()
	switch {
	case types&schema.String != 0:
		return tree.NewString(s.text(parts))
	case types&schema.Number != 0:
		return &tree.Node{Kind: tree.Number, Text: s.number(parts, types&schema.Number == schema.Integer)}
	case types&schema.Boolean != 0:
		return tree.NewBool(s.nth%2 == 0)
	case types&schema.Object != 0:
		return s.object(parts, depth)
	case types&schema.Array != 0:
		return s.array(parts, depth)
	default:
		return &tree.Node{}
	}
}

// chooseBranches adds one branch of each union: the first that agrees with the
// rest, and if possible does not recurse.
func (s *sampler) chooseBranches(schemas []*schema.Schema) (parts []*schema.Schema, types schema.Types) {
	parts, types = slices.Clone(schemas), schema.Any
	for _, part := range parts {
		types = cmp.Or(types&part.Types, part.Types)
	}
	for i := 0; i < len(parts); i++ {
		for _, branches := range parts[i].Unions {
			cost := func(branch *schema.Schema) int {
				switch {
				case slices.ContainsFunc(parts, func(p *schema.Schema) bool { return p.Shape == branch.Shape }):
					return 3
				case branch.Types&types == 0, slices.ContainsFunc(parts, func(p *schema.Schema) bool { return disjoint(p.Enum, branch.Enum) }):
					return 2
				case slices.Contains(s.open, branch.Shape), len(s.open) > optionalDepth && branch.Types&(schema.Array|schema.Object) == branch.Types:
					return 1
				}
				return 0
			}
			if best := slices.MinFunc(branches, func(a, b *schema.Schema) int { return cost(a) - cost(b) }); cost(best) < 3 && (best.Types&types != 0 || parts[i].Items == nil) {
				parts, types = append(parts, best), cmp.Or(types&best.Types, best.Types)
			}
		}
	}
	return parts, types
}

func disjoint(a, b []*tree.Node) bool {
	return a != nil && b != nil && !slices.ContainsFunc(a, func(v *tree.Node) bool { return holds(b, v) })
}

func holds(values []*tree.Node, v *tree.Node) bool {
	return slices.ContainsFunc(values, func(other *tree.Node) bool { return other.Text == v.Text && other.JSON() == v.JSON() })
}

func commonEnum(parts []*schema.Schema) []*tree.Node {
	var values []*tree.Node
	for _, part := range parts {
		shared := slices.DeleteFunc(slices.Clone(values), func(v *tree.Node) bool { return !holds(part.Enum, v) })
		if len(shared) > 0 {
			values = shared
		} else if part.Enum != nil {
			values = part.Enum
		}
	}
	return values
}

// count is the strictest of a keyword such as minItems, or the fallback.
func count(parts []*schema.Schema, keyword string, fallback int) int {
	for _, part := range parts {
		if limit := part.Limit(keyword); limit != nil && keyword[:3] == "min" {
			fallback = max(fallback, int(schema.Float(limit)))
		} else if limit != nil {
			fallback = min(fallback, int(schema.Float(limit)))
		}
	}
	return min(fallback, maxRepeat)
}

func (s *sampler) wantsOptional(depth int) bool {
	return s.all && depth < optionalDepth && s.budget > 0
}

func (s *sampler) object(parts []*schema.Schema, depth int) *tree.Node {
	object := tree.NewObject()
	if depth > requiredDepth || s.budget < -sampleBudget {
		return object
	}
	var names []string
	members, required := map[string][]*schema.Schema{}, map[string]bool{}
	for _, part := range parts {
		for _, p := range part.Properties {
			if members[p.Name] == nil {
				names = append(names, p.Name)
			}
			members[p.Name] = append(members[p.Name], p.Schema)
		}
		for _, name := range part.Required {
			required[name] = true
		}
	}
	least, most := count(parts, "minProperties", 0), count(parts, "maxProperties", len(names)+1)
	if depth == 0 && !s.response {
		least = max(least, min(1, most)) // an empty object can vanish from a query or a form
	}
	for _, wanted := range []bool{true, false} {
		for _, name := range names {
			hidden := slices.ContainsFunc(members[name], func(m *schema.Schema) bool {
				return (m.ReadOnly && !s.response) || (m.WriteOnly && s.response) || (m.Types == 0 && !wanted)
			})
			closedOut := slices.ContainsFunc(parts, func(p *schema.Schema) bool {
				return p.Closed && !slices.ContainsFunc(p.Properties, func(q schema.Property) bool { return q.Name == name })
			})
			extra := !closedOut && len(object.Kids) < most && (len(object.Kids) < least || s.wantsOptional(depth) && !slices.Contains(s.open, members[name][0].Shape))
			if required[name] == wanted && !hidden && (wanted || extra) {
				object.Set(name, s.value(members[name]))
			}
		}
	}
	if i := slices.IndexFunc(parts, func(p *schema.Schema) bool { return p.Additional != nil }); i >= 0 && names == nil && s.wantsOptional(depth) {
		least = max(least, min(1, most))
	}
	for n := len(object.Kids); n < least && !slices.ContainsFunc(parts, func(p *schema.Schema) bool { return p.Closed }); n++ {
		value := tree.NewString("sample")
		if i := slices.IndexFunc(parts, func(p *schema.Schema) bool { return p.Additional != nil }); i >= 0 {
			value = s.value([]*schema.Schema{parts[i].Additional})
		}
		object.Set("key"+strconv.Itoa(n), value)
	}
	return object
}

func (s *sampler) array(parts []*schema.Schema, depth int) *tree.Node {
	var items, prefix []*schema.Schema
	for _, part := range parts {
		if part.Items != nil {
			items = append(items, part.Items)
		}
		if len(part.Prefix) > len(prefix) {
			prefix = part.Prefix
		}
	}
	length := 1
	switch {
	case depth > optionalDepth+2 || s.budget < 0 || (items != nil && (slices.Contains(s.open, items[0].Shape) || items[0].Types == 0)):
		length = 0
	case s.all && depth == 0 && (items == nil || items[0].Types&schema.Object == 0):
		length = 2 // so that a delimiter is sent
	}
	length = count(parts, "maxItems", count(parts, "minItems", max(length, len(prefix))))
	list, outer := tree.NewArray(), s.nth
	defer func() { s.nth = outer }()
	for i := 0; i < length && depth <= requiredDepth && s.budget > -sampleBudget-maxRepeat; i++ {
		item := tree.NewString("item" + strconv.Itoa(i))
		if s.nth = outer + i; i < len(prefix) {
			item = s.value(prefix[i : i+1])
		} else if items != nil {
			item = s.value(items)
		}
		if i < count(parts, "minItems", 0) || !holds(list.Kids, item) {
			list.Kids = append(list.Kids, item)
		}
	}
	return list
}

// number tries a few plain values, then ones at and between the bounds.
func (s *sampler) number(parts []*schema.Schema, whole bool) string {
	type bound struct {
		keyword string
		value   *big.Rat
	}
	var bounds []bound
	step, one := big.NewRat(1, 1), big.NewRat(1, 1)
	for _, part := range parts {
		for _, limit := range part.Limits {
			if n, ok := new(big.Rat).SetString(limit.Text); ok && limit.Key == "multipleOf" {
				step = n
			} else if ok {
				bounds = append(bounds, bound{limit.Key, n})
			}
		}
	}
	candidates := []*big.Rat{new(big.Rat).Mul(step, big.NewRat(int64(s.nth+1), 1)), new(big.Rat).SetInt(step.Num())}
	for _, b := range bounds {
		ratio := new(big.Rat).Quo(b.value, step)
		near := new(big.Rat).Mul(step, new(big.Rat).SetInt(new(big.Int).Div(ratio.Num(), ratio.Denom())))
		candidates = append(candidates, new(big.Rat).Add(near, new(big.Rat).Mul(step, big.NewRat(int64(s.nth), 1))), new(big.Rat).Add(near, step), new(big.Rat).Sub(near, step))
		if step.Cmp(one) == 0 {
			middle := new(big.Rat).Add(b.value, bounds[0].value)
			candidates = append(candidates, middle.Quo(middle, big.NewRat(2, 1)))
		}
	}
	for _, n := range candidates {
		breaks := func(b bound) bool {
			order := n.Cmp(b.value)
			return map[string]bool{"minimum": order < 0, "maximum": order > 0, "exclusiveMinimum": order <= 0, "exclusiveMaximum": order >= 0}[b.keyword]
		}
		if (n.IsInt() || !whole) && !slices.ContainsFunc(bounds, breaks) {
			digits, _ := n.FloatPrec()
			return n.FloatString(digits)
		}
	}
	return "1"
}
