package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/runtime/auth"
)

func (a *app) keygen() *cobra.Command {
	command := &cobra.Command{
		Use:   "keygen [--scope SCOPE]... [--tenant TENANT] [--file KEYS]",
		Short: "Make an API key and its entry for NW_API_KEYS_FILE",
		Long: `Make an API key and its entry for NW_API_KEYS_FILE.

It prints the key, which is shown this once, and then the entry. With --file it
adds the entry to that file instead, and a running server takes it at once.`,
		Example: `  nw keygen --scope mcp:read --tenant acme --file keys.json`,
		Args:    cobra.NoArgs,
	}
	flags := command.Flags()
	id := flags.String("id", "", "the key's `name` in the file and in logs")
	tenant := flags.String("tenant", "", "the `tenant` that the key acts for")
	scopes := flags.StringSlice("scope", nil, "a `scope`, such as mcp:read, mcp:invoke or mcp:shop.*")
	file := flags.String("file", "", "the keys `file` to add the entry to")
	command.RunE = func(*cobra.Command, []string) error {
		key, entry := auth.NewKey(*id, *tenant, strings.Fields(strings.Join(*scopes, " ")))
		if *file != "" {
			if err := addKey(*file, entry); err != nil {
				return fmt.Errorf("cannot add the key to %s: %w", *file, err)
			}
		}
		if len(entry.Scopes) == 0 {
			a.notef("the key has no scopes, so by default it sees no tools; --scope mcp:read or mcp:invoke gives it some")
		}
		if a.printf("%s", key); *file != "" {
			return nil
		}
		return json.NewEncoder(a.stdout).Encode(entry)
	}
	return command
}

func addKey(path string, entry auth.KeyEntry) error {
	// Two runs at once would each drop the other's key.
	lock := flock.New(path + ".lock")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), lock.Lock()); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	var entries []auth.KeyEntry
	data, err := os.ReadFile(path)
	if err == nil && len(bytes.TrimSpace(data)) > 0 {
		entries, err = auth.ParseKeys(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.ContainsFunc(entries, func(other auth.KeyEntry) bool { return other.ID == entry.ID }) {
		return fmt.Errorf("it has a key named %s already", entry.ID)
	}
	if data, err = json.MarshalIndent(append(entries, entry), "", "  "); err != nil {
		return err
	}
	return gen.ReplaceFile(path, append(data, '\n'))
}
