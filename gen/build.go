package gen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// build compiles each module into a static binary. Go itself uses every core.
func (g *generator) build(ctx context.Context, modules []Module) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("--build needs Go on the PATH; the modules are written, and `nw serve` runs them without Go")
	}
	suffix := ""
	if target, _ := g.Env("GOOS"); target == "windows" || (target == "" && runtime.GOOS == "windows") {
		suffix = ".exe"
	}
	for i, module := range modules {
		g.progress("%s: building", module.Name)
		binary := filepath.Join(g.Folder, "bin", module.Name+suffix)
		if err := Build(ctx, module.Folder, binary); err != nil {
			return err
		}
		modules[i].Binary = binary
	}
	return nil
}

// Build compiles a module into a static binary that has no trace of this machine.
// env, such as GOOS=linux, adds to the process's environment.
func Build(ctx context.Context, folder, binary string, env ...string) error {
	absolute, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", absolute, ".")
	command.Dir = folder
	// A go.work above the folder would not list the module.
	command.Env = slices.Concat(os.Environ(), []string{"GOWORK=off", "CGO_ENABLED=0"}, env)
	if said, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build %s: %w\n%s", folder, err, strings.TrimSpace(string(said)))
	}
	return nil
}
