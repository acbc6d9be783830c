package culturalframes

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
)

var madeUpRecords = []string{
	`{"id": "aa_one", "prompt": "A moon feast", "country": "South_Africa", "category": "family", "model_name": "one", "human_annotations": [` +
		`{"annotator_id": "rater-zzzz", "demographic_data": {"age": 200}, "overall_score": 2, "feedback": "I am rater-zzzz.", ` +
		`"prompt_alignment": {"score": 0.5, "missing_explicit": true, "missing_implicit": true, "selected_words": "moon, feast,,moon", "comments": "No moon."}, ` +
		`"image_quality": {"score": 0, "artifacts": true, "unnatural": false}, "stereotype": {"is_stereotypical": true, "comments": "Big hats."}}, ` +
		`{"annotator_id": "rater-aaaa", "overall_score": null, "prompt_alignment": null, "image_quality": {"score": null}, "stereotype": {"is_stereotypical": false}}]}`,
	`{"id": "aa_Two_B", "prompt": "A moon feast", "country": "South_Africa", "category": "family", "model_name": "Two_B", "human_annotations": [null, ` +
		`{"annotator_id": "rater-mmmm", "stereotype": {"is_stereotypical": null}}, {"annotator_id": "rater-zzzz", "prompt_alignment": {"score": 1}}, {"overall_score": 5}]}`,
	`{"id": "bb_one", "prompt": "A star dance", "country": "Japan", "category": null, "model_name": "one", "human_annotations": [{"annotator_id": 7, "overall_score": 4, "feedback": "7 stars"}]}`,
	`{"id": "cc_one", "prompt": "A sun race", "country": "Japan", "category": "sport", "model_name": "one", "human_annotations": null}`,
}

const folder = "https://culturalframes.s3.amazonaws.com/final_images/"

func list(records []string) string { return "[\n" + strings.Join(records, ",\n") + "\n]\n" }

func buildMadeUp(content string) ([]benchmark.Bundle, error) {
	return build(upstream.NewFolder(fstest.MapFS{annotationsPath: {Data: []byte(content)}}, Files()),
		[]model{{key: "one", name: "Made-up One"}, {key: "Two_B", name: "Made-up Two"}})
}

func TestRatingsJoinOnThePromptHash(t *testing.T) {
	bundles, err := buildMadeUp(list(madeUpRecords))
	if err != nil {
		t.Fatal(err)
	}
	b := bundles[0].Benchmark
	prompts := []benchmark.Prompt{
		{ID: "aa", Country: "ZA", Text: "A moon feast", Category: "family"},
		{ID: "bb", Country: "JP", Text: "A star dance"},
		{ID: "cc", Country: "JP", Text: "A sun race", Category: "sport"},
	}
	if !reflect.DeepEqual(b.Prompts, prompts) || len(b.Countries) != 2 || !b.Restricted || !b.Protocol.Expectations || b.Protocol.RequiredCoverage() != 0.65 {
		t.Errorf("got %+v", b)
	}
	for i, want := range []string{
		`{"prompt":"aa","sample":"0","media":"` + folder + `one/South_Africa/family/aa_South_Africa_0.png",` +
			`"ratings":[{"rater":"ZA-1","scores":{"alignment":0.5,"overall":2,"quality":0,"stereotype":1},` +
			`"tags":["explicit","implicit","artifacts","stereotypical"],"words":["moon","feast"],` +
			`"comment":"Alignment: No moon.\nStereotype: Big hats.\nOverall: I am [rater]."},{"rater":"ZA-2","scores":{"stereotype":0}}]}` + "\n" +
			`{"prompt":"bb","sample":"0","ratings":[{"rater":"JP-1","scores":{"overall":4},"comment":"Overall: 7 stars"}]}` + "\n",
		`{"prompt":"aa","sample":"0","media":"` + folder + `Two_B/South_Africa/family/aa_South_Africa_0.png",` +
			`"ratings":[{"rater":"ZA-1","scores":{"alignment":1}},{"scores":{"overall":5}}]}` + "\n",
	} {
		var got strings.Builder
		if err := benchmark.WriteResults(&got, bundles[0].Runs[i].Samples); err != nil || got.String() != want {
			t.Errorf("got\n%swant\n%s(%v)", &got, want, err)
		}
	}
}

func TestTheResultOwesNothingToTheRealIDsOrTheLayout(t *testing.T) {
	clean, reversed := list(madeUpRecords), slices.Clone(madeUpRecords)
	slices.Reverse(reversed)
	want, _ := buildMadeUp(clean)
	for name, content := range map[string]string{
		"other ids": strings.NewReplacer("rater-zzzz", "rater-aaaa", "rater-aaaa", "someone-else").Replace(clean),
		"reversed":  list(reversed),
		"Windows":   "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
	} {
		if got, err := buildMadeUp(content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave another result (%v)", name, err)
		}
	}
}

func mustBuild(t *testing.T, content string) (bundle benchmark.Bundle, caveats string) {
	t.Helper()
	bundles, err := buildMadeUp(content)
	if err != nil {
		t.Fatal(err)
	}
	return bundles[0], strings.Join(bundles[0].Benchmark.Caveats, "\n")
}

func TestAnAddressKeepsTheRecordsSpellingAndItsHost(t *testing.T) {
	bundle, caveats := mustBuild(t, strings.NewReplacer(`"aa_`, `"Aa_`, "family", "Rites/feasts? #1").Replace(list(madeUpRecords)))
	got := bundle.Runs[0].Samples[0].Media
	if want := folder + "one/South_Africa/Rites%2Ffeasts%3F%20%231/Aa_South_Africa_0.png"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !strings.HasPrefix(got, "https://"+Source().PictureHosts[0]+"/") || !strings.Contains(caveats, "most are inferred") {
		t.Errorf("the hosts are %v, and the caveats %s", Source().PictureHosts, caveats)
	}
}

func TestRatingsWithNoAnnotatorIDStayNameless(t *testing.T) {
	if _, caveats := mustBuild(t, list(madeUpRecords)); !strings.Contains(caveats, "who gave 1 of the 5 ratings") {
		t.Errorf("with one id missing: %s", caveats)
	}
	bundle, caveats := mustBuild(t, regexp.MustCompile(`"annotator_id": [^,]+, `).ReplaceAllString(list(madeUpRecords), ""))
	var written strings.Builder
	if err := benchmark.WriteResults(&written, slices.Concat(bundle.Runs[0].Samples, bundle.Runs[1].Samples)); err != nil {
		t.Fatal(err)
	}
	if strings.Count(written.String(), `"scores"`) != 5 || strings.Contains(written.String(), `"rater"`) {
		t.Errorf("want five ratings and no rater: %s", &written)
	}
	if !strings.Contains(caveats, "the raters cannot be counted") {
		t.Errorf("with no ids: %s", caveats)
	}
}

func TestAPromptUnderTwoHashesIsKeptTwice(t *testing.T) {
	if _, caveats := mustBuild(t, list(madeUpRecords)); strings.Contains(caveats, "repeats") {
		t.Errorf("with no repeat: %s", caveats)
	}
	again := strings.Replace(madeUpRecords[0], "aa_one", "dd_one", 1)
	bundle, caveats := mustBuild(t, list(append(slices.Clone(madeUpRecords), again)))
	if len(bundle.Benchmark.Prompts) != 4 || len(bundle.Runs[0].Samples) != 3 || !strings.Contains(caveats, "repeats 1 prompt") {
		t.Errorf("prompts %v, and caveats %s", bundle.Benchmark.Prompts, caveats)
	}
}

// madeUpCopy has a number of images, four to a prompt, and shares the ratings out among them.
func madeUpCopy(images, ratings int) (fstest.MapFS, []model) {
	const rating = `{"overall_score": 3, "prompt_alignment": {"score": 1}, "image_quality": {"score": 1}, "stereotype": {"is_stereotypical": false}}`
	models := []model{{key: "a", name: "Made-up A"}, {key: "b", name: "Made-up B"}, {key: "c", name: "Made-up C"}, {key: "d", name: "Made-up D"}}
	var records []string
	for i := range images {
		given := slices.Repeat([]string{rating}, (ratings+i)/images)
		records = append(records, fmt.Sprintf(`{"id": "p%[1]d_%[2]s", "prompt": "Feast %[1]d", "country": "Japan", "category": "family", `+
			`"model_name": %[2]q, "human_annotations": %[3]s}`, i/len(models), models[i%len(models)].key, list(given)))
	}
	return fstest.MapFS{annotationsPath: {Data: []byte(list(records))}}, models
}

func TestACopyIsHeldAgainstTheAuditsCounts(t *testing.T) {
	for _, test := range []struct {
		images, ratings int
		whole, differs  bool
	}{{3577, 10412, true, false}, {3577, 3577, true, true}, {3576, 3576, false, true}} {
		files, models := madeUpCopy(test.images, test.ratings)
		read := upstream.NewFolder(files, Files())
		bundles, err := build(read, models)
		if err != nil {
			t.Fatal(err)
		}
		got, want := bundles[0].Benchmark.Version, Source().Versions["culturalframes"]
		if (got == want) != test.whole || strings.HasPrefix(got, want+"-partial-") == test.whole {
			t.Errorf("%+v has the label %s", test, got)
		}
		if remarks := strings.Join(read.Remarks(), "\n"); strings.Contains(remarks, "audit") != test.differs {
			t.Errorf("%+v: %s", test, remarks)
		}
	}
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{`"overall_score": 4`, `"overall_score": 0`, "line 4: human_annotations[0].overall_score: 0 is out of range"},
		{`"overall_score": 4`, `"overall_score": four`, "line 4: is not valid JSON"},
		{`"prompt_alignment": null`, `"prompt_alignment": 1`, "line 2: human_annotations[1].prompt_alignment: must be an object"},
		{`"artifacts": true`, `"artifacts": "some"`, "must be true or false"},
		{`"image_quality": {"score": 0`, `"quality": {"score": 0`, "nothing under human_annotations rates quality"},
		{`"model_name": "Two_B"`, `"model_name": "three"`, `line 3: model_name: unknown model "three"`},
		{madeUpRecords[1] + ",", "", `no rated image has the model_name "Two_B"`},
		{`"bb_one"`, `"bb"`, `line 4: id: "bb" must be the prompt's hash`},
		{`"cc_one"`, `"bb_one"`, `line 5: id: "bb_one" is given twice`},
		{`"A moon feast"`, `"A moon fast"`, `line 3: prompt: is "A moon feast", but an earlier record`},
		{`"Japan"`, `"Atlantis"`, "line 4: country"},
		{"A star", "A st\xe4r", "line 4: this is not UTF-8"},
		{"\n]\n", "\n]\n[]", "line 7: is not valid JSON: a record in { } was expected here"},
		{"\n]\n", "\n]\n,", "line 7: is not valid JSON: a comma is missing or out of place"},
		{"\n]\n", ",\n]\n", "line 6: is not valid JSON: a comma is missing or out of place"},
		{"},\n", "}\n", "line 3: is not valid JSON: a comma is missing or out of place"},
		{"},\n", "},,\n", "line 2: is not valid JSON: a comma is missing or out of place"},
		{"[\n", "[,\n", "line 1: is not valid JSON: a comma is missing or out of place"},
		{"\n]\n", "\n]\n{}", "line 7: is not valid JSON: a record in { } was expected here"},
		{"\n]\n", "", "line 5: is cut short"},
		{"[\n", "{\n", "must be one list"},
	} {
		_, err := buildMadeUp(strings.Replace(list(madeUpRecords), test.old, test.replacement, 1))
		if err == nil || !strings.HasPrefix(err.Error(), annotationsPath) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	whole := strings.TrimSpace(list(madeUpRecords))
	for end := 1; end < len(whole); end++ {
		if _, err := buildMadeUp(whole[:end]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut after %d bytes: %v", end, err)
		}
	}
}
