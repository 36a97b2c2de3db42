package lower

import (
	"testing"

	"github.com/nw/nw/gen/internal/spec"
	"github.com/nw/nw/runtime/connector"
)

func TestKindFollowsMethodAndWording(t *testing.T) {
	const read, write, destructive = connector.Read, connector.Write, connector.Destructive
	for _, c := range []struct {
		method, path, id, summary string
		want                      connector.Kind
	}{
		{"GET", "/orders/{id}", "order_get", "Order details", read},
		{"GET", "/builds/{id}/logs", "", "Build logs", read},
		{"GET", "/runs/{id}", "", "", read},
		{"GET", "/invites/{code}", "invite_resolve", "", read},
		{"GET", "/meta", "getCreateMeta", "Get create form metadata", read},
		{"GET", "/tokens/removal", "getRemoveToken", "", read},
		{"GET", "/updates", "getUpdates", "Use this method to receive updates", read},
		{"GET", "/export", "exportReport", "Export a report", read},
		{"QUERY", "/notes", "findNotes", "", read},

		{"GET", "/session/logout", "", "", destructive},
		{"GET", "/keys/{id}/rotate", "", "", destructive},
		{"GET", "/cache.flush", "cache_flush", "", destructive},
		{"GET", "/bye", "bye", "Logs the user out", destructive},
		{"GET", "/modal", "modal", "Open a dialog", destructive},
		{"GET", "/jobs/{id}/now", "job_run_now_get", "Run job synchronously", destructive},
		{"GET", "/pods/{id}/shell", "connectGetPodShell", "connect GET requests to the shell of a pod", destructive},
		{"GET", "/queue/next", "getAndDeleteMessage", "", destructive},
		{"GET", "/lamp", "lamp", "This endpoint turns off the lamp", destructive},
		{"HEAD", "/restart", "", "", destructive},

		{"POST", "/pets", "createPet", "", write},
		{"POST", "/pets", "PostPets", "Creates a pet.", write},
		{"POST", "/sendLetter", "", "", write},
		{"POST", "/merge_requests", "merge_requests_create", "Create merge request", write},
		{"POST", "/comments", "addComment", "Post a comment", write},

		{"POST", "/pets", "", "", destructive},
		{"POST", "/pets/{id}", "PostPetsId", "Updates a pet.", destructive},
		{"POST", "/pets", "createOrReplacePet", "", destructive},
		{"POST", "/pets", "savePet", "Create or update a pet", destructive},
		{"POST", "/refunds", "createRefund", "Create a refund", destructive},
		{"POST", "/search", "search", "Search pets", destructive},
		{"PUT", "/pets/{id}", "addPet", "Add a pet", destructive},
		{"PURGE", "/cache", "getCache", "", destructive},
	} {
		o := &spec.Operation{Method: c.method, Path: c.path, ID: c.id, Summary: c.summary}
		if got := kindOf("api", o); got != c.want {
			t.Errorf("%s %q %q is %s, want %s", o, c.id, c.summary, got, c.want)
		}
	}
}
