package benchmark

import "strings"

// Media is a file that an entry's samples name, and where its content is stored.
type Media struct {
	// Path is the samples' Media.
	Path string
	// Hash is the content's SHA-256 in hex, and Thumbnail that of a small JPEG of an image.
	Hash      string
	Thumbnail string
	// Type is a media type from the allow-list, detected from the content.
	Type          string
	Size          int64
	Width, Height int
}

// IsVideo tells a video from an image.
func (m Media) IsVideo() bool { return strings.HasPrefix(m.Type, "video/") }

// IsRemote reports whether the sample's media is an https URL, which the server never fetches.
func (s Sample) IsRemote() bool { return strings.HasPrefix(s.Media, "https://") }
