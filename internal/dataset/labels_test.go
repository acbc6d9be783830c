package dataset_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/demo"
	"cultureboard/internal/datatest"
)

// partialOutputs is as PinnedDigest, for the two data sets of which tests have only a part.
var partialOutputs = map[string]string{
	"cultivate@38b80ef-2":      "fd993b97a34bf8cb",
	"culturalframes@7a44117-2": "f0e46e23866ef57d",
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
			files := madeUpFrames()
			if d.Name != "culturalframes" {
				files = datatest.Files(t, d.Name)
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
				key, want := b.ID+"@"+label, dataset.PinnedDigest(b)
				if partial {
					want = partialOutputs[key]
				}
				if b.ID == "cultivate" && len(b.Prompts) != 3 {
					t.Skip("the output of cultivate is known only for the excerpt with references for three prompts")
				}
				if got := must(dataset.Digest(bundle)); want == "" {
					t.Errorf("add this line to pinnedDigests: %q: %q,", key, got)
				} else if got != want {
					t.Errorf("%s is now %s, not %s; give it a new label, or sites that have it cannot upgrade", key, got, want)
				}
			}
		})
	}
}

func TestOnlyACopyThatGivesOtherResultsLosesThePinnedLabel(t *testing.T) {
	set := must(dataset.Find("transcreation"))
	read := func(change func(rows []string)) *benchmark.Benchmark {
		folder := t.TempDir()
		if err := os.CopyFS(folder, datatest.Files(t, set.Name)); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(folder, "human_evaluation", "part-1", "japan", "human_eval.csv")
		rows := slices.Collect(strings.Lines(strings.TrimSpace(string(must(os.ReadFile(path)))) + "\n"))
		change(rows)
		if err := os.WriteFile(path, []byte(strings.Join(rows, "")), 0o600); err != nil {
			t.Fatal(err)
		}
		return must(set.Read(os.DirFS(folder))).Bundles[0].Benchmark
	}
	if b := read(func(rows []string) { rows[0] = strings.ToUpper(rows[0]) }); b.Version != "ab319fd-2" {
		t.Errorf("with its header in capitals, it has the label %s", b.Version)
	}
	b := read(func(rows []string) { slices.Reverse(rows[1:]) })
	if !strings.HasPrefix(b.Version, "ab319fd-2-changed-") || !strings.Contains(b.Caveats[0], "japan/human_eval.csv") {
		t.Errorf("with its rows reversed, it has the label %s and the caveat %q", b.Version, b.Caveats[0])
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
