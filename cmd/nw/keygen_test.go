package main

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nw/nw/runtime/auth"
)

func TestKeygenKeepsOnlyTheHash(t *testing.T) {
	t.Chdir(t.TempDir())
	hash := func(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }
	key, entry, _ := strings.Cut(nw(t, 0, "keygen", "--scope", "mcp:read").stdout, "\n")
	wantText(t, entry, `"hash":"`+hash(key)+`"`, `"scopes":["mcp:read"]`)

	wantText(t, nw(t, 0, "keygen", "--file", "keys.json", "--id", "first").stderr, "no scopes")
	key = strings.TrimSpace(nw(t, 0, "keygen", "--file", "keys.json", "--tenant", "acme", "--scope", "mcp:read mcp:shop.*").stdout)
	wantText(t, nw(t, exitFailed, "keygen", "--file", "keys.json", "--id", "first").stderr, "first already")
	file := readFile(t, "keys.json")
	entries, err := auth.ParseKeys([]byte(file))
	must(t, err)
	if len(entries) != 2 || strings.Contains(file, key) || entries[1].Hash != hash(key) || entries[1].Tenant != "acme" ||
		!slices.Equal(entries[1].Scopes, []string{"mcp:read", "mcp:shop.*"}) {
		t.Errorf("the key %s gave the file %s", key, file)
	}
}
