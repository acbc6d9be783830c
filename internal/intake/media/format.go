package media

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"strings"

	"golang.org/x/image/webp"
)

// format is one type on the allow-list.
type format struct {
	name, extension string
	// measure and decode are nil for a video. A JPEG is measured by walkJPEG.
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
	// walk goes through a container to its end. It is nil where decode reads everything.
	walk func(*cursor) (track, error)
}

// track is what a container says of its picture.
type track struct {
	size image.Point
	// codec is a video's, by the container's name for it.
	codec string
}

// formats is keyed by media type.
var formats = map[string]format{
	"image/jpeg": {"a JPEG image", ".jpg", nil, jpeg.Decode, nil},
	"image/png":  {"a PNG image", ".png", png.DecodeConfig, png.Decode, nil},
	"image/gif":  {"a GIF image", ".gif", gif.DecodeConfig, gif.Decode, walkGIF},
	"image/webp": {"a WebP image", ".webp", webp.DecodeConfig, webp.Decode, nil},
	"video/mp4":  {"an MP4 video", ".mp4", nil, nil, walkMP4},
	"video/webm": {"a WebM video", ".webm", nil, nil, walkWebM},
}

const allowedNames = "JPEG, PNG, GIF, WebP, MP4 or WebM"

// Extension is the usual ending of the name of a file of an allowed type.
func Extension(mediaType string) string { return formats[mediaType].extension }

// Allowed reports whether a media type may be stored and served. None that can hold a script is.
func Allowed(mediaType string) bool {
	_, ok := formats[mediaType]
	return ok
}

// sniffLength is as much of a file as tells its type.
const sniffLength = 512

// sniff tells the media type of a file from how it starts.
func sniff(head []byte) string {
	if len(head) >= 12 && string(head[4:8]) == "ftyp" {
		switch string(head[8:12]) {
		case "avif", "avis":
			return "image/avif"
		case "heic", "heix", "mif1", "msf1":
			return "image/heif"
		case "qt  ":
			return "video/quicktime"
		}
		return "video/mp4"
	}
	mediaType, _, _ := strings.Cut(http.DetectContentType(head), ";")
	switch {
	case mediaType == "video/webm" && bytes.Contains(head, []byte("matroska")):
		return "video/x-matroska"
	case strings.HasPrefix(mediaType, "text/") && bytes.Contains(head, []byte("<svg")):
		return "image/svg+xml"
	}
	return mediaType
}

// isAnimatedWebP reads the flag of the extended header. The decoder knows only still pictures.
func isAnimatedWebP(head []byte) bool {
	const flags, animation = 20, 1 << 1
	return len(head) > flags && string(head[8:16]) == "WEBPVP8X" && head[flags]&animation != 0
}
