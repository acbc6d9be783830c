package embedding

import (
	"io/fs"
	"slices"
	"testing"

	"cultureboard/internal/dataset/upstream"
)

// PinTo has the files of a stand-in pass for the published model's, until a test ends.
func PinTo(t *testing.T, standIn fs.FS) {
	published := slices.Clone(pinnedFiles)
	t.Cleanup(func() { pinnedFiles = published })
	for i, file := range pinnedFiles {
		content, err := fs.ReadFile(standIn, file.Path)
		if err != nil {
			t.Fatal(err)
		}
		pinnedFiles[i].SHA256 = upstream.Checksum(content)
	}
}

// LimitCache holds until a test ends.
func LimitCache(t *testing.T, bytes int) {
	usual := cacheBytes
	t.Cleanup(func() { cacheBytes = usual })
	cacheBytes = bytes
}
