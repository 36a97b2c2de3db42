package spec

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nw/nw/gen/internal/diag"
)

// referring is a spec whose one parameter is at ref.
func referring(ref string) string {
	return fmt.Sprintf("openapi: 3.1.0\npaths: {/t: {get: {parameters: [{$ref: %q}]}}}\n", ref)
}

const parameter = "{name: found, in: query}"

// outcome is the name of a spec's first parameter, or else all that went wrong.
func outcome(t *testing.T, source Source) string {
	var diags diag.List
	var text string
	if d := Load(t.Context(), source, nil, &diags); d != nil {
		request, err := d.Request(d.Operations()[0])
		if err == nil && !diags.Failed() {
			return request.Parameters[0].Name
		}
		text = fmt.Sprint("skipped: ", err)
	}
	return text + messages(&diags)
}

func messages(diags *diag.List) (text string) {
	for _, d := range diags.Items {
		text += fmt.Sprintf("\n%s:%d: %s: %s", d.File, d.Line, d.Severity, d.Message)
	}
	return text
}

func wantOutcome(t *testing.T, source Source, want string) {
	t.Helper()
	if got := outcome(t, source); !strings.Contains(got, want) || (want == "found") != (got == "found") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func writeFiles(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestRefsReachFilesInTheFolderOnly(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"private.yaml":       parameter,
		"api-other/p.yaml":   parameter,
		"api/p.yaml":         parameter,
		"api/two words.yaml": parameter,
		"api/sub/up.json":    `{"a/b~": [{"$ref": "../p.yaml"}], "{x}": {"$ref": "#/a~1b~0/0"}, "through": {"$ref": "#/a~1b~0"}}`,
		"api/anchored.yaml":  "deep: {$anchor: here, name: found, in: query}",
		"api/broken.yaml":    "a: 1\nb: [",
		"api/circle.yaml":    "a: {$ref: '#/b'}\nb: {$ref: 'circle.yaml#/a'}\nc: {$ref: '#/c/d'}",
	})
	for link, target := range map[string]string{"api/in.yaml": "p.yaml", "api/out.yaml": "../private.yaml", "api/above": ".."} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skipf("this system makes no symbolic links: %v", err)
		}
	}
	const refused = "error: $ref"
	private := filepath.ToSlash(filepath.Join(folder, "private.yaml"))
	source := Source{Location: filepath.Join(folder, "api", "spec.yaml")}
	try := func(ref, want string) {
		t.Run(ref, func(t *testing.T) {
			if err := os.WriteFile(source.Location, []byte(referring(ref)), 0o600); err != nil {
				t.Fatal(err)
			}
			wantOutcome(t, source, want)
		})
	}
	for _, ref := range []string{
		"p.yaml", "./sub/../p.yaml#", "two words.yaml", "two%20words.yaml", "in.yaml", "anchored.yaml#here",
		"sub/up.json#/a~1b~0/0", `sub\up.json#/%7Bx%7D`, "sub/up.json#/through/0",
	} {
		try(ref, "found")
	}
	for _, ref := range []string{"../private.yaml", "%2e%2e/private.yaml", "../api-other/p.yaml", private, "file://" + private, "out.yaml", "above/private.yaml"} {
		try(ref, refused)
	}
	try("p.yaml#/gone", "points to nothing")
	try("gone.yaml", `skipped: $ref "gone.yaml"`)
	try("sub", "it is a folder")
	try("broken.yaml", "broken.yaml:")
	try("circle.yaml#/a", "circle")
	try("circle.yaml#/c", "points to nothing")
	source.Allowed = []string{folder}
	try("../private.yaml", "found")
}

// site serves files, and records each request's path and X-Pass header.
type site struct {
	*httptest.Server
	mu    sync.Mutex
	files map[string]string
	asked []string
}

func newSite(t *testing.T, files map[string]string) *site {
	s := &site{files: files}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.asked = append(s.asked, strings.TrimSpace(r.URL.Path+" "+r.Header.Get("X-Pass")))
		text, found := s.files[r.URL.Path]
		if target, moved := strings.CutPrefix(text, "moved to "); moved {
			http.Redirect(w, r, target, http.StatusFound)
		} else if !found {
			http.NotFound(w, r)
		} else {
			_, _ = io.WriteString(w, text)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) put(path, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[path] = text
}

func (s *site) wantAsked(t *testing.T, want ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.asked, want) {
		t.Errorf("the server was asked for %q, want %q", s.asked, want)
	}
	s.asked = nil
}

func TestRefsAndHeadersStayOnTheOrigin(t *testing.T) {
	other := newSite(t, map[string]string{"/p": parameter, "/spec": referring("#/p") + "p: " + parameter})
	local := writeFiles(t, map[string]string{"p.yaml": parameter, "spec.yaml": referring(other.URL + "/p")})
	own := newSite(t, map[string]string{
		"/v1/near": referring("p"), "/v1/p": parameter, "/far": referring(other.URL + "/p"),
		"/sly": referring("/hop"), "/hop": "moved to " + other.URL + "/p", "/moved": "moved to " + other.URL + "/spec",
		"/local": referring("file://" + filepath.ToSlash(local) + "/p.yaml"), "/loop": "moved to /loop",
	})
	at := func(path string, allowed ...string) Source {
		return Source{Location: own.URL + path, Header: http.Header{"X-Pass": {"pass"}}, Allowed: allowed}
	}
	wantOutcome(t, at("/v1/near"), "found")
	own.wantAsked(t, "/v1/near pass", "/v1/p pass")

	for _, source := range []Source{at("/far"), at("/sly"), at("/local", local), {Location: filepath.Join(local, "spec.yaml")}} {
		wantOutcome(t, source, "outside what this spec may read")
	}
	other.wantAsked(t)

	wantOutcome(t, at("/far", other.URL), "found")
	wantOutcome(t, at("/moved"), "found")
	other.wantAsked(t, "/p", "/spec")

	wantOutcome(t, at("/loop"), "redirects too often")
	if got := outcome(t, at("/gone?token=hush")); !strings.Contains(got, "404") || strings.Contains(got, "hush") {
		t.Errorf("got %q, want the status and not the query", got)
	}
}

func TestPinnedSpecIsCheckedAndCached(t *testing.T) {
	text := referring("p")
	s := newSite(t, map[string]string{"/spec": text, "/p": parameter})
	pinned := Source{Location: s.URL + "/spec", SHA256: strings.ToUpper(digest([]byte(text))), CacheDir: t.TempDir()}
	wantOutcome(t, pinned, "found")
	s.wantAsked(t, "/spec", "/p")
	wantOutcome(t, pinned, "found")
	s.wantAsked(t)

	if err := os.WriteFile(filepath.Join(pinned.CacheDir, digest([]byte(text))), []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantOutcome(t, pinned, "found")
	s.wantAsked(t, "/spec")

	s.put("/spec", text+"# changed")
	s.put("/p", "{name: changed, in: query}")
	wantOutcome(t, Source{Location: pinned.Location, CacheDir: pinned.CacheDir}, "changed")
	pinned.CacheDir = t.TempDir()
	wantOutcome(t, pinned, "not the expected")
	if kept, _ := os.ReadDir(pinned.CacheDir); len(kept) > 0 {
		t.Errorf("a spec with the wrong checksum was cached as %v", kept)
	}
}

func TestSizeIsLimited(t *testing.T) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(zipper, referring("#/p")+"p: "+parameter+strings.Repeat("\n", 10_000))
	_ = zipper.Close()
	folder := writeFiles(t, map[string]string{"huge.yaml": "", "spec.yaml": referring("huge.yaml"), "spec.yaml.gz": zipped.String()})
	if err := os.Truncate(filepath.Join(folder, "huge.yaml"), MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	wantOutcome(t, Source{Location: filepath.Join(folder, "huge.yaml")}, "over the limit of 128 MiB")
	wantOutcome(t, Source{Location: filepath.Join(folder, "spec.yaml")}, "error: the spec is over the limit")

	source := Source{Location: filepath.Join(folder, "spec.yaml.gz")}
	wantOutcome(t, source, "found")
	for name, spent := range map[string]struct{ bytes, files int }{"unzipped bytes": {bytes: MaxBytes - 5000}, "files": {files: MaxFiles}} {
		r, err := newReader(t.Context(), source, &diag.List{})
		if err != nil {
			t.Fatal(err)
		}
		r.bytes, r.files = spent.bytes, spent.files
		if _, err := r.read(r.root); err == nil || !strings.Contains(err.Error(), "over the limit") {
			t.Errorf("past the limit on %s, got %v", name, err)
		}
	}
}

func TestOtherDocumentsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"openapi: 4.0.0": "not supported", "swagger: 1.2": "not supported", "asyncapi: 3.0.0": "AsyncAPI",
		"{info: {}, item: []}": "Postman", "[]": "no openapi or swagger key",
	} {
		wantOutcome(t, Source{Location: filepath.Join(writeFiles(t, map[string]string{"a": text}), "a")}, want)
	}
}
