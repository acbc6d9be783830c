package main

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestTheServersMemoryAimFollowsWhatItHoldsButNotAnUpload(t *testing.T) {
	const cacheBytes = 3 * serverMemory
	t.Setenv("GOMEMLIMIT", "")
	defer setMemoryLimit(serverMemory)()
	aimWhileHolding := func(bytes int) int64 {
		held := make([]byte, bytes)
		defer runtime.KeepAlive(held)
		runtime.GC()
		followHeldMemory(cacheBytes)
		return debug.SetMemoryLimit(-1)
	}
	for _, held := range []int{serverMemory, 2 * serverMemory} {
		if aim := aimWhileHolding(held); aim < int64(held+held/3) {
			t.Errorf("it holds %d bytes, and aims for %d", held, aim)
		}
	}
	if aim := aimWhileHolding(cacheBytes); aim > cacheBytes*5/4 {
		t.Errorf("with its cache overfull, it aims for %d", aim)
	}
	usual := aimWhileHolding(0)
	done := makeRoomForUpload()
	if aim := aimWhileHolding(2 * serverMemory); aim != usual+uploadMemory {
		t.Errorf("an upload moved the aim from %d to %d", usual, aim)
	}
	done()
	followHeldMemory(cacheBytes)
	if aim := debug.SetMemoryLimit(-1); aim >= 2*serverMemory {
		t.Errorf("after the upload it aims for %d", aim)
	}
}
