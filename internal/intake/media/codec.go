package media

import "cultureboard/internal/text"

// deepH264 stands for the profiles of H.264 above High, which have no name of their own in a container.
const deepH264 = "avc1 above High"

// PlaybackFault says why readers may be unable to watch a video, in words that follow "is".
// It is "" for any other file.
func (s Surveyed) PlaybackFault() string {
	const some, most = ", which only some browsers play", ", which most browsers do not play"
	switch s.codec {
	case "", "avc1", "avc3", "vp09", "av01", "V_VP8", "V_VP9", "V_AV1":
		return ""
	case deepH264:
		return "encoded as H.264 with 10 bits or with 4:2:2 or 4:4:4 colour" + some
	case "hvc1", "hev1", "dvh1", "dvhe", "V_MPEGH/ISO/HEVC":
		return "encoded as H.265 (HEVC)" + some
	case "V_MPEG4/ISO/AVC":
		return "encoded as H.264 inside WebM" + some
	case "mp4v":
		return "encoded as mp4v (usually MPEG-4 Part 2)" + most
	}
	return "encoded as " + text.Quote(s.codec) + most
}

// PlaybackCure makes a video that every browser plays.
const PlaybackCure = "convert to H.264 with: ffmpeg -i IN -c:v libx264 -pix_fmt yuv420p OUT.mp4"
