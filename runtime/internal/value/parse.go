package value

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Limits on what Parse accepts. Validation does exact arithmetic, so a number
// such as 1e999999999 would take it minutes.
const (
	MaxDepth  = 100
	maxDigits = 400
)

// Reader is a decoder over bytes in memory that is reused between calls.
type Reader struct {
	jsontext.Decoder
	source bytes.Buffer
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// NewReader returns a reader that works on data in place. Close it after use.
func NewReader(data []byte, options ...jsontext.Options) *Reader {
	r := readers.Get().(*Reader)
	r.source = *bytes.NewBuffer(data)
	r.Reset(&r.source, options...)
	return r
}

// Close gives the reader up for reuse.
func (r *Reader) Close() {
	r.source = bytes.Buffer{}
	r.Reset(&r.source)
	readers.Put(r)
}

// Parse reads one JSON value. It refuses duplicate names and invalid UTF-8.
func Parse(data []byte) (Value, error) {
	r := NewReader(data)
	defer r.Close()
	v, err := read(&r.Decoder)
	if err != nil {
		return Value{}, err
	}
	if _, err := r.ReadToken(); !errors.Is(err, io.EOF) {
		return Value{}, errors.New("text follows the JSON value")
	}
	return v, nil
}

func read(d *jsontext.Decoder) (Value, error) {
	token, err := d.ReadToken()
	if err != nil {
		return Value{}, err
	}
	switch token.Kind() {
	case 'n':
		return Value{Kind: Null}, nil
	case 't', 'f':
		return Value{Kind: Bool, Text: token.String()}, nil
	case '"':
		return Text(token.String()), nil
	case '0':
		return number(token.String())
	case '[':
		return readKids(d, Array, ']')
	default:
		return readKids(d, Object, '}')
	}
}

func readKids(d *jsontext.Decoder, kind Kind, end jsontext.Kind) (Value, error) {
	if d.StackDepth() > MaxDepth {
		return Value{}, fmt.Errorf("it nests more than %d levels deep", MaxDepth)
	}
	v := Value{Kind: kind}
	for d.PeekKind() != end {
		var key string
		if kind == Object {
			name, err := d.ReadToken()
			if err != nil {
				return Value{}, err
			}
			key = name.String()
		}
		kid, err := read(d)
		if err != nil {
			return Value{}, err
		}
		v.Kids = append(v.Kids, kid.Named(key))
	}
	_, err := d.ReadToken()
	return v, err
}

func number(text string) (Value, error) {
	tooLong := len(text) > maxDigits
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, err := strconv.Atoi(text[i+1:])
		tooLong = tooLong || err != nil || exponent > maxDigits || exponent < -maxDigits
	}
	if tooLong {
		return Value{}, fmt.Errorf("a number has more than %d digits", maxDigits)
	}
	return Value{Kind: Number, Text: text}, nil
}
