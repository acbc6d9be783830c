// Package compressed makes bytes smaller for storage, and reads them back whether or not they were.
package compressed

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// marker is a zero and the start of a zstd frame. Nothing that earlier releases stored uncompressed starts so.
var marker = []byte{0, 0x28, 0xB5, 0x2F, 0xFD}

// minSize is about the least content whose saving can pay for its frame.
const minSize = 96

// Constructors fail only for wrong options, hence the ignored errors.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		// A short text seldom repeats itself, so most of its saving is in coding its letters.
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
			zstd.WithWindowSize(1<<20))
		return encoder
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(2<<30))
		return decoder
	})
)

// Pack compresses content, or gives it back as it is where that would save less than an eighth.
func Pack(content []byte) []byte {
	looksPacked := bytes.HasPrefix(content, marker)
	if len(content) < minSize && !looksPacked {
		return content
	}
	packed := encoder().EncodeAll(content, []byte{0})
	if len(packed) > len(content)-len(content)/8 && !looksPacked {
		return content
	}
	return packed
}

// Unpack gives the content of what Pack gave, or of what was stored without it.
func Unpack(stored []byte) ([]byte, error) {
	if !bytes.HasPrefix(stored, marker) {
		return stored, nil
	}
	content, err := decoder().DecodeAll(stored[1:], nil)
	if err != nil {
		return nil, fmt.Errorf("stored data is damaged: %w", err)
	}
	return content, nil
}
