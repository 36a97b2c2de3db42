package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/nw/nw/runtime/words"
)

// BM25's saturation and length normalization.
const (
	saturation = 1.2
	lengthBias = 0.5
)

// Only the start of an argument's values and description says what it is for.
const (
	maxEnumBytes = 400
	maxNoteBytes = 80
)

// field is a part of a tool with its own weight.
type field uint8

const (
	summaryField field = iota
	nameField
	resourceField // the end of the path
	pathField
	keywordField
	tagField
	descriptionField
	argumentField
	schemaField // the arguments' values and descriptions
	verbField   // what the method implies
	fieldCount
)

// The first fields are titles: a query that leaves little of one unsaid most
// likely means that tool.
const titleCount = pathField + 1

func (f field) weight() float32 {
	return [fieldCount]float32{
		summaryField: 2, nameField: 1.5, resourceField: 0.7, pathField: 1, keywordField: 4, tagField: 1,
		descriptionField: 0.5, argumentField: 0.3, schemaField: 0.1, verbField: 1,
	}[f]
}

// posting is a term in a document. Its numbers are fractions of full.
type posting struct {
	document int32
	// strength is BM25F's saturated frequency.
	strength uint8
	// shares are how much of each title the term is.
	shares [titleCount]uint8
}

const full = math.MaxUint8

// occurrence counts a term in each field of one document.
type occurrence struct {
	term   termID
	counts [fieldCount]uint8
}

// builder reads documents, and then weighs what it has counted.
type builder struct {
	*Index
	// seen remembers each spelling, since a spec repeats a few thousand words.
	seen map[string]termID
	// notes remembers the texts of schemas, which many tools share.
	notes   map[string][]termID
	scratch []termID
	// counted has each document's occurrences, and lengths the size of its fields.
	counted [][]occurrence
	lengths [][fieldCount]float32
	// current is the document being read, and positions each term's place in it, from 1.
	current   []occurrence
	positions []int32
}

const noTerm termID = -1

// NewIndex indexes documents. Matches refer to them by position.
func NewIndex(documents []Document) *Index {
	b := builder{
		Index:   &Index{documents: documents, vocabulary: vocabulary{ids: map[string]termID{}}},
		seen:    map[string]termID{},
		notes:   map[string][]termID{},
		counted: make([][]occurrence, len(documents)),
		lengths: make([][fieldCount]float32, len(documents)),
	}
	// The first search waits for the build, so what needs no terms runs beside it.
	var beside sync.WaitGroup
	defer beside.Wait()
	beside.Go(func() {
		b.traits, b.sources = traitsOf(documents)
		b.names = newNames(documents)
		b.thesaurus = newThesaurus()
	})
	for i := range documents {
		b.read(i)
	}
	b.weigh()
	b.vocabulary.sorted = slices.Sorted(slices.Values(b.vocabulary.terms))
	return b.Index
}

// name is the fullest name of a tool, which its own may be a shortening of.
func (d Document) name() string { return cmp.Or(d.Tool.OperationID, d.Connector.Action(d.Tool)) }

func (b *builder) read(i int) {
	d := b.documents[i]
	summary, description, _ := strings.Cut(d.Tool.Description, "\n")
	if strings.HasPrefix(summary, d.Tool.Method+" /") { // the spec had none
		summary = d.name()
	}
	b.count(i, summaryField, summary)
	b.count(i, nameField, d.Tool.OperationID)
	b.count(i, nameField, d.Connector.Action(d.Tool))
	resource, _ := lastSegment(d.Tool.Path)
	b.count(i, resourceField, resource)
	for segment := range strings.SplitSeq(d.Tool.Path, "/") {
		if !strings.HasPrefix(segment, "{") {
			b.count(i, pathField, segment)
		}
	}
	for _, keyword := range d.Tool.Keywords {
		b.count(i, keywordField, keyword)
	}
	for _, tag := range d.Tool.Tags {
		b.count(i, tagField, tag)
	}
	b.count(i, descriptionField, description)
	for a := range d.Tool.Args {
		if arg := &d.Tool.Args[a]; arg.Fixed == "" {
			b.count(i, argumentField, arg.Name)
		}
	}
	b.countSchema(i, `"enum":`, "[", "]", maxEnumBytes)
	b.countSchema(i, `"`, `description":"`, `"`, maxNoteBytes)
	b.count(i, verbField, actionOf(d.Tool, d.name()).verb())

	for _, o := range b.current {
		b.positions[o.term] = 0
	}
	b.counted[i], b.current = slices.Clone(b.current), b.current[:0]
}

// countSchema reads the texts between two marks in an input schema. Parsing
// every schema would take longer than all the rest of the build. The first mark
// is lead and opening, split at a rare byte because that is quicker to look for.
func (b *builder) countSchema(document int, lead, opening, closing string, limit int) {
	for rest := b.documents[document].Tool.InputSchema; ; {
		before, after, found := strings.Cut(rest, opening)
		if !found {
			return
		}
		if !strings.HasSuffix(before, lead) {
			rest = after
			continue
		}
		var text string
		text, rest, _ = strings.Cut(after, closing)
		terms, known := b.notes[text]
		if !known {
			terms = b.appendTerms(nil, words.Clip(text, limit))
			b.notes[text] = terms
		}
		b.countTerms(document, schemaField, terms)
	}
}

func (b *builder) count(document int, f field, text string) {
	b.scratch = b.appendTerms(b.scratch[:0], text)
	b.countTerms(document, f, b.scratch)
}

func (b *builder) appendTerms(terms []termID, text string) []termID {
	for chunk := range strings.SplitSeq(text, " ") {
		// Most chunks are a word that was seen before, and need no tokenizer.
		if id, known := b.seen[chunk]; known {
			terms = appendTerm(terms, id)
			continue
		}
		for word := range tokens(chunk) {
			id, known := b.seen[word]
			if !known {
				id = b.intern(word)
			}
			terms = appendTerm(terms, id)
		}
	}
	return terms
}

func appendTerm(terms []termID, id termID) []termID {
	if id == noTerm {
		return terms
	}
	return append(terms, id)
}

func (b *builder) countTerms(document int, f field, terms []termID) {
	for _, id := range terms {
		if b.positions[id] == 0 {
			b.current = append(b.current, occurrence{term: id})
			b.positions[id] = int32(len(b.current))
		}
		// Only in prose does saying a word again make it matter more.
		if count := &b.current[b.positions[id]-1].counts[f]; *count == 0 || (f == descriptionField && *count < maxRepeats) {
			*count++
			b.lengths[document][f]++
		}
	}
}

const maxRepeats = 3

func (b *builder) intern(word string) termID {
	id := noTerm
	if term := termOf(word); !isStop(term) {
		if id = b.vocabulary.add(term); int(id) == len(b.positions) {
			b.positions = append(b.positions, 0)
		}
	}
	b.seen[word] = id
	return id
}

// weigh turns the counts into postings.
func (b *builder) weigh() {
	b.allocate()
	var average, filled [fieldCount]float32
	for _, lengths := range b.lengths {
		for f, length := range lengths {
			average[f] += length
			filled[f] += min(length, 1)
		}
	}
	for i, occurrences := range b.counted {
		var weights [fieldCount]float32
		for f := range fieldCount {
			if weights[f] = f.weight(); f != keywordField && b.lengths[i][f] > 0 { // more keywords must not weaken each
				weights[f] /= 1 - lengthBias + lengthBias*b.lengths[i][f]*filled[f]/average[f]
			}
		}
		var titles [titleCount]float32
		for _, o := range occurrences {
			for f := range titleCount {
				titles[f] += float32(o.counts[f]) * b.titleWeight(o.term)
			}
		}
		for _, o := range occurrences {
			p := posting{document: int32(i)}
			var frequency float32
			for f, count := range o.counts {
				frequency += float32(count) * weights[f]
			}
			p.strength = uint8(max(1, full*frequency/(frequency+saturation)))
			for f := range titleCount {
				if o.counts[f] > 0 {
					p.shares[f] = uint8(full * b.titleWeight(o.term) / titles[f])
				}
			}
			if o.counts[keywordField] > 0 { // each keyword is as good as a summary
				share := full * float32(len(b.documents[i].Tool.Keywords)) / b.lengths[i][keywordField]
				p.shares[summaryField] = max(p.shares[summaryField], uint8(min(full, share)))
			}
			b.postings[o.term] = append(b.postings[o.term], p)
		}
	}
}

// titleWeight is how much of a title a term is. Nobody asks for get_order_by_id
// in so many words.
func (b *builder) titleWeight(id termID) float32 {
	if b.vocabulary.terms[id] == "id" {
		return b.rarity[id] / 10
	}
	return b.rarity[id]
}

// allocate gives each term its rarity, and room for its postings in one array.
func (b *builder) allocate() {
	terms, total := len(b.vocabulary.terms), 0
	sizes, titled := make([]int, terms), make([]int, terms)
	for _, occurrences := range b.counted {
		total += len(occurrences)
		for _, o := range occurrences {
			sizes[o.term]++
			if [titleCount]uint8(o.counts[:titleCount]) != [titleCount]uint8{} {
				titled[o.term]++
			}
		}
	}
	room := make([]posting, total)
	b.postings, b.rarity = make([][]posting, terms), make([]float32, terms)
	for id, size := range sizes {
		b.postings[id], room = room[:0:size], room[size:]
		// A word that every description has, such as "token", can still be rare as a subject.
		b.rarity[id] = b.rarityOf(float32(titled[id]) + float32(size-titled[id])/2)
	}
}

// rarityOf is BM25's inverse document frequency.
func (ix *Index) rarityOf(documents float32) float32 {
	documents += 0.025 * float32(len(ix.documents)) // so that no one odd word outweighs the rest of a query
	return float32(math.Log(float64(1 + max(0.5, float32(len(ix.documents))-documents+0.5)/(documents+0.5))))
}
