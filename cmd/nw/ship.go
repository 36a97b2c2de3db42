package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/nw/nw/gen"
	"github.com/nw/nw/gen/ship"
)

// packaging makes a command that works on a generated module.
func packaging(command *cobra.Command, run func(module ship.Module, distFolder string) error) *cobra.Command {
	out := command.Flags().String("out", "generated", "the `folder` that holds the modules")
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(_ *cobra.Command, args []string) error {
		module, err := ship.OpenModule(args[0], *out)
		if err != nil {
			return err
		}
		return run(module, filepath.Join(module.Folder, "..", "bin"))
	}
	return command
}

func (a *app) image() *cobra.Command {
	command := &cobra.Command{
		Use:   "image MODULE [--push IMAGE]",
		Short: "Build a generated server's OCI image, without Docker",
		Example: `  nw image shop    # writes generated/bin/shop.tar
  nw image generated/shop --push registry.example/team/shop:1.0`,
	}
	flags := command.Flags()
	push := flags.String("push", "", "push to this `image`, which names its registry")
	file := flags.StringP("file", "f", "", "the tarball's `path` (default <out>/bin/<module>.tar, unless it is pushed)")
	name := flags.String("tag", "", "the image's `name` in the tarball (default <module>:latest)")
	wanted := flags.StringSlice("platform", []string{"linux/amd64", "linux/arm64"}, "the `platforms`")
	command.MarkFlagsMutuallyExclusive("push", "tag")
	return packaging(command, func(module ship.Module, folder string) error {
		tag, err := ship.ParseTag(cmp.Or(*push, *name, module.ImageName()+":latest"), *push != "")
		if err != nil {
			return err
		}
		platforms, err := ship.ParsePlatforms(*wanted)
		if err != nil {
			return err
		}
		progress, stop := a.progress()
		progress(module.Name + ": building")
		image, err := ship.BuildImage(command.Context(), module, platforms)
		if stop(); err != nil {
			return err
		}
		for i, p := range platforms {
			a.notef("%s/%s: %s compressed", p.OS, p.Architecture, size(image.Sizes[i]))
		}
		if *file != "" || *push == "" {
			data, err := image.Tarball(tag)
			if err == nil {
				err = a.save(cmp.Or(*file, filepath.Join(folder, module.Name+".tar")), data)
			}
			if err != nil {
				return err
			}
		}
		if *push != "" {
			if err := image.Push(command.Context(), tag); err != nil {
				return err
			}
		}
		a.printf("%s@%s", tag, image.Digest)
		return nil
	})
}

func (a *app) bundle() *cobra.Command {
	command := &cobra.Command{
		Use:   "bundle MODULE",
		Short: "Pack a generated server as a .mcpb file, which a client installs",
		Example: `  nw bundle shop
  nw bundle shop --platform darwin/arm64 --version 1.2.0 --author "Platform team"`,
	}
	var bundle ship.Bundle
	flags := command.Flags()
	wanted := flags.StringSlice("platform", []string{runtime.GOOS + "/" + runtime.GOARCH}, "the `platforms`; each gets a bundle")
	flags.StringVar(&bundle.Version, "version", "1.0.0", "the bundle's `version`")
	flags.StringVar(&bundle.Author, "author", "nw", "the bundle's `author`")
	return packaging(command, func(module ship.Module, folder string) error {
		platforms, err := ship.ParsePlatforms(*wanted)
		if err != nil {
			return err
		}
		for _, bundle.Platform = range platforms {
			data, err := bundle.Build(command.Context(), module)
			if err != nil {
				return err
			}
			path := filepath.Join(folder, fmt.Sprintf("%s-%s-%s.mcpb", module.Name, bundle.Platform.OS, bundle.Platform.Architecture))
			if err := gen.ReplaceFile(path, data); err != nil {
				return err
			}
			a.printf("%s", path)
		}
		return nil
	})
}

func (a *app) save(path string, data []byte) error {
	if err := gen.ReplaceFile(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	a.notef("wrote %s", path)
	return nil
}
