//go:build unix

package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
)

const (
	benchmarkID = "made-up"
	// An entry is large enough to be written in several statements, and for a kill to land among them.
	prompts, samplesPerPrompt = 90, 12
)

// results is a made-up results file, in a zip with the picture of its first sample.
type results struct {
	path         string
	zip, picture []byte
}

func makeResults(t *testing.T, seed uint64) *results {
	random := rand.New(rand.NewPCG(seed, 0))
	noise := image.NewGray(image.Rect(0, 0, 256, 256))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	var picture, records, packed bytes.Buffer
	must(t, png.Encode(&picture, noise))
	media := `"media": "first.png", `
	for i := range prompts * samplesPerPrompt {
		fmt.Fprintf(&records, `{%s"prompt": "p%d", "sample": %d, "ratings": [{"scores": {"fit": %d}}, {"scores": {"fit": %d}}]}`+"\n",
			media, i%prompts, i/prompts, 1+random.IntN(5), 1+random.IntN(5))
		media = ""
	}
	archive := zip.NewWriter(&packed)
	for name, content := range map[string][]byte{"results.jsonl": records.Bytes(), "first.png": picture.Bytes()} {
		file, err := archive.Create(name)
		must(t, err)
		_, err = file.Write(content)
		must(t, err)
	}
	must(t, archive.Close())
	made := &results{path: filepath.Join(t.TempDir(), "results.zip"), zip: packed.Bytes(), picture: picture.Bytes()}
	must(t, os.WriteFile(made.path, made.zip, 0o600))
	return made
}

// benchmarkFile writes a version. Each has a scale of its own, so that every figure shows which version it was scored on.
func benchmarkFile(t *testing.T, version int) string {
	list := make([]string, prompts)
	for i := range list {
		list[i] = fmt.Sprintf(`{"id": "p%d", "country": %q, "text": "Made-up prompt %d"}`, i, []string{"FR", "IR", "NG"}[i%3], i)
	}
	path := filepath.Join(t.TempDir(), "benchmark.json")
	must(t, os.WriteFile(path, fmt.Appendf(nil, `{"format": 1, "id": %q, "version": "%d", "title": "Made-up ratings", "modality": "image", "method": "ratings",
		"dimensions": [{"id": "fit", "scale": [1, %d]}], "prompts": [%s]}`, benchmarkID, version, 4+version, strings.Join(list, ",")), 0o600))
	return path
}

type scoring struct {
	results *results
	version string
}

// reference remembers what the score command, which has no database, makes of results.
type reference map[scoring][]benchmark.Score

func (r reference) scores(t *testing.T, of *results, version string) []benchmark.Score {
	t.Helper()
	key := scoring{of, version}
	if r[key] == nil {
		number, err := strconv.Atoi(version)
		must(t, err)
		var printed struct{ Scores []benchmark.Score }
		must(t, json.Unmarshal(run(t, "", "score", "--json", "--benchmark", benchmarkFile(t, number), of.path), &printed))
		r[key] = printed.Scores
	}
	return r[key]
}
