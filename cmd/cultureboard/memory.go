package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
	return func() {
		// What the upload held must not be taken for what the server holds.
		runtime.GC()
		changeAim(func() { aim.largeUploads-- })
	}
}

// followHeldMemory keeps the server's aim two fifths above what it held at the last collection, which grows as its
// caches fill. With a heap that had grown to its aim it would collect all the time, and every page would be several times slower.
// What passes the cache's size, as the index of a huge private entry can, moves the aim no further.
func followHeldMemory(cacheBytes int64) {
	changeAim(func() {
		if aim.largeUploads > 0 {
			return
		}
		held := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(held)
		aim.usual = max(serverMemory, min(int64(held[0].Value.Uint64())*7/5, cacheBytes*5/4))
	})
}
