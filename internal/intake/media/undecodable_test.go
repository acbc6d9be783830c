package media_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestAnUnusualSubsamplingIsUnsupportedAndNotCorrupt(t *testing.T) {
	_, err := readOwnResults("jpeg-subsampling")
	const want = `"sub.jpg" is unsupported: it is a JPEG image with an unusual chroma subsampling; save it again as a PNG`
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestEachKindOfJPEGThatCannotBeDecodedIsNamed(t *testing.T) {
	ordinary := wholeFiles()["still.JPG"]
	frame, end := bytes.Index(ordinary, []byte{0xFF, 0xC0}), len(ordinary)-2
	// Only the headers are changed, since the decoder gives up on those.
	changed := func(at int, values ...byte) []byte {
		return slices.Concat(ordinary[:frame+at], values, ordinary[frame+at+len(values):])
	}
	twoChannels := slices.Concat(changed(2, 0, 14, 8, 0, 48, 0, 64, 2)[:frame+16], ordinary[frame+19:])
	for want, content := range map[string][]byte{
		"is unsupported: it is a JPEG image with arithmetic coding;":        changed(1, 0xC9),
		"is unsupported: it is a JPEG image with lossless":                  changed(1, 0xC3),
		"is unsupported: it is a JPEG image with 12 bits a channel;":        changed(1, 0xC1, 0, 17, 12),
		"is unsupported: it is a JPEG image with an unusual number":         twoChannels,
		"is unsupported: it is a JPEG image with its height given after":    slices.Insert(changed(5, 0, 0), end, 0xFF, 0xDC, 0, 4, 0, 48),
		"is corrupt: it starts as a JPEG image, but cannot be read (it is ": changed(1, 0xC9)[:end],
		"is corrupt": slices.Insert(bytes.Clone(ordinary), end, 0xFF, 0xF3, 0, 2),
	} {
		if _, err := inspect("a.jpg", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
