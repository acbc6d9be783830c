package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The garbage collector works harder as the heap nears these, rather than let it double. They are aims, not limits.
const (
	serverMemory  = 300 << 20
	commandMemory = 480 << 20
)

// setMemoryLimit leaves an operator's own GOMEMLIMIT alone.
func setMemoryLimit(bytes int64) (undo func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	before := debug.SetMemoryLimit(bytes)
	return func() { debug.SetMemoryLimit(before) }
}

// fitMemoryLimit puts the server's aim some way above what it holds once its boards are loaded. A site that had grown to
// its aim would otherwise collect all the time, and make every page two or three times slower.
func fitMemoryLimit(cacheBytes int64) {
	// Pages, old revisions and private boards fill their shares of the cache only later.
	room := max(128<<20, cacheBytes*2/5)
	var held runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&held)
	setMemoryLimit(max(serverMemory, int64(held.HeapAlloc)+room))
}
