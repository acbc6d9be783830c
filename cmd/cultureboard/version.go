package main

import (
	"runtime"
	"runtime/debug"

	"cultureboard/internal/benchmark"
)

// version is linked in by make build and make dist.
var version string

// currentVersion falls back on what Go records of the checkout that the program was built from: its tag, or its commit.
func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

type versionCommand struct{}

func (*versionCommand) Run(c *console) error {
	c.print("cultureboard %s (file format %d, %s, %s/%s)",
		currentVersion(), benchmark.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
