package main

import (
	"os"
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
