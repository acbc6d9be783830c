package demo

import (
	"bytes"
	"fmt"
	"image/png"
	"strconv"
	"sync"
	"testing/fstest"

	"cultureboard/internal/benchmark"
)

// placeholdersPerModel is few, so that the demo is stored quickly: many samples share each file.
const placeholdersPerModel = 8

// placeholders is each image model's files, in colours of its own. They are drawn once.
var placeholders = sync.OnceValues(func() (map[string]fstest.MapFS, error) {
	lettering, err := newLettering()
	if err != nil {
		return nil, err
	}
	byModel := map[string]fstest.MapFS{}
	for i, m := range imageModels {
		byModel[m.name] = fstest.MapFS{}
		for n := range placeholdersPerModel {
			var content bytes.Buffer
			picture := drawPlaceholder(palettes[i], lettering, chanceFor("placeholder", m.name, strconv.Itoa(n)))
			if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&content, picture); err != nil {
				return nil, err
			}
			byModel[m.name][placeholderPath(n)] = &fstest.MapFile{Data: content.Bytes()}
		}
	}
	return byModel, nil
})

// addPlaceholders gives pictures to samples. It cycles through the files, so that a prompt's samples differ.
// They have no bearing on any figure.
func addPlaceholders(runs []benchmark.Run, byModel map[string]fstest.MapFS) {
	for r, run := range runs {
		runs[r].Media = byModel[run.Details.Model]
		for i, sample := range run.Samples {
			if !sample.Refused {
				run.Samples[i].Media = placeholderPath(i % placeholdersPerModel)
			}
		}
	}
}

func placeholderPath(n int) string { return fmt.Sprintf("placeholders/%d.png", n+1) }
