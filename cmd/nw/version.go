package main

import "runtime/debug"

// release is set by the linker: -ldflags "-X main.release=v1.2.3".
var release string

// version is that of the release, or else the one that Go recorded for the module.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
