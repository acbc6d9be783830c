package media_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/intake/media"
)

func TestAPictureThatTakesMoreMemoryToDecodeHasALowerLimit(t *testing.T) {
	const side = 7000
	var photograph bytes.Buffer
	if err := jpeg.Encode(&photograph, halfRed(16, 16), nil); err != nil {
		t.Fatal(err)
	}
	// Only the headers say that they are large, which is all that is looked at before decoding.
	asJPEG := func(frame byte) []byte {
		content := bytes.Clone(photograph.Bytes())
		at := bytes.Index(content, []byte{0xFF, 0xC0})
		content[at+1] = frame
		binary.BigEndian.PutUint32(content[at+5:], side<<16|side)
		return content
	}
	asPNG := func(picture image.Image) []byte {
		content := encoded(png.Encode, picture)
		binary.BigEndian.PutUint64(content[16:], side<<32|side)
		binary.BigEndian.PutUint32(content[29:], crc32.ChecksumIEEE(content[12:29]))
		return content
	}
	start, end := photograph.Bytes()[:photograph.Len()-2], photograph.Bytes()[photograph.Len()-2:]
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"a baseline JPEG":    {asJPEG(0xC0), ""},
		"a progressive JPEG": {asJPEG(0xC2), "saved in this way is 40.0 megapixels"},
		"an 8-bit PNG":       {asPNG(image.NewNRGBA(image.Rect(0, 0, 1, 1))), ""},
		"a 16-bit PNG":       {asPNG(image.NewNRGBA64(image.Rect(0, 0, 1, 1))), "saved in this way is 37.5 megapixels"},
		"endless scans":      {slices.Concat(start, bytes.Repeat([]byte{0xFF, 0xDA, 0, 2}, 100), end), "more than 100 scans"},
	} {
		item, err := media.Survey(fstest.MapFS{"a": {Data: c.content}}, "a", media.DefaultLimits())
		if c.want == "" && (err != nil || !item.IsHuge()) || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
