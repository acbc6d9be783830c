package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// The garbage collector works harder as the heap nears these, rather than let it double. They are aims, not limits.
const (
	serverMemory  = 300 << 20
	commandMemory = 480 << 20
)

// uploadMemory is added to the aim while a large upload is checked or scored, and again while another is.
const uploadMemory = 200 << 20

// aim is what the collector's limit is made of.
var aim struct {
	sync.Mutex
	usual, largeUploads int64
}

// changeAim leaves an operator's own GOMEMLIMIT alone.
func changeAim(change func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	aim.Lock()
	defer aim.Unlock()
	if aim.usual == 0 {
		aim.usual = debug.SetMemoryLimit(-1)
	}
	change()
	room := min(aim.largeUploads, 2) * uploadMemory
	debug.SetMemoryLimit(min(aim.usual, math.MaxInt64-room) + room)
}

func setMemoryLimit(bytes int64) (undo func()) {
	var before int64
	changeAim(func() { before, aim.usual = aim.usual, bytes })
	return func() { changeAim(func() { aim.usual = before }) }
}

func makeRoomForUpload() (done func()) {
	changeAim(func() { aim.largeUploads++ })
	return func() { changeAim(func() { aim.largeUploads-- }) }
}

// fitMemoryLimit puts the server's aim some way above what it holds once its boards are loaded. A site that had grown to
// its aim would otherwise collect all the time, and make every page two or three times slower.
func fitMemoryLimit(cacheBytes int64) {
	var held runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&held)
	// Pages, old revisions and private boards fill their shares of the cache only later, and a larger heap takes longer to collect.
	room := max(104<<20, cacheBytes/4, int64(held.HeapAlloc)*3/5)
	setMemoryLimit(max(serverMemory, int64(held.HeapAlloc)+room))
}
