package token

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// storeFormat is the version of a grant's file.
const storeFormat = 1

// lockPatience bounds the wait for another process, whose own exchange has a timeout.
const lockPatience = time.Minute

// grant is what a person allowed a client, as it is stored.
type grant struct {
	Format       int    `json:"format"`
	AccessToken  string `json:"access_token,omitempty"`
	RefreshToken string `json:"refresh_token,omitempty"`
	// RenewAt is zero for an access token that does not expire.
	RenewAt time.Time `json:"renew_at,omitzero"`
}

// Store is a folder of grants that only its owner can read. An empty Store has none.
type Store string

func hashOf(texts ...string) string {
	encoded, _ := json.Marshal(texts) // strings always encode
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:16])
}

// path depends on the token URL, so a grant is never sent to another, and on the
// configured refresh token, so servers that act for two people keep two grants.
func (s Store) path(c Client) string {
	return filepath.Join(string(s), hashOf(c.Account, c.TokenURL, c.ID, c.RefreshToken)+".json")
}

// load returns nil if there is no grant to use.
func (s Store) load(c Client) *grant {
	if s == "" {
		return nil
	}
	data, err := os.ReadFile(s.path(c))
	var g grant
	if err != nil || json.Unmarshal(data, &g) != nil || g.Format != storeFormat {
		return nil
	}
	return &g
}

func (s Store) prepare() error {
	if s == "" {
		return errors.New("there is no folder for tokens")
	}
	return os.MkdirAll(string(s), 0o700)
}

// save replaces a grant whole, and flushes it: the old refresh token is dead by now.
func (s Store) save(c Client, g *grant) error {
	if err := s.prepare(); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(s), "partial-") // mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	g.Format = storeFormat
	if err := errors.Join(json.NewEncoder(file).Encode(g), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), s.path(c))
}

// Forget deletes a client's grant, and reports whether there was one.
func (s Store) Forget(c Client) (bool, error) {
	if s == "" {
		return false, nil
	}
	err := os.Remove(s.path(c))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// lock keeps other processes from a grant. Where that cannot be done, as on a
// read-only file system, there is no shared grant to protect either.
func (s Store) lock(ctx context.Context, c Client) (unlock func()) {
	if s.prepare() != nil {
		return func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	file := flock.New(s.path(c) + ".lock")
	_, _ = file.TryLockContext(ctx, 20*time.Millisecond)
	return func() { _ = file.Close() }
}
