package main

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsLinkedInOrElseTheBuilds(t *testing.T) {
	built := func(version string) *debug.BuildInfo { return &debug.BuildInfo{Main: debug.Module{Version: version}} }
	for _, c := range [][2]string{
		{versionOf("v2.0.0", built("v1.0.0")), "v2.0.0"},
		{versionOf("", built("v0.0.0-20260102030405-0123456789ab")), "v0.0.0-20260102030405-0123456789ab"},
		{versionOf("", built("(devel)")), "dev"},
		{versionOf("", nil), "dev"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
