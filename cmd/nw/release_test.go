//go:build install

package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestInstallFromRelease(t *testing.T) {
	root, dist := checkout(t), t.TempDir()
	release := func(out, targets string) {
		execute(t, root, nil, "go", "run", "./cmd/release", "-version", "v1.2.3", "-out", out, "-targets", targets)
	}
	release(dist, "linux/"+runtime.GOARCH+" darwin/arm64 windows/amd64")
	linux, mac, windows := "nw_v1.2.3_linux_"+runtime.GOARCH, "nw_v1.2.3_darwin_arm64", "nw_v1.2.3_windows_amd64"
	archives, sums := readFiles(t, dist), ""
	for _, name := range []string{linux + ".tar.gz", mac + ".tar.gz", windows + ".zip"} {
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(archives[name])), name)
	}
	if archives["checksums.txt"] != sums {
		t.Errorf("checksums:\n%swant:\n%s", archives["checksums.txt"], sums)
	}

	again := t.TempDir()
	release(again, "linux/"+runtime.GOARCH+" windows/amd64")
	for _, name := range []string{linux + ".tar.gz", windows + ".zip"} {
		if readFile(t, filepath.Join(again, name)) != archives[name] {
			t.Errorf("two builds of %s differ", name)
		}
	}

	zipped, err := zip.NewReader(strings.NewReader(archives[windows+".zip"]), int64(len(archives[windows+".zip"])))
	must(t, err)
	binary, err := fs.ReadFile(zipped, windows+"/nw.exe")
	must(t, err)
	wantSystem(t, binary, "windows")
	for system, folder := range map[string]string{"linux": linux, "darwin": mac} {
		execute(t, dist, nil, "tar", "-xzf", folder+".tar.gz")
		unpacked := readFiles(t, filepath.Join(dist, folder))
		wantSystem(t, []byte(unpacked["nw"]), system)
		wantText(t, unpacked["README.md"]+unpacked["docs/cli.md"], "# nw\n", "# Command line\n")
	}
	if runtime.GOOS == "linux" {
		if got := execute(t, dist, nil, filepath.Join(dist, linux, "nw"), "--version"); got != "nw version v1.2.3\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestInstallServerForOtherSystems(t *testing.T) {
	enterShop(t)
	nw(t, 0, "gen-mcp", "--connector-id", "shop")
	for system, arch := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		path := filepath.Join(t.TempDir(), "shop")
		execute(t, "generated/shop", []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}, "go", "build", "-trimpath", "-o", path, ".")
		binary, err := os.ReadFile(path)
		must(t, err)
		wantSystem(t, binary, system)
	}
}

func wantSystem(t *testing.T, binary []byte, system string) {
	t.Helper()
	info, err := buildinfo.Read(bytes.NewReader(binary))
	must(t, err)
	wantText(t, info.String(), "GOOS="+system+"\n")
}

func TestInstallAsToolForGoGenerate(t *testing.T) {
	root, api := checkout(t), newUpstream(t)
	enterShop(t)
	// With nw's own requirements and a replacement, this is `go get -tool` without a network.
	files{
		"go.mod":      readFile(t, filepath.Join(root, "go.mod")),
		"go.sum":      readFile(t, filepath.Join(root, "go.sum")),
		"generate.go": "package app\n\n//go:generate go tool nw gen-all\n",
	}.write(t, ".")
	execute(t, ".", nil, "go", "mod", "edit", "-module=example.com/app", "-require="+modulePath+"@v0.0.0", "-replace="+modulePath+"="+root, "-tool="+modulePath+"/cmd/nw")
	execute(t, ".", nil, "go", "generate", "./...")
	execute(t, ".", nil, "go", "tool", "nw", "gen-all", "--check")
	s := connect(t, build(t, "generated/shop"), "SHOP_BASE_URL="+api.URL, "SHOP_TOKEN=shop-secret")
	wantText(t, s.call(t, "shop_get_order", `{"id":7}`), upstreamResult)
}
