package main

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"cultureboard/internal/benchmark"
)

// version is linked in by make build and make dist.
var version string

func currentVersion() string {
	build, _ := debug.ReadBuildInfo()
	return versionOf(version, build)
}

// versionOf falls back on what Go records of the checkout that the program was built from: its tag, or its commit.
func versionOf(linked string, build *debug.BuildInfo) string {
	if linked == "" && build != nil && build.Main.Version != "(devel)" {
		linked = build.Main.Version
	}
	return cmp.Or(linked, "dev")
}

type versionCommand struct{}

func (*versionCommand) Run(c *console) error {
	c.print("cultureboard %s (file format %d, %s, %s/%s)",
		currentVersion(), benchmark.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
