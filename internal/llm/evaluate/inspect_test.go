package evaluate_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/intake"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/evaluate"
	"cultureboard/internal/llm/evaluate/frames"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/progress"
)

func TestAFileIsJudgedAndPackedAsWhatItHolds(t *testing.T) {
	for _, c := range []struct {
		modality, source, name, packedAs string
		pictures                         int
	}{
		{"image", "jpeg-named-png/jpeg-as.png", "a.png", ".jpg", 1},
		{"video", "jpeg-named-png/jpeg-as.png", "a.mp4", ".jpg", 1},
		{"video", "clip.mp4", "a.png", ".mp4", 3},
		{"video", "clip.webm", "a.mp4", ".webm", 3},
		{"video", "animated.gif", "a.jpg", ".gif", 3},
	} {
		t.Run(c.packedAs+" as "+c.name, func(t *testing.T) {
			if err := frames.CheckFFmpeg(); err != nil && c.pictures > 1 {
				t.Skip(err)
			}
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			limits, folder, server := intake.DefaultLimits(), t.TempDir(), openaitest.New(t, openaitest.Options{})
			b, _, err := intake.ReadBenchmark(intake.Bytes("example", examples.For("descriptors").Benchmark), limits)
			check(err)
			b.Modality = c.modality
			content, err := os.ReadFile(filepath.Join("..", "..", "intake", "media", "testdata", c.source))
			check(err)
			check(os.WriteFile(filepath.Join(folder, c.name), content, 0o600))
			manifest, out := filepath.Join(folder, "samples.csv"), filepath.Join(folder, "out.zip")
			check(os.WriteFile(manifest, []byte("prompt,media\nfr-dinner,"+c.name+"\n"), 0o600))
			_, err = evaluate.Run(t.Context(), evaluate.Options{
				Benchmark: b, Samples: manifest, Out: out, Limits: limits, Side: 32, Frames: 3,
				Judge: batch.Endpoint{Role: "judge", Model: openaitest.Judge, URL: server.URL},
				Calls: batch.Config{CacheDir: t.TempDir(), Parallel: 1, Progress: progress.New(nil)},
			})
			check(err)
			if got := len(server.Chats()[0].Pictures); got != c.pictures {
				t.Errorf("the judge saw %d pictures, want %d", got, c.pictures)
			}
			packed, err := zip.OpenReader(out)
			check(err)
			if name := packed.File[1].Name; filepath.Ext(name) != c.packedAs {
				t.Errorf("it is packed as %s", name)
			}
			check(packed.Close())
		})
	}
}
