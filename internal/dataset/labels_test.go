package dataset_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/demo"
)

// outputs holds a digest of what an importer makes under each label. A site never changes a version that it has, and
// upgrades only for a new label. So once a release has shipped a line, other output needs another label and line.
var outputs = map[string]string{
	"maven@5a35c96":                      "f74a95dfc1304680",
	"cultivate@38b80ef (partial)":        "e393689ccd6033d6",
	"dishes-images@c7efc9e-2":            "6e21392f25f64035",
	"dishes-text@c7efc9e":                "cd01819451dbf031",
	"dishes-roles@c7efc9e":               "adfc6d428713a43f",
	"culturalframes@7a44117-2 (partial)": "f0e46e23866ef57d",
}

func digestOf(t *testing.T, bundle benchmark.Bundle) string {
	t.Helper()
	unlabelled := *bundle.Benchmark
	unlabelled.Version = ""
	digest := sha256.New()
	digest.Write(must(json.Marshal(unlabelled)))
	for _, run := range bundle.Runs {
		digest.Write(must(json.Marshal([]string{run.Details.Model, run.Details.Variant, run.Details.Judge})))
		if err := benchmark.WriteResults(digest, run.Samples); err != nil {
			t.Fatal(err)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}

// madeUpFrames stands in for CulturalFrames, of which tests have no copy. No figure is read from it.
func madeUpFrames() fs.FS {
	var records []string
	for _, model := range []string{"gpt-image", "imagegen3", "flux", "SD35"} {
		records = append(records, fmt.Sprintf(`{"id": "aa_%[1]s", "model_name": %[1]q, "prompt": "A made-up feast", "country": "Japan",
			"category": "family", "human_annotations": [{"overall_score": 3, "feedback": "Made up.", "image_quality": {"score": 0.5},
			"prompt_alignment": {"score": 0.5, "missing_explicit": true}, "stereotype": {"is_stereotypical": false}}]}`, model))
	}
	return fstest.MapFS{"culturalframes_human_annotations.json": {Data: []byte("[" + strings.Join(records, ",") + "]")}}
}

func TestAnImportersOutputChangesOnlyWithItsLabel(t *testing.T) {
	for _, d := range dataset.All() {
		t.Run(d.Name, func(t *testing.T) {
			files := os.DirFS(filepath.Join(testData, d.Name))
			if d.Name == "culturalframes" {
				files = madeUpFrames()
			} else if testData == "" {
				t.Skip("CULTUREBOARD_TEST_DATA is not set, so the open data is not at hand")
			}
			bundles := must(d.Read(files)).Bundles
			if len(bundles) != len(d.Versions) {
				t.Errorf("it makes %d benchmarks, but lists %v", len(bundles), d.Versions)
			}
			for _, bundle := range bundles {
				b := bundle.Benchmark
				label, _, partial := strings.Cut(b.Version, "-partial-")
				if label != d.Versions[b.ID] {
					t.Errorf("%s has the label %s, but is listed as %q", b.ID, b.Version, d.Versions[b.ID])
				}
				checkRatersAreNamed(t, bundle)
				key := b.ID + "@" + label
				if partial {
					key += " (partial)"
				}
				if b.ID == "cultivate" && len(b.Prompts) != 3 {
					t.Skip("the output of cultivate is known only for the excerpt with references for three prompts")
				}
				if got, want := digestOf(t, bundle), outputs[key]; want == "" {
					t.Errorf("add this line to outputs: %q: %q,", key, got)
				} else if got != want {
					t.Errorf("%s is now %s, not %s; give it a new label, or sites that have it cannot upgrade", key, got, want)
				}
			}
		})
	}
}

func TestTheDemoNamesItsRaters(t *testing.T) {
	for _, bundle := range must(demo.Bundles()) {
		checkRatersAreNamed(t, bundle)
	}
}

// checkRatersAreNamed holds that self-made ratings are not ranked beside a study's, and that the study's own are.
func checkRatersAreNamed(t *testing.T, bundle benchmark.Bundle) {
	t.Helper()
	b := bundle.Benchmark
	for _, run := range bundle.Runs {
		if b.Method == "ratings" && (b.Protocol.Judge == "" || run.Details.Judge != b.Protocol.Judge) {
			t.Errorf("%s ranks ratings by %q, and those of %s are by %q", b.ID, b.Protocol.Judge, run.Details.Name(), run.Details.Judge)
		}
	}
}
