package media_test

import (
	"testing"
	"testing/fstest"

	"cultureboard/internal/intake/media"
)

func FuzzInspect(f *testing.F) {
	for _, content := range wholeFiles() {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		const maxPixels = 100_000
		item, err := media.Inspect(fstest.MapFS{"a": {Data: content}}, "a", media.Limits{Bytes: 1 << 20, Pixels: maxPixels})
		if area := item.Width * item.Height; err == nil && (!media.Allowed(item.Type) || item.Hash != hashOf(content) || area < 1 || area > maxPixels) {
			t.Errorf("passed as %+v", item)
		}
	})
}
