package ecb

import (
	"io/fs"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
	"cultureboard/internal/method"
	"cultureboard/internal/method/questions"
)

// All of this data is made up.
const (
	bucket       = "https://" + pictureHost + "/"
	madeUpImages = "country,category,sub_category,variant,T2I prompt,base\n" +
		"korea,toys,paper kite,,A kite.," + bucket + "kite.png\n" +
		"kenya,toys,ball,modern,A ball.," + bucket + "ball.png\n"
	madeUpMetrics = "step,image_path,aesthetic_score\n" +
		"step0_path,/run/ball.png,\nstep1_path,/run/kite_1.png,9\nstep0_path,/run/kite.png,4.5\n"
	lastAnswer    = "step0,korea,toys,paper_kite,general,Torn?,no,yes\n"
	madeUpAnswers = "step,country,category,sub_category,variant,question,expected_answer,actual_answer\n" +
		"step0,korea,toys,paper_kite,general,A kite?,yes,yes\n" +
		"step0,korea,toys,paper_kite,general,A brick?,no,no\n" +
		"1,korea,toys,paper_kite,general,A kite?,yes,no\n" +
		"step0,korea,toys,paper_kite,general,Flying?,yes,no\n" + lastAnswer
)

func madeUpFiles() fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range []string{"one", "two"} {
		files[imagesPath(name)] = &fstest.MapFile{Data: []byte(madeUpImages)}
		files[metricsPath(name)] = &fstest.MapFile{Data: []byte(madeUpMetrics)}
		files[answersPath(name)] = &fstest.MapFile{Data: []byte(madeUpAnswers)}
	}
	return files
}

func buildMadeUp(files fs.FS) ([]benchmark.Bundle, error) {
	folder := upstream.NewFolder(files, []upstream.File{{Path: answersPath("one"), Rows: 5}})
	return build(folder, []model{{folder: "one", name: "Made-up One"}, {folder: "two", name: "Made-up Two"}})
}

func TestTablesJoinOnThePrompt(t *testing.T) {
	bundles, err := buildMadeUp(madeUpFiles())
	if err != nil {
		t.Fatal(err)
	}
	want := []benchmark.Prompt{{
		ID: "korea/toys/paper_kite/general", Country: "KR", Text: "A kite.", Category: "toys",
		Attributes: map[string]string{"style": "general"},
		Questions: []benchmark.Question{
			{ID: "q1", Dimension: present, Text: "A kite?"}, {ID: "q2", Dimension: absent, Text: "A brick?", Expect: "no"},
			{ID: "q3", Dimension: present, Text: "Flying?"}, {ID: "q4", Dimension: absent, Text: "Torn?", Expect: "no"},
		},
	}}
	if got := bundles[0].Benchmark.Prompts; !reflect.DeepEqual(got, want) {
		t.Errorf("prompts: %+v", got)
	}
	const wantRecord = `{"prompt":"korea/toys/paper_kite/general","sample":"1","media":"` + bucket + `kite.png",` +
		`"external":{"aesthetic_score":4.5},"answers":{"q1":1,"q2":0,"q3":0,"q4":1}}` + "\n"
	var records strings.Builder
	run := bundles[0].Runs[1]
	if err := benchmark.WriteResults(&records, run.Samples); err != nil || records.String() != wantRecord {
		t.Errorf("records: %s (%v)", &records, err)
	}
	if !strings.Contains(run.Details.Notes, "leaves out 1 image") {
		t.Errorf("notes: %s", run.Details.Notes)
	}
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	images, metrics, answers := imagesPath("two"), metricsPath("two"), answersPath("two")
	for _, test := range []struct{ path, old, replacement, want string }{
		{images, "kenya", "atlantis", `line 3: country: unknown country "atlantis"`},
		{images, "modern", "baroque", `line 3: variant: unknown variant "baroque"`},
		{images, "kenya,toys,ball,modern", "korea,toys,paper_kite,general", "is given twice; it is also on line 2"},
		{images, "ball.png", "kite.png", `line 3: base: the image "kite.png" is given twice`},
		{images, bucket + "ball", "https://example.org/ball", "line 3: base: must be an address that starts " + bucket},
		{images, "A kite.", "A box kite.", "is worded otherwise"},
		{images, "T2I prompt", "prompt", "T2I prompt"},
		{metrics, "4.5", "45", "line 4: aesthetic_score: 45 is out of range"},
		{metrics, "ball.png", "doll.png", `has no image "doll.png"`},
		{metrics, "ball.png", "kite.png", `line 4: image_path: the image "kite.png" is given twice`},
		{metrics, "step0_path,/run/kite.png,4.5\n", "", "has no row for the image"},
		{answers, "Torn?,no,yes", "Torn?,no,maybe", `line 6: actual_answer: unknown answer "maybe"`},
		{answers, "Torn?,no,yes", "Torn?,,yes", "line 6: expected_answer: is required"},
		{answers, "Torn?", "Flying?", "line 6: question: is asked twice"},
		{answers, "Torn?", "Wet?", "has other questions"},
		{answers, "step0,korea", "0,korea", `line 2: step: unknown step "0"`},
		{answers, "paper_kite", "doll", `has no prompt "korea/toys/doll/general"`},
		{answers, lastAnswer, "", "has 3 questions"},
		{answers, ",no,yes\n", "", "line 6: the row has 6 cells"},
		{answersPath("one"), lastAnswer, "", "cut short: it ends after 4 rows"},
	} {
		files := datatest.Edited(madeUpFiles(), test.path, test.old, test.replacement)
		_, err := buildMadeUp(files)
		if err == nil || !strings.Contains(err.Error(), test.path) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s and %s", err, test.path, test.want)
		}
	}
}

func TestEveryFileIsNeeded(t *testing.T) {
	datatest.NeedsEveryFile(t, madeUpFiles(), buildMadeUp)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRealData(t *testing.T) {
	folder := upstream.NewFolder(datatest.Files(t, "ecb"), files())
	bundle := must(Build(folder))[0]
	b := bundle.Benchmark
	promptOf := func(sample benchmark.Sample) *benchmark.Prompt {
		at, _ := b.PromptIndex(sample.Prompt)
		return &b.Prompts[at]
	}

	t.Run("each image scores the authors' accuracy", func(t *testing.T) {
		bound := questions.New(b)
		scorer := must(bound.NewScorer(t.Context(), nil, method.Tools{}))
		score, compared := bound.Describe().Layout.Slot("score", benchmark.All), 0
		for i, name := range []string{"flux", "hidream", "nextstep", "qwen", "sd35"} {
			summary := "evaluation/output/" + name + "/cultural_metrics_summary.csv"
			theirs := map[string]float64{}
			for _, row := range must(folder.Table(summary, append([]string{"step", "accuracy"}, keyColumns...)...)) {
				if row.Field("step").Raw() == "step0" {
					theirs[readKey(row).ID], _ = row.Field("accuracy").Number()
				}
			}
			for _, sample := range bundle.Runs[i].Samples {
				ours := must(scorer.ScorePrompt(promptOf(sample), []benchmark.Sample{sample})).Tally[score]
				if want, found := theirs[sample.Prompt]; !found || ours != want {
					t.Errorf("%s, %s scores %v, not %v", name, sample.Prompt, ours, want)
				}
				compared++
			}
		}
		if compared != 2334 {
			t.Errorf("%d images, want 2,334", compared)
		}
	})

	t.Run("the first caveat's numbers are the data's", func(t *testing.T) {
		var asked, yes, expectYes, askedOfMatch, yesToMatch float64
		for _, run := range bundle.Runs {
			for _, sample := range run.Samples {
				answers := must(benchmark.EvidenceOf[questions.Evidence](sample)).Answers
				for _, question := range promptOf(sample).Questions {
					asked++
					yes += *answers[question.ID]
					expectYes += method.OneIf(question.Expect != "no")
					if strings.HasPrefix(question.Text, "Does the image match the prompt") {
						askedOfMatch++
						yesToMatch += *answers[question.ID]
					}
				}
			}
		}
		got := []float64{math.Round(100 * (1 - yes/asked)), yesToMatch, askedOfMatch, 100 * (1 - expectYes/asked)}
		if !reflect.DeepEqual(got, []float64{81, 1, 624, 50}) {
			t.Errorf("the data gives %v, but the caveat is %q", got, b.Caveats[0])
		}
	})
}
