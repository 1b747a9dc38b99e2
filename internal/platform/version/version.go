// Package version says which Rote this is.
package version

import "runtime/debug"

// stamped is set by the linker in a release's build.
var stamped string

// String returns the release's version, or else what the Go toolchain derived from the checkout's tag or commit.
func String() string {
	if stamped != "" {
		return stamped
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
