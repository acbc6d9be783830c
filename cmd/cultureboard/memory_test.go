package main

import (
	"runtime"
	"runtime/debug"
	"testing"

	"cultureboard/internal/catalog"
)

func TestTheServersMemoryAimStaysAboveWhatItHolds(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	defer setMemoryLimit(serverMemory)()
	held := make([]byte, serverMemory)
	fitMemoryLimit(catalog.DefaultCacheBytes)
	if aim := debug.SetMemoryLimit(-1); aim < serverMemory+100<<20 {
		t.Errorf("it holds %d bytes, and aims for %d", len(held), aim)
	}
	runtime.KeepAlive(held)
}
