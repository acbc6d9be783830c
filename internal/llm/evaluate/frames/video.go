package frames

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"os/exec"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// CheckFFmpeg says how to get the programs that OfVideo runs, if they are absent.
func CheckFFmpeg() error {
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			return benchmark.Errorf(benchmark.Unavailable,
				"cutting frames from videos needs ffmpeg, and %s is not on the PATH; on Debian or Ubuntu, run: apt install ffmpeg", program)
		}
	}
	return nil
}

// OfVideo splits a video's frames into `count` equal runs, and gives the middle one of each, in order and no larger
// than `side` either way. A video with fewer frames gives them all.
func OfVideo(ctx context.Context, path string, count, side int) ([][]byte, error) {
	// The prefix keeps a name from being read as an option or an address.
	input := []string{"-v", "error", "-protocol_whitelist", "file", "-i", "file:" + path}
	total, err := countFrames(ctx, input)
	if err != nil {
		return nil, err
	}
	count = min(count, total)
	picks := make([]string, count)
	for i := range picks {
		picks[i] = fmt.Sprintf("eq(n,%d)", (2*i+1)*total/(2*count))
	}
	// At one frame a second in and out, no version of ffmpeg repeats or drops any.
	filter := "select='" + strings.Join(picks, "+") + "',setpts=N/TB"
	output, err := run(ctx, "ffmpeg", slices.Concat([]string{"-nostdin", "-xerror"}, input, []string{
		"-map", "0:v:0", "-vf", filter, "-r", "1", "-frames:v", fmt.Sprint(count),
		"-pix_fmt", "rgb24", "-c:v", "png", "-compression_level", "0", "-f", "image2pipe", "-",
	}))
	if err != nil {
		return nil, err
	}
	frames, pictures := make([][]byte, count), bytes.NewReader(output)
	for i := range frames {
		picture, err := png.Decode(pictures)
		if err != nil {
			return nil, fmt.Errorf("ffmpeg gave %d of %s", i, text.Count(count, "frame"))
		}
		if frames[i], err = shrink(picture, side); err != nil {
			return nil, err
		}
	}
	return frames, nil
}

// countFrames decodes the video, since a header may state no count, or a wrong one.
func countFrames(ctx context.Context, input []string) (int, error) {
	options := []string{"-select_streams", "v:0", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "json"}
	output, err := run(ctx, "ffprobe", slices.Concat(input, options))
	if err != nil {
		return 0, err
	}
	var probed struct {
		Streams []struct {
			Frames int `json:"nb_read_frames,string"`
		}
	}
	if json.Unmarshal(output, &probed) != nil || len(probed.Streams) == 0 || probed.Streams[0].Frames == 0 {
		return 0, errors.New("ffprobe finds no frame in it")
	}
	return probed.Streams[0].Frames, nil
}

// run takes any message for a failure: ffmpeg conceals damage, which the judge would then blame on the model.
func run(ctx context.Context, program string, args []string) ([]byte, error) {
	var stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if first, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); first != "" {
		return nil, fmt.Errorf("%s says %s", program, text.Quote(first))
	} else if err != nil {
		return nil, fmt.Errorf("%s failed: %w", program, err)
	}
	return output, nil
}
