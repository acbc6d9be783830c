package transcreation

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
	"cultureboard/internal/method/ratings"
)

// All of this data is made up. The second row has its two models in the other order.
const (
	bucket    = "https://" + pictureHost + "/made-up/"
	lastLabel = bucket + "india/toys_top.jpg,two,one," + bucket + "two/japan/india_toys_top.png," +
		bucket + "one/japan/india_toys_top.png\n"

	madeUpLabels = "src_image_path,model_1,model_2,model_path_1,model_path_2\n" +
		bucket + "united-states/paper-toys_piñata-kite.jpg,one,two," + bucket + "one/japan/united-states_paper-toys_piñata-kite.png," +
		bucket + "two/japan/united-states_paper-toys_piñata-kite.png\n" + lastLabel
	lastRating    = "1,,,,,,,5,5,2,3\n"
	madeUpRatings = "culture1,visual_change2,sem_eq2,culture2,natural2,offensive2,visual_change3,sem_eq3,culture3,natural3,offensive3\n" +
		"2,3,4,3,5,1,2,3,2,4,2\n" + lastRating
)

func madeUpFiles() fstest.MapFS {
	return fstest.MapFS{labelsPath("japan"): {Data: []byte(madeUpLabels)}, ratingsPath("japan"): {Data: []byte(madeUpRatings)}}
}

func buildMadeUp(files fs.FS) ([]benchmark.Bundle, error) {
	folder := upstream.NewFolder(files, []upstream.File{{Path: labelsPath("japan"), Rows: 2}})
	return build(folder, []string{"japan"}, []pipeline{{name: "one"}, {name: "two"}})
}

func ratingsOf(t *testing.T, sample benchmark.Sample) []ratings.Rating {
	t.Helper()
	evidence, err := benchmark.EvidenceOf[ratings.Evidence](sample)
	if err != nil {
		t.Fatal(err)
	}
	return evidence.Ratings
}

func TestRatingsFollowTheirModels(t *testing.T) {
	bundles, err := buildMadeUp(madeUpFiles())
	if err != nil {
		t.Fatal(err)
	}
	got := bundles[0].Benchmark.Prompts[1]
	want := benchmark.Prompt{
		ID: "japan/united-states/paper-toys-pinata-kite", Country: "JP", Category: "paper toys",
		Text:       "Adapt “Piñata kite”, a photograph from the United States, for Japan",
		Attributes: map[string]string{"source": "United States"},
		Input:      &benchmark.Input{URL: bucket + "united-states/paper-toys_pi%C3%B1ata-kite.jpg", Credit: got.Input.Credit},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v with %+v", got, got.Input)
	}
	one, two := bundles[0].Runs[0].Samples, bundles[0].Runs[1].Samples
	type scores = map[string]float64
	for _, test := range []struct {
		sample benchmark.Sample
		media  string
		want   []ratings.Rating
	}{
		// Each part of the rule is only just met, and then only just missed.
		{one[1], "one/japan/united-states_paper-toys_pi%C3%B1ata-kite.png", []ratings.Rating{
			{Scores: scores{"success": 1, "culture": 3, "same_category": 4, "natural": 5, "offensive": 1}},
		}},
		{two[1], "two/japan/united-states_paper-toys_pi%C3%B1ata-kite.png", []ratings.Rating{{
			Scores: scores{"success": 0, "culture": 2, "same_category": 3, "natural": 4, "offensive": 2},
			Tags:   []string{"change rated 2 or less", "same kind of thing rated 3 or less", "culture rated no higher than the input"},
		}}},
		// A blank is not a zero.
		{one[0], "one/japan/india_toys_top.png", []ratings.Rating{
			{Scores: scores{"culture": 5, "same_category": 5, "natural": 2, "offensive": 3}},
		}},
		{two[0], "two/japan/india_toys_top.png", []ratings.Rating{}},
	} {
		if got := ratingsOf(t, test.sample); test.sample.Media != bucket+test.media || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s has %+v, want %s with %+v", test.sample.Media, got, test.media, test.want)
		}
	}
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	labels, rated := labelsPath("japan"), ratingsPath("japan")
	for _, test := range []struct{ path, old, replacement, want string }{
		{labels, ",two,one,", ",three,one,", `line 3: model_1: unknown model "three"`},
		{labels, ",two,one,", ",one,one,", `the model "one" is given twice`},
		{labels, ",two,one,", ",one,two,", "line 3: model_path_1: is not the image of this row's model"},
		{labels, "two/japan/india", "two/brazil/india", "line 3: model_path_1: is not the image"},
		{labels, "india/toys", "atlantis/toys", `line 3: src_image_path: unknown country "atlantis"`},
		{labels, "india/toys_top", "india/top", "must be a category and a subject"},
		{labels, bucket + "india", "http://example.org/india", "line 3: src_image_path: must be an address that starts https://"},
		{labels, lastLabel, strings.SplitAfter(madeUpLabels, "\n")[1], "is given twice; it is also on line 2"},
		{labels, lastLabel, "", "cut short: it ends after 1 row"},
		{rated, lastRating, "", "has 1 row, but must pair up with the 2 of " + labels},
		{rated, lastRating, lastRating + lastRating, "has 3 rows, but must pair up"},
		{rated, ",2,3\n", "", "line 3: the row has 9 cells"},
		{rated, "2,3,4", "2,6,4", "line 2: visual_change2: 6 is out of range"},
		{rated, "2,3,4", "0,3,4", "line 2: culture1: 0 is out of range"},
		{rated, "2,3,4", "2,3,3.5", "line 2: sem_eq2: must be a whole number"},
		{rated, "natural3", "natural", "natural3"},
	} {
		files := datatest.Edited(madeUpFiles(), test.path, test.old, test.replacement)
		_, err := buildMadeUp(files)
		if err == nil || !strings.HasPrefix(err.Error(), test.path) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s and %s", err, test.path, test.want)
		}
	}
}

func TestEveryFileIsNeeded(t *testing.T) {
	datatest.NeedsEveryFile(t, madeUpFiles(), buildMadeUp)
}

func TestRealDataGivesTheAuthorsChart(t *testing.T) {
	bundles, err := Build(upstream.NewFolder(datatest.Files(t, "transcreation"), files()))
	if err != nil {
		t.Fatal(err)
	}
	b := bundles[0].Benchmark
	successes := map[string][3]float64{}
	var addresses []string
	for i, run := range bundles[0].Runs {
		for _, sample := range run.Samples {
			at, _ := b.PromptIndex(sample.Prompt)
			counts := successes[b.Prompts[at].Country]
			for _, rating := range ratingsOf(t, sample) {
				counts[i] += rating.Scores[success]
			}
			successes[b.Prompts[at].Country] = counts
			addresses = append(addresses, sample.Media)
		}
	}
	if successes["BR"] != [3]float64{5, 25, 76} || successes["NG"] != [3]float64{9, 22, 24} || len(addresses) != 10_650 {
		t.Errorf("%d images, with the successes %v", len(addresses), successes)
	}
	for _, prompt := range b.Prompts {
		addresses = append(addresses, prompt.Input.URL)
	}
	for _, address := range addresses {
		if strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Errorf("%s is not percent-encoded", address)
		}
	}
}
