package connector

import (
	"context"
	"encoding/json"
)

// RunFunc is the body of a hand-written tool. It runs after the checks that
// every tool gets, and what it returns is encoded as JSON, cleaned of secrets
// and trimmed like any other result. Return an *Error to choose the code.
type RunFunc func(ctx context.Context, call Call) (any, error)

// Call is what a hand-written tool may use while it runs.
type Call interface {
	// Decode unmarshals the validated arguments into v.
	Decode(v any) error
	// Setting reads a variable of the account in use; it is empty when unset.
	Setting(name string) (string, error)
	// Secret reads a variable that must be set, and keeps it out of results and logs.
	Secret(name string) (string, error)
	// Progress reports a step to a client that asked for progress.
	Progress(message string)
	// Attach adds an image, a sound or other bytes to the result.
	Attach(mediaType string, data []byte)
	// Tool runs another tool for the same caller, through the same checks, and
	// returns its result object.
	Tool(ctx context.Context, name string, arguments any) (json.RawMessage, error)
}
