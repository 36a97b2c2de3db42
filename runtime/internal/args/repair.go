package args

import (
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/nw/nw/runtime/internal/value"
)

// typeSet is a set of JSON types. fractionType is a number that is not an integer.
type typeSet uint8

const (
	nullType typeSet = 1 << iota
	boolType
	integerType
	fractionType
	stringType
	arrayType
	objectType
	anyType = objectType<<1 - 1
)

var namedTypes = map[string]typeSet{
	"null": nullType, "boolean": boolType, "integer": integerType, "number": integerType | fractionType,
	"string": stringType, "array": arrayType, "object": objectType,
}

var kindTypes = [...]typeSet{
	value.Null: nullType, value.Bool: boolType, value.Number: integerType | fractionType,
	value.String: stringType, value.Array: arrayType, value.Object: objectType,
}

// maxTypeSteps is far more subschemas than one value meets in a real spec.
const maxTypeSteps = 100_000

// typeWalk finds the types that schemas can accept. Like the validator, it
// follows every way through stacked unions, so it gives up when they are too many.
type typeWalk struct{ steps int }

func (w *typeWalk) gaveUp() bool { return w.steps > maxTypeSteps }

func typesOf(s *jsonschema.Schema) typeSet { return new(typeWalk).of(s, nil) }

// of takes the path that led to s, to guard against schemas that contain themselves.
func (w *typeWalk) of(s *jsonschema.Schema, path []*jsonschema.Schema) typeSet {
	if w.steps++; w.gaveUp() {
		return anyType
	}
	if (s.Bool != nil && !*s.Bool) || slices.Contains(path, s) {
		return 0
	}
	types := anyType
	if s.Types != nil {
		types = 0
		for _, name := range s.Types.ToStrings() {
			types |= namedTypes[name]
		}
	}
	if s.Ref == nil && s.AllOf == nil && s.AnyOf == nil && s.OneOf == nil {
		return types
	}
	path = append(path, s)
	if s.Ref != nil {
		types &= w.of(s.Ref, path)
	}
	for _, part := range s.AllOf {
		types &= w.of(part, path)
	}
	for _, branches := range [][]*jsonschema.Schema{s.AnyOf, s.OneOf} {
		if len(branches) > 0 {
			types &= w.ofAny(branches, path)
		}
	}
	return types
}

func (w *typeWalk) ofAny(schemas, path []*jsonschema.Schema) typeSet {
	var types typeSet
	for _, s := range schemas {
		types |= w.of(s, path)
	}
	return types
}

// repairer mends the slips that models and clients make, where the schema
// leaves no doubt about what was meant.
type repairer struct {
	// keepNulls leaves a null that is not allowed for validation to refuse,
	// because in an update it may mean "erase".
	keepNulls bool

	// The validator tries every variant of a union, so unions that recurse cost
	// it exponential time. This walk estimates that cost before it is paid.
	values, visits float64
	// tangled says that the unions on one value alone are too many.
	tangled bool
}

func (r *repairer) tooCostly() bool { return r.tangled || r.visits > 1e5+100*r.values }

func (r *repairer) typesOf(schemas []*jsonschema.Schema) typeSet {
	if r.tangled {
		return anyType
	}
	var walk typeWalk
	types := walk.ofAny(schemas, nil)
	r.tangled = walk.gaveUp()
	return types
}

// repair mends v, which one of the candidates should accept. The validator
// will reach it about weight times for each candidate.
func (r *repairer) repair(v *value.Value, candidates []*jsonschema.Schema, weight float64) {
	r.values++
	r.visits += weight
	if len(candidates) == 0 {
		return
	}
	retype(v, r.typesOf(candidates))
	if !v.Nested() {
		return
	}
	var parts []*jsonschema.Schema
	for _, s := range candidates {
		// Each candidate is expanded alone, so that a shared part counts each time.
		parts = append(parts, expand(nil, s)...)
	}
	kept := v.Kids[:0]
	for i, kid := range v.Kids {
		schemas, repeats := kidSchemas(parts, v.Kind, i, kid.Key)
		if v.Kind == value.Object && kid.Kind == value.Null && !r.keepNulls &&
			len(schemas) > 0 && r.typesOf(schemas)&nullType == 0 {
			continue
		}
		r.repair(&kid, schemas, weight*repeats)
		kept = append(kept, kid)
	}
	v.Kids = kept
}

// retype changes a value whose type the schema does not allow into the one it wants.
func retype(v *value.Value, types typeSet) {
	if v.Kind == value.String && types&stringType == 0 {
		if parsed, err := value.Parse([]byte(v.Text)); err == nil && types&kindTypes[parsed.Kind] != 0 && parsed.Kind != value.Null {
			*v = parsed.Named(v.Key)
		}
	}
	if v.Kind != value.Number || types&fractionType != 0 {
		return
	}
	if types&integerType != 0 {
		if !strings.ContainsAny(v.Text, ".eE") {
			return
		}
		if n, ok := new(big.Rat).SetString(v.Text); ok && n.IsInt() {
			v.Text = n.Num().String()
			return
		}
	}
	if types&stringType != 0 {
		v.Kind = value.String
	}
}

// expand lists a schema and all that apply to the same value through it.
func expand(parts []*jsonschema.Schema, s *jsonschema.Schema) []*jsonschema.Schema {
	if s == nil || slices.Contains(parts, s) {
		return parts
	}
	parts = expand(append(parts, s), s.Ref)
	for _, group := range [][]*jsonschema.Schema{s.AllOf, s.AnyOf, s.OneOf} {
		for _, part := range group {
			parts = expand(parts, part)
		}
	}
	return parts
}

// kidSchemas finds the distinct schemas of a member or an item, and how often
// the most repeated of them occurs.
func kidSchemas(parts []*jsonschema.Schema, parent value.Kind, index int, key string) (schemas []*jsonschema.Schema, repeats float64) {
	var counts []float64
	repeats = 1
	for _, part := range parts {
		s := part.Items2020
		if parent == value.Object {
			s = memberSchema(part, key)
		} else if index < len(part.PrefixItems) {
			s = part.PrefixItems[index]
		}
		if s == nil {
			continue
		}
		if s.Ref != nil && s.Types == nil {
			s = s.Ref
		}
		if i := slices.Index(schemas, s); i >= 0 {
			counts[i]++
			repeats = max(repeats, counts[i])
		} else {
			schemas, counts = append(schemas, s), append(counts, 1)
		}
	}
	return schemas, repeats
}

func memberSchema(s *jsonschema.Schema, key string) *jsonschema.Schema {
	if member, ok := s.Properties[key]; ok {
		return member
	}
	for pattern, member := range s.PatternProperties {
		if pattern.MatchString(key) {
			return member
		}
	}
	member, _ := s.AdditionalProperties.(*jsonschema.Schema)
	return member
}
