package media

import (
	"errors"
	"fmt"
	"image/jpeg"
	"io"
)

// unsupportedError names what a sound picture has that cannot be decoded here.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }

// unsupportedInJPEG words the decoder's errors that a sound file can meet.
// Once walkJPEG has passed a file, the others mean damage.
var unsupportedInJPEG = map[jpeg.UnsupportedError]unsupportedError{
	"luma/chroma subsampling ratio": "an unusual chroma subsampling",
	"number of components":          "an unusual number of colour channels",
	"unknown color model: 4-component JPEG doesn't have Adobe APP14 metadata": "four colour channels and " +
		"no Adobe marker",
}

// undecodable tells a damaged file from a sound one that cannot be decoded here, in words that follow the file's name.
func undecodable(f format, cause error) error {
	feature, _ := errors.AsType[unsupportedError](cause)
	if refusal, ok := errors.AsType[jpeg.UnsupportedError](cause); ok {
		feature = unsupportedInJPEG[refusal]
	}
	if feature != "" {
		return fmt.Errorf("is unsupported: it is %s with %w; save it again as a PNG, or as an ordinary RGB JPEG",
			f.name, feature)
	}
	if errors.Is(cause, io.ErrUnexpectedEOF) || errors.Is(cause, io.EOF) {
		cause = errors.New("it is cut short")
	}
	return fmt.Errorf("is corrupt: it starts as %s, but cannot be read (%w)", f.name, cause)
}
