package intake_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/store/blob"
)

func mediaOf(results *intake.Results) (named, checked []string) {
	for _, sample := range results.Samples {
		named = append(named, sample.Media)
	}
	for _, item := range results.Media {
		checked = append(checked, item.Path)
	}
	return named, checked
}

func TestMediaIsFoundHoweverItsPathIsSpelt(t *testing.T) {
	given := file(naming(`images\b.png`, "./images/b.png", "f\u00eate/caf\u00e9.png", "fe\u0302te//cafe\u0301.png", "https://example.org/a.png", ""))
	given.Media = fstest.MapFS{"images/b.png": {Data: picture(2)}, "f\u00eate/cafe\u0301.png": {Data: picture(3)}, "unnamed.png": {}}
	results := must(intake.ReadResults(given, exampleBenchmark(t, "facets"), intake.DefaultLimits()))
	named, checked := mediaOf(results)
	if !slices.Equal(named, []string{"images/b.png", "images/b.png", "fête/café.png", "fête/café.png", "https://example.org/a.png", ""}) ||
		!slices.Equal(checked, []string{"fête/café.png", "images/b.png"}) {
		t.Errorf("named %q, checked %q", named, checked)
	}
	if kept, err := media.Store(t.Context(), blob.NewFolder(t.TempDir()), results.MediaFiles, results.Media); err != nil || kept[0].Width != 3 {
		t.Errorf("kept %+v, %v", kept, err)
	}
}

func TestProblemsOfMediaJoinTheOthers(t *testing.T) {
	given := file(naming("absent.png", "cut.png", "large.png", "png.jpg", "../a.png", "/a.png", `C:\a.png`, "absent.png") + `{"prompt": "fr"}`)
	given.Media = fstest.MapFS{"cut.png": {Data: picture(2)[:45]}, "large.png": {Data: picture(11)}, "png.jpg": {Data: picture(2)}}
	limits := intake.DefaultLimits()
	limits.Media.Pixels = 100
	_, err := intake.ReadResults(given, exampleBenchmark(t, "facets"), limits)
	hasProblems(t, err, `line 1: media: "absent.png" is missing`, `line 2: media: "cut.png" is corrupt`, `line 3: media: "large.png" is too large`,
		"line 5: media: …outside", "line 6: media: …outside", "line 7: media: …outside", "line 9: prompt")

	_, err = readResults(t, "facets", naming("a.png"))
	hasProblems(t, err, "line 1: media: …no media came with this file")
}

func TestMediaCanBeIgnoredOrTrusted(t *testing.T) {
	b, limits := exampleBenchmark(t, "facets"), intake.DefaultLimits()
	given := file(naming("/elsewhere/a.png", "https://example.org/a.png"))
	given.IgnoreMedia = true
	results := must(intake.ReadResults(given, b, limits))
	if named, checked := mediaOf(results); !slices.Equal(named, []string{"", "https://example.org/a.png"}) || checked != nil {
		t.Errorf("ignored: named %q, checked %q", named, checked)
	}

	run := benchmark.Run{Samples: results.Samples[:1], Media: fstest.MapFS{}}
	run.Samples[0].Media = "./a.png"
	if named, checked := mediaOf(must(intake.CheckSamples("", run.Samples, b, limits))); named[0] != "./a.png" || checked != nil {
		t.Errorf("trusted: named %q, checked %q", named, checked)
	}
	_, err := intake.CheckRun("", run, b, limits)
	hasProblems(t, err, `"a.png" is missing`)
	run.Media = fstest.MapFS{"a.png": {Data: picture(2)}}
	if _, checked := mediaOf(must(intake.CheckRun("", run, b, limits))); !slices.Equal(checked, []string{"a.png"}) {
		t.Errorf("checked %q", checked)
	}
}
