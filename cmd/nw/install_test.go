//go:build install

package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

func TestInstallFromGit(t *testing.T) {
	clone, bin := copyCheckout(t), t.TempDir()
	config := filepath.Join(t.TempDir(), "gitconfig")
	files{"gitconfig": "[user]\nname = test\nemail = test@example.com\n" +
		`[url "file://` + filepath.ToSlash(clone) + "\"]\ninsteadOf = https://" + modulePath + "\n"}.write(t, filepath.Dir(config))
	git := []string{"GIT_CONFIG_GLOBAL=" + config, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	for _, args := range []string{"git init", "git add .", "git commit -m release", "git tag v0.1.0"} {
		execute(t, clone, git, strings.Fields(args)...)
	}
	// An empty module cache keeps the made-up release out of the real one, which serves as its proxy.
	execute(t, clone, nil, "go", "mod", "download")
	cache := strings.TrimSpace(execute(t, clone, nil, "go", "env", "GOMODCACHE"))
	execute(t, bin, append(git,
		"GOBIN="+bin, "GOMODCACHE="+t.TempDir(), "GOPRIVATE="+path.Dir(modulePath),
		"GOPROXY=file://"+filepath.ToSlash(cache)+"/cache/download", "GOSUMDB=off",
	), "go", "install", "-modcacherw", "-trimpath", modulePath+"/cmd/nw@v0.1.0")
	must(t, os.RemoveAll(clone))
	generateAndCall(t, filepath.Join(bin, "nw"))
}

func TestInstallBareBinary(t *testing.T) {
	clone := copyCheckout(t)
	binary := build(t, filepath.Join(clone, "cmd/nw"))
	must(t, os.RemoveAll(clone))
	generateAndCall(t, binary)
}

// copyCheckout copies what a commit of the working tree would hold.
func copyCheckout(t *testing.T) string {
	root, clone := checkout(t), t.TempDir()
	for name := range strings.SplitSeq(execute(t, root, nil, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if data, err := fs.ReadFile(os.DirFS(root), name); err == nil { // it lists deleted files too
			files{name: string(data)}.write(t, clone)
		}
	}
	return clone
}

// generateAndCall uses an installed nw in an empty folder.
func generateAndCall(t *testing.T, installed string) {
	specs, folder, api := t.TempDir(), t.TempDir(), newUpstream(t)
	files{"shop.yaml": shopSpec}.write(t, specs)
	execute(t, folder, nil, installed, "gen-mcp", "--connector-id", "shop", "--path", filepath.Join(specs, "shop.yaml"))
	s := connect(t, build(t, filepath.Join(folder, "generated/shop")), "SHOP_BASE_URL="+api.URL, "SHOP_TOKEN=shop-secret")
	wantText(t, s.call(t, "shop_get_order", `{"id":7}`), upstreamResult)
	wantText(t, api.requests(), "> GET /orders/7\n")
}
