package registry_test

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/method"
	"cultureboard/internal/publish"
)

// standing gives the example a stands_for with a chain in it, and France a reference that stands for the two it had.
var standing = []string{
	`"prompts"`, `"stands_for": {"objects": {"spread": ["bread", "cheese board"], "loaf": ["bread"], "bun": ["loaf"]}}, "prompts"`,
	`"cheese board"`, `"SPREAD"`,
}

func inFrance(objects string) string {
	return `{"prompt": "fr-dinner", "descriptors": {"setting": ["loaf"], "objects": [` + objects + `]}}`
}

func TestAWordingIsScoredAsWhatItStandsFor(t *testing.T) {
	replacing, plain := exampleFrame(t, "descriptors", standing...), exampleFrame(t, "descriptors")
	for given, meant := range map[string]string{
		`" Loaf"`:                  `"bread"`,
		`"loaf", "bread", "drum"`:  `"bread", "drum"`,
		`"spread"`:                 `"bread", "cheese board"`,
		`"bun"`:                    `"loaf"`,
		`"rye loaf", "spread out"`: `"rye loaf", "spread out"`,
	} {
		got, want := score(t, replacing, inFrance(given)), score(t, plain, inFrance(meant))
		found := findings(t, got)
		for i, f := range found {
			// Only what the sample did not write itself has the words that it stands in for.
			isOwn, quoted := f.Kind == "matched" || f.Kind == "hallucinated", `"`+f.Text+`"`
			if isOwn && f.Dimension == "objects" && (strings.Contains(given, quoted) != (f.Written == "") || !strings.Contains(given, f.Written)) {
				t.Errorf("%s gives %+v", given, f)
			}
			found[i].Written = ""
		}
		if !reflect.DeepEqual(got.Tallies, want.Tallies) || !reflect.DeepEqual(found, findings(t, want)) {
			t.Errorf("%s gives %+v\nwant %+v", given, found, findings(t, want))
		}
	}
	if got, want := replacing.Method.Baseline(), plain.Method.Baseline(); !reflect.DeepEqual(got, want) {
		t.Errorf("the baseline is %+v\nwant %+v", got, want)
	}
}

func TestWhatAWordingStandsForIsNoSignOfCopying(t *testing.T) {
	scored := score(t, exampleFrame(t, "descriptors", standing...), inFrance(`"loaf", "spread"`))
	measures, err := scored.Blocks[0].ReadMeasures()
	if err != nil || measures[0].Written != 3 || measures[0].Copied != 1 {
		t.Errorf("%+v, %v", measures, err)
	}
}

// notingEmbedder gives every text the same vector.
type notingEmbedder struct{ asked []string }

func (e *notingEmbedder) Embed(_ context.Context, _ string, texts []string) ([][]float32, error) {
	e.asked = append(e.asked, texts...)
	return slices.Repeat([][]float32{{1, 0}}, len(texts)), nil
}

func TestTextsAreReplacedBeforeTheyAreEmbeddedOrMeasured(t *testing.T) {
	frame, embedder := exampleFrame(t, "descriptors", slices.Concat(standing, embedding)...), &notingEmbedder{}
	results, err := read(frame, `{"prompt": "fr-dinner", "descriptors": {"objects": ["bun"]}}`)
	if err != nil {
		t.Fatal(err)
	}
	_, err = publish.Score(t.Context(), frame, results.Samples, method.Tools{Embedder: embedder})
	if err != nil || !slices.Equal(embedder.asked, []string{"bread", "cheese board", "loaf"}) {
		t.Errorf("embedded %q, %v", embedder.asked, err)
	}

	const measured = `{"prompt": "fr-dinner", "align_per_descriptor_by_dimension": {"objects": {"bread": 0.9, "cheese board": 0}},` +
		`"hal_per_descriptor_by_dimension": {"objects": {"loaf": 0.9}}}`
	if got := figures(score(t, frame, measured))["align objects FR"]; got != 0.5 {
		t.Errorf("alignment from supplied similarities is %v", got)
	}
	for old, want := range map[string]string{
		"loaf": `stands for "bread" and "cheese board" in this benchmark`, "cheese board": `unknown reference "spread"`,
	} {
		if _, err := read(frame, strings.Replace(measured, old, "spread", 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}
