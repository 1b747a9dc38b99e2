package main

import (
	"fmt"
	"runtime"

	"rote/internal/platform/version"
)

type versionCommand struct{}

// Run prints the version, and what it was built with and for.
func (versionCommand) Run(streams console) error {
	_, err := fmt.Fprintf(streams.out, "rote %s %s %s/%s\n", version.String(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
