package board

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// inBatches does some work on the items from 0 to count, a batch at a time, on all processors.
func inBatches(count, batch int, do func(from, to int)) {
	if count <= batch {
		do(0, count)
		return
	}
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < count; from += batch {
		work.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n%s", cause, debug.Stack())
				}
			}()
			do(from, min(from+batch, count))
			return nil
		})
	}
	// A panic is raised again here, where the caller can recover from it.
	if err := work.Wait(); err != nil {
		panic(err)
	}
}

// mapInParallel is lists.Map for work that takes some microseconds an item.
func mapInParallel[In, Out any](items []In, convert func(In) Out) []Out {
	const batch = 16
	converted := make([]Out, len(items))
	inBatches(len(items), batch, func(from, to int) {
		for i := from; i < to; i++ {
			converted[i] = convert(items[i])
		}
	})
	return converted
}
