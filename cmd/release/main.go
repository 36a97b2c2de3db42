// Command release writes archives of nw and their checksums. Run it at the
// repository's root. The same source, version and Go give the same bytes.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nw/nw/gen/ship/archive"
)

const allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

func main() {
	version := flag.String("version", "", "what nw --version prints")
	out := flag.String("out", "dist", "the `folder` for the archives")
	targets := flag.String("targets", allTargets, "the platforms, separated by spaces")
	flag.Parse()
	if err := release(*version, *out, strings.Fields(*targets)); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, out string, targets []string) error {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return fmt.Errorf("the version %q cannot be part of a file's name; give one such as v1.2.3", version)
	}
	manual, err := readManual()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		binary, err := build(version, system, arch)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		folder := strings.Join([]string{"nw", version, system, arch}, "_")
		name, program, pack := folder+".tar.gz", "nw", tarGz
		if system == "windows" {
			name, program, pack = folder+".zip", "nw.exe", archive.Zip
		}
		files := append([]archive.File{{Path: program, Mode: 0o755, Data: binary}}, manual...)
		for i := range files {
			files[i].Path = folder + "/" + files[i].Path
		}
		packed, err := pack(files)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), packed, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(packed), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), sums, 0o666)
}

func tarGz(files []archive.File) ([]byte, error) {
	data, err := archive.Tar(files, archive.ZipEpoch())
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	_, err = compressed.Write(data)
	err = errors.Join(err, compressed.Close())
	return out.Bytes(), err
}

func readManual() ([]archive.File, error) {
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		return nil, err
	}
	var manual []archive.File
	for _, path := range append([]string{"README.md"}, pages...) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		manual = append(manual, archive.File{Path: filepath.ToSlash(path), Mode: 0o644, Data: data})
	}
	return manual, nil
}

func build(version, system, arch string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "nw-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary := filepath.Join(folder, "nw")
	command := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.release="+version, "-o", binary, "./cmd/nw")
	// The baseline processors are named, so that the builder's own settings do not narrow them.
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off", "GOOS="+system, "GOARCH="+arch, "GOAMD64=v1", "GOARM64=v8.0")
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}
