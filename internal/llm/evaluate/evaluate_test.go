package evaluate_test

import (
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"cultureboard/examples"
	"cultureboard/internal/intake"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/evaluate"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/progress"
)

// The whole way to a score is tested with the command. This needs limits that no flag sets.
func TestAZipThatWouldBeRefusedCostsNoCall(t *testing.T) {
	limits, folder, server := intake.DefaultLimits(), t.TempDir(), openaitest.New(t, openaitest.Options{})
	b, _, err := intake.ReadBenchmark(intake.Bytes("example", examples.For("descriptors").Benchmark), limits)
	if err != nil {
		t.Fatal(err)
	}
	if err := imaging.Save(imaging.New(8, 8, color.White), filepath.Join(folder, "fr-dinner.png")); err != nil {
		t.Fatal(err)
	}
	limits.UnpackedBytes = 10
	_, err = evaluate.Run(t.Context(), evaluate.Options{
		Benchmark: b, Samples: folder, Out: filepath.Join(folder, "out.zip"), Limits: limits, Side: 8,
		Judge: batch.Endpoint{Role: "judge", Model: openaitest.Judge, URL: server.URL}, Calls: batch.Config{CacheDir: t.TempDir(), Parallel: 1, Progress: progress.New(nil)},
	})
	if err == nil || !strings.Contains(err.Error(), "ends in .jsonl") || len(server.Requests()) > 0 {
		t.Errorf("%v after %d requests", err, len(server.Requests()))
	}
}
