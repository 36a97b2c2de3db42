package tools

import (
	"context"

	"github.com/nw/nw/runtime/connector"
)

// One request has one body and no steps, so these two are hand-written.
func init() {
	Connector.Add(connector.Tool{
		Name:        "multiple_content_types",
		Description: "Answer with text, an image and other bytes.",
		Kind:        connector.Read,
		Run: func(_ context.Context, call connector.Call) (any, error) {
			call.Attach("image/png", []byte("\x89PNG\r\n\x1a\n"))
			call.Attach("application/octet-stream", []byte{0, 1, 2})
			return "Three kinds of content.", nil
		},
	})
	Connector.Add(connector.Tool{
		Name:        "tool_with_progress",
		Description: "Report a step.",
		Kind:        connector.Read,
		Run: func(_ context.Context, call connector.Call) (any, error) {
			call.Progress("half way")
			return "Done.", nil
		},
	})
}
