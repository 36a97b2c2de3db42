package args

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/connector"
)

func bindOne(definitions []connector.Definition, text string) error {
	tool := &connector.Tool{Method: "POST", Args: []connector.Arg{{Name: "a", In: connector.InField, Schema: `{"$ref":"S00"}`}}}
	binder, err := NewBinder(NewSchemas(definitions), tool)
	if err != nil {
		return err
	}
	members, err := Members([]byte(`{"a":` + text + `}`))
	if err == nil {
		_, err = binder.Bind(members, nil)
	}
	return err
}

// The validator would try 2^40 ways before it refused any of these values.
func TestUnionsThatMultiplyAreRefused(t *testing.T) {
	const levels = 40
	var stacked []connector.Definition
	for n := range levels {
		stacked = append(stacked, connector.Definition{Name: fmt.Sprintf("S%02d", n), Schema: fmt.Sprintf(`{"anyOf":[{"$ref":"S%02d"},{"$ref":"S%02[1]d"}]}`, n+1)})
	}
	stacked = append(stacked, connector.Definition{Name: fmt.Sprint("S", levels), Schema: `{"type":"integer"}`})
	const branch = `{"type":"array","items":{"$ref":"S00"}}`
	recursive := []connector.Definition{{Name: "S00", Schema: `{"anyOf":[` + branch + "," + branch + `]}`}}

	for text, definitions := range map[string][]connector.Definition{
		"true": stacked, "null": stacked, strings.Repeat("[", levels) + "1" + strings.Repeat("]", levels): recursive,
	} {
		if err := bindOne(definitions, text); err == nil || !strings.Contains(err.Error(), "too many alternatives") {
			t.Errorf("%s gave %v", text, err)
		}
	}
	if err := bindOne(recursive, "[[[[]]],[]]"); err != nil {
		t.Errorf("a shallow value gave %v", err)
	}
}
