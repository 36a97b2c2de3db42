package watch

import (
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestNobodyGetsOldContentAfterAQuietSpell(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("old")
	f, err := Open("SETTING", path, slog.New(slog.DiscardHandler), func(data []byte, _ *string) (*string, error) {
		time.Sleep(20 * time.Millisecond) // so that other callers come during the reload
		return new(string(data)), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	write("new")
	f.start = f.start.Add(-time.Hour)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if text := *f.Current(); text != "new" {
				t.Errorf("an hour after the edit, a caller got %q", text)
			}
		})
	}
	callers.Wait()
}
