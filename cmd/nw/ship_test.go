//go:build ship

package main

import (
	"archive/tar"
	"crypto/x509"
	"debug/elf"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

// unpackImage writes an image's files into a new folder, with their permissions.
func unpackImage(t *testing.T, image v1.Image) string {
	t.Helper()
	root := t.TempDir()
	for archive := tar.NewReader(mutate.Extract(image)); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return root
		}
		must(t, err)
		if header.Typeflag == tar.TypeReg {
			data, err := io.ReadAll(archive)
			must(t, err)
			path := filepath.Join(root, header.Name)
			must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, header.FileInfo().Mode())))
		}
	}
}

func TestShipImageRunsAfterPushAndPull(t *testing.T) {
	local := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer local.Close()
	tag := local.Listener.Addr().String() + "/team/shop:1"
	enterShop(t)
	nw(t, 0, "gen-all")
	pushed, err := name.ParseReference(strings.TrimSpace(nw(t, 0, "image", "shop", "--push", tag).stdout))
	must(t, err)

	for architecture, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
		image, err := remote.Image(pushed, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: architecture}))
		must(t, err)
		must(t, validate.Image(image))
		config, err := image.ConfigFile()
		must(t, err)
		root := unpackImage(t, image)
		entryPoint := filepath.Join(root, config.Config.Entrypoint[0])
		binary, err := elf.NewFile(strings.NewReader(readFile(t, entryPoint)))
		must(t, err)
		if binary.Machine != machine || binary.Section(".interp") != nil || config.Config.User != "65532:65532" {
			t.Errorf("the %s image has a binary for %s that runs as %q, or that is not static", architecture, binary.Machine, config.Config.User)
		}
		if !x509.NewCertPool().AppendCertsFromPEM([]byte(readFile(t, filepath.Join(root, "etc/ssl/certs/ca-certificates.crt")))) {
			t.Error("the image has no CA roots")
		}
		if runtime.GOOS == "linux" && runtime.GOARCH == architecture {
			api := newUpstream(t)
			s := connect(t, entryPoint, append(config.Config.Env, "SHOP_TOKEN=t0ken", "SHOP_BASE_URL="+api.URL)...)
			wantText(t, s.call(t, "shop_get_order", `{"id":7}`), upstreamResult)
		}
	}

	// The same project in another folder gives the same image.
	enterShop(t)
	nw(t, 0, "gen-all")
	wantText(t, nw(t, 0, "image", "generated/shop").stdout, "shop:latest@"+pushed.Identifier())
	loaded, err := tarball.ImageFromPath("generated/bin/shop.tar", nil)
	must(t, err)
	must(t, validate.Image(loaded))
	unpacked := t.TempDir()
	execute(t, ".", nil, "tar", "-xf", "generated/bin/shop.tar", "-C", unpacked)
	index, err := layout.ImageIndexFromPath(unpacked)
	must(t, err)
	must(t, validate.Index(index))

	wantText(t, nw(t, exitUsage, "image", "shop", "--push", "team/shop").stderr, "starts with its registry")
}

func TestShipBundleIsValidAndRuns(t *testing.T) {
	mcpb := filepath.Join(checkout(t), ".tools/npm/node_modules/.bin/mcpb")
	enterShop(t)
	nw(t, 0, "gen-all")
	for _, module := range []string{"shop", "combined"} {
		bundle := strings.TrimSpace(nw(t, 0, "bundle", module).stdout)
		first := readFile(t, bundle)
		if nw(t, 0, "bundle", module); readFile(t, bundle) != first {
			t.Error("two builds differ")
		}
		folder := t.TempDir()
		execute(t, ".", nil, mcpb, "unpack", bundle, folder)
		execute(t, folder, nil, mcpb, "validate", "manifest.json")

		// A client fills in the placeholders.
		api := newUpstream(t)
		filled := strings.NewReplacer("${__dirname}", folder, "${user_config.shop_token}", "t0ken").Replace(readFile(t, filepath.Join(folder, "manifest.json")))
		var manifest struct {
			Server struct {
				Config struct {
					Command string
					Env     map[string]string
				} `json:"mcp_config"`
			}
			UserConfig map[string]struct{ Sensitive, Required bool } `json:"user_config"`
		}
		must(t, json.Unmarshal([]byte(filled), &manifest))
		if prompt := manifest.UserConfig["shop_token"]; !prompt.Sensitive || prompt.Required != (module == "shop") {
			t.Errorf("%s asks for its token as %+v", module, prompt)
		}
		s := connect(t, manifest.Server.Config.Command, "SHOP_TOKEN="+manifest.Server.Config.Env["SHOP_TOKEN"], "SHOP_BASE_URL="+api.URL)
		s.call(t, "shop_get_order", `{"id":7}`)
		wantText(t, api.requests(), "Authorization: Bearer t0ken")
	}
}
