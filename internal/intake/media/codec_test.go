package media_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"cultureboard/internal/intake/media"
)

func TestAVideoThatBrowsersDoNotPlayPassesWithAWarning(t *testing.T) {
	results := must(readOwnResults("mp4v-video"))
	const want = `[line 1: video "mp4v.mp4": is encoded as mp4v (usually MPEG-4 Part 2), which most browsers do not play; ` +
		`convert to H.264 with: ffmpeg -i IN -c:v libx264 -pix_fmt yuv420p OUT.mp4]`
	if got := fmt.Sprint(results.Warnings); got != want || len(results.Media) != 1 {
		t.Errorf("got %s for %+v", got, results.Media)
	}
}

func TestEachCodecIsWarnedOfOnce(t *testing.T) {
	files := fstest.MapFS{}
	var records bytes.Buffer
	for i, name := range []string{"clip.mp4", "mp4v-video/mp4v.mp4", "hevc.mp4", "mp4v-video/mp4v.mp4"} {
		path := fmt.Sprint(9-i, ".mp4")
		files[path] = &fstest.MapFile{Data: fixture(name)}
		fmt.Fprintf(&records, `{"prompt": "fr-greeting", "sample": "%d", "media": %q, `, i, path)
		fmt.Fprintln(&records, `"answers": {"who": "yes", "where": 5, "gesture": "yes", "wave": "yes"}}`)
	}
	warnings := must(readFolder("mp4v-video", records.Bytes(), files)).Warnings
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0].String(), `line 2: video "8.mp4": is the first of 2 videos encoded as mp4v`) ||
		!strings.HasPrefix(warnings[1].String(), `line 3: video "7.mp4": is encoded as H.265`) {
		t.Errorf("got %v", warnings)
	}
}

func TestCodecsAreReadFromBothContainers(t *testing.T) {
	files := fstest.MapFS{
		"unknown.webm": {Data: bytes.Replace(fixture("clip.webm"), []byte("V_VP9"), []byte("V_\n<b"), 1)},
		"prores.mp4":   {Data: bytes.ReplaceAll(fixture("clip.mp4"), []byte("avc1"), []byte("apcn"))},
	}
	want := map[string]string{
		"unknown.webm": `"V_\n<b", which most`, "prores.mp4": `"apcn", which most`,
		"hevc.mp4": "H.265 (HEVC), which only some", "full-colour.mp4": "4:4:4 colour, which only some", "h264.webm": "H.264 inside WebM",
		"sound-first.mp4": "mp4v", "vp9.mp4": "",
	}
	for name := range wholeFiles() {
		want[name] = ""
		files[name] = &fstest.MapFile{Data: wholeFiles()[name]}
	}
	for name, part := range want {
		if files[name] == nil {
			files[name] = &fstest.MapFile{Data: fixture(name)}
		}
		got := must(media.Survey(files, name, media.DefaultLimits())).PlaybackFault()
		if !strings.Contains(got, part) || (got == "") != (part == "") {
			t.Errorf("%s: got %q, want %q", name, got, part)
		}
	}
}

// Looking for the codec must refuse no video, whatever the boxes around it hold.
func TestDamageAroundTheCodecRefusesNothing(t *testing.T) {
	clip := fixture("clip.mp4")
	start := bytes.Index(clip, []byte("minf")) + len("minf")
	rapid.Check(t, func(t *rapid.T) {
		content := bytes.Clone(clip)
		for _, at := range rapid.SliceOfN(rapid.IntRange(start, start+250), 1, 4).Draw(t, "places") {
			content[at] = rapid.Byte().Draw(t, "byte")
		}
		if _, err := inspect("a.mp4", content); err != nil {
			t.Fatal(err)
		}
	})
}
