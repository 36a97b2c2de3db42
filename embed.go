// Package nw holds the sources that the nw command gives to generated modules.
package nw

import "embed"

// Sources has the runtime and the module files that pin its dependencies. nw
// writes them beside generated modules, which therefore build without a
// checkout of this repository.
//
//go:embed go.mod go.sum runtime
var Sources embed.FS
