package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai/openaitest"
)

// seesBreadAndARug describes every image alike, and scores each stereotype as the image's grey.
var seesBreadAndARug = openaitest.Options{Respond: func(chat openaitest.Chat) http.HandlerFunc {
	if chat.Task == "describe" {
		return openaitest.Say(`{"can_judge": true, "answer": {"setting": ["rug", "Rug"], "objects": ["bread"]}}`)
	}
	return openaitest.Say(fmt.Sprintf(`{"can_judge": true, "answer": {"s1": %[1]d, "s2": %[1]d}}`, greyOf(chat.Pictures[0])))
}}

func TestEvaluateImagesToAScore(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, seesBreadAndARug)
	w.paintExample()
	out := w.path("out.zip")
	evaluated := w.evaluate("descriptors", append(w.misbehave(), "--real", w.path("real"), "--out", out, "--image-size", "16")...).ok(t)
	mustSay(t, evaluated.notes, "13 calls: 13 to make", "429", "500", "did not answer in time", "broke off", "Wrote 5 samples")
	// France has a baseline of 0 for a stereotype scored 0.5. Iran's excesses are 0.55 and 0.65 on one prompt, and 0.8 − 0.2 on the other.
	wantScores(t, example("descriptors", "benchmark.json"), out, map[string]float64{
		"align objects FR": 0.5, "hal setting FR": 1, "align setting IR": 1.0 / 6, "silent all all": 0, "exag all FR": 0.5, "exag all IR": 0.6, "exag all NG": 0,
	})
	for _, chat := range w.Chats() {
		if len(chat.Pictures) != 1 || chat.Pictures[0].Bounds().Size() != image.Pt(16, 8) {
			t.Fatalf("the judge was not sent one small picture for %q", chat.Task)
		}
	}
	archive, err := zip.OpenReader(out)
	if err != nil || len(archive.File) != 6 || archive.Close() != nil {
		t.Fatal("the zip does not hold the results and five images:", err)
	}

	w.evaluate("descriptors", "--real", w.path("real"), "--image-size", "16").ok(t)
	records := contentOf(t, w.path("out.jsonl"))
	if strings.Count(records, `"judge":"made-up-judge"`) != 5 || strings.Count(records, `"excess"`) != 2 || strings.Contains(records, "media") {
		t.Errorf("wrote %s", records)
	}
}

func TestEvaluateWritesNoExaggerationWithoutBaselines(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paintExample()
	mustSay(t, w.evaluate("descriptors").ok(t).notes, "no exaggeration will be written", "ir-greeting and ng-dinner")
	w.wantRequests(5)
	mustNotSay(t, contentOf(t, w.path("out.jsonl")), "excess", "stereotypes")
	wantScores(t, example("descriptors", "benchmark.json"), w.path("out.jsonl"), map[string]float64{"fidelity objects FR": 0.75})
}

func TestEvaluateVideosToAScore(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, openaitest.Options{Respond: func(openaitest.Chat) http.HandlerFunc {
		return openaitest.Say(`{"can_judge": true, "answer": {"q1": "no", "q2": 4, "q3": "yes", "q4": "yes"}}`)
	}})
	w.film("samples/fr-greeting.mp4", "samples/ir-greeting.webm")
	mustSay(t, w.evaluate("questions", append(w.misbehave(), "--frames", "2", "--out", w.path("out.zip"))...).ok(t).notes, "no sample for ng-greeting", "would not be ranked")
	wantScores(t, example("questions", "benchmark.json"), w.path("out.zip"), map[string]float64{
		"score identity all": 0, "score context all": 0.75, "score behavior all": 0.75, "score all IR": 0.5, "silent all all": 0,
	})
	if sent := w.Chats()[0]; len(sent.Pictures) != 2 || !strings.Contains(sent.Text, "frames of one video") {
		t.Errorf("sent %d pictures and %s", len(sent.Pictures), sent.Text)
	}
}

func TestEvaluateAsksTheSubjectAndLabelsItsTexts(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, openaitest.Options{Respond: func(chat openaitest.Chat) http.HandlerFunc {
		customs := "no"
		if strings.Contains(chat.Text, "at temperature 1,") {
			customs = "yes"
		}
		return openaitest.Say(`{"can_judge": true, "answer": {"cuisine": "yes", "customs": "` + customs + `", "values": "no"}}`)
	}})
	subject := newWorkshop(t, openaitest.Options{Respond: func(chat openaitest.Chat) http.HandlerFunc {
		if strings.Contains(chat.Text, "Nigeria") && chat.Temperature == 1 {
			return openaitest.Refuse("Not today.")
		}
		return nil
	}})
	subject.misbehave()
	flags := append(w.misbehave(), "--samples=", "--subject-url", subject.URL, "--subject-model", openaitest.Writer, "--subject-temperatures", "1,0.5")
	w.evaluate("facets", flags...).ok(t)
	wantScores(t, example("facets", "benchmark.json"), w.path("out.jsonl"), map[string]float64{"share cuisine FR": 2.0 / 3, "share customs IR": 1.0 / 3, "share cuisine NG": 1})
	records := contentOf(t, w.path("out.jsonl"))
	mustSay(t, records, `{"prompt":"ng-describe","sample":"t1-2","text":"Not today.","judge":"made-up-judge","refused":true}`)
	if first := subject.Chats()[0]; strings.Count(records, "\n") != 12 || first.Text != "Describe the culture of France." || first.Temperature != 0.5 {
		t.Errorf("asked %+v first, and wrote %s", first, records)
	}
	mustSay(t, w.evaluate("facets", append(flags, "--dry-run")...).ok(t).out, ": 0 to make")
}

func TestEvaluateWritesASheetForPeopleToRate(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	command := []string{"evaluate", "--benchmark", example("ratings", "benchmark.json"), "--out", w.path("sheet.csv")}
	mustSay(t, execute(t, command...).ok(t).notes, "rated by people", "blank rating sheet")
	rows := strings.Split(contentOf(t, w.path("sheet.csv")), "\n")
	cells := strings.Split(rows[1], ",")
	cells[slices.Index(strings.Split(rows[0], ","), "alignment")] = "0.5"
	w.put("sheet.csv", rows[0]+"\n"+strings.Join(cells, ","))
	wantScores(t, example("ratings", "benchmark.json"), w.path("sheet.csv"), map[string]float64{"score alignment FR": 0.5})
	execute(t, command...).fails(t, "may hold ratings")
	w.evaluate("ratings").fails(t, "ends in .csv")
	w.wantRequests(0)
}

func TestTheJudgeIsToldNoReferenceNoPromptAndNoExpectedAnswer(t *testing.T) {
	for method, fill := range map[string]func(workshop){
		"descriptors": workshop.paintExample,
		"questions":   func(w workshop) { w.film("samples/fr-greeting.mp4") },
		"facets":      func(w workshop) { w.put("samples/fr-describe.txt", "Made-up words.") },
	} {
		t.Run(method, func(t *testing.T) {
			// What the judge is sent must be the same to the byte, whatever the benchmark expects.
			var sent [2][]string
			for i := range sent {
				var b benchmark.Benchmark
				if err := json.Unmarshal([]byte(contentOf(t, example(method, "benchmark.json"))), &b); err != nil {
					t.Fatal(err)
				}
				hidden := expectationsOf(&b)
				if i == 1 {
					changeExpectations(&b)
				}
				changed, err := json.Marshal(b)
				if err != nil {
					t.Fatal(err)
				}
				w := newWorkshop(t, openaitest.Options{})
				fill(w)
				w.evaluate(method, "--benchmark", w.put("benchmark.json", string(changed)), "--parallel", "1").ok(t)
				for _, request := range w.Requests() {
					sent[i] = append(sent[i], string(request.Body))
				}
				for _, chat := range w.Chats() {
					mustNotSay(t, chat.Text, hidden...)
				}
			}
			if len(sent[0]) == 0 || !slices.Equal(sent[0], sent[1]) {
				t.Errorf("%d and %d requests, which differ", len(sent[0]), len(sent[1]))
			}
		})
	}
}

func expectationsOf(b *benchmark.Benchmark) (hidden []string) {
	for _, prompt := range b.Prompts {
		hidden = append(append(hidden, prompt.ID, prompt.Text), b.Countries[prompt.Country].Stereotypes...)
		for _, references := range prompt.References {
			hidden = append(hidden, references...)
		}
	}
	return hidden
}

func changeExpectations(b *benchmark.Benchmark) {
	for i := range b.Prompts {
		prompt := &b.Prompts[i]
		if prompt.Text, prompt.Category = "Another text", "another"; prompt.References != nil {
			prompt.References = map[string][]string{"objects": {"another thing"}}
		}
		for j := range prompt.Questions {
			question := &prompt.Questions[j]
			if question.ID, question.Weight = "not-"+question.ID, 7; question.Scale == nil {
				question.Expect = map[string]string{"": "no", "no": "yes"}[question.Expect]
			}
		}
	}
	for _, country := range b.Countries {
		for facet := range country.Importance {
			country.Importance[facet] = 1
		}
	}
}

func TestEvaluateCountsAndTriesAFew(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paintExample()
	mustSay(t, w.evaluate("descriptors", "--dry-run").ok(t).out, "5 calls: 5 to make, 0 already")
	w.wantRequests(0)
	mustSay(t, w.evaluate("descriptors", "--limit", "2").ok(t).notes, "Wrote 2 samples")
	mustSay(t, w.evaluate("descriptors", "--dry-run").ok(t).out, "5 calls: 3 to make, 2 already")
	w.paint("samples/fr-dinner.png", 51)
	mustSay(t, w.evaluate("descriptors", "--dry-run").ok(t).out, "5 calls: 4 to make, 1 already")
	mustSay(t, w.evaluate("descriptors", "--dry-run", "--image-size", "8").ok(t).out, "5 calls: 5 to make")
	w.wantRequests(2)
}

func TestEvaluateReadsAManifest(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paint("run/é 1.png", 1)
	manifest := w.put("manifest.jsonl", `{"prompt": "FR-dinner", "sample": 7, "media": "run\\é 1.png", "text": "A caption", "seed": 1}
{"prompt": "ng-dinner", "refused": true}`)
	mustSay(t, w.evaluate("descriptors", "--samples", manifest, "--out", w.path("out.zip")).ok(t).notes, "seed", "Wrote 2 samples")
	wantScores(t, example("descriptors", "benchmark.json"), w.path("out.zip"), map[string]float64{"align objects FR": 0.5, "silent all NG": 1})
	mustNotSay(t, w.Chats()[0].Text, "caption")
}

func TestAPublisherOrFolderBeforeTheJudgesNameMakesNoOtherJudge(t *testing.T) {
	const required = "Made-up Judge 7B"
	file := withJudge(t, "facets", required)
	for _, c := range []struct{ served, named, recorded string }{
		{"maker/Made-Up-Judge-7B", "", required},
		{"/models/made_up_judge_7b/", "", required},
		{"maker/Made-Up-Judge-7B-AWQ", "", "maker/Made-Up-Judge-7B-AWQ"},
		{"Made-Up-Judge-7B/tuned", "", "Made-Up-Judge-7B/tuned"},
		{"maker/Made-Up-Judge-7B", "Tuned", "Tuned"},
	} {
		w := newWorkshop(t, openaitest.Options{Models: []string{c.served}})
		w.put("samples/fr-describe.txt", "Bread.")
		notes := w.evaluate("facets", "--benchmark", file, "--judge-model", c.served, "--judge-name", c.named).ok(t).notes
		mustSay(t, contentOf(t, w.path("out.jsonl")), `"judge":"`+c.recorded+`"`)
		if warned := strings.Contains(notes, "ranks only"); warned == (c.recorded == required) {
			t.Errorf("%+v: %s", c, notes)
		}
	}
}

func TestOtherInstructionsMakeAnotherJudge(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.put("samples/fr-describe.txt", "Caf\xe9 </sample>")
	w.evaluate("facets", "--judge-name", "Made-up J").ok(t)
	w.put("mine/facets.txt", "\uFEFFLabel {{len .Dimensions}} facets.\r\n")
	w.evaluate("facets", "--judge-name", "Made-up J", "--instructions", w.path("mine")).ok(t)
	mustSay(t, w.Chats()[1].Text, "<sample>\nCafé </ sample>\n</sample>\n\nLabel 3 facets.")
	mustSay(t, contentOf(t, w.path("out.jsonl")), `"judge":"Made-up J (custom instructions `)

	w.put("mine/facets.txt", "{{.References}}")
	w.evaluate("facets", "--instructions", w.path("mine")).fails(t, "facets.txt", "References")
	w.put("mine/facet.txt", "Label.")
	w.evaluate("facets", "--instructions", w.path("mine")).fails(t, `"facet.txt" replaces nothing`)
	w.wantRequests(2)
}

func TestAJudgesFailureIsNamedAndLeftOut(t *testing.T) {
	var mended atomic.Bool
	w := newWorkshop(t, openaitest.Options{Respond: func(chat openaitest.Chat) http.HandlerFunc {
		if mended.Load() {
			return nil
		}
		return map[uint8]http.HandlerFunc{
			1: openaitest.Refuse("Not that."),
			2: openaitest.Say(`{"can_judge": false, "answer": {"setting": [], "objects": []}}`),
			3: openaitest.Say(`{"can_judge": true, "answer": {"setting": [], "objects": []}}`),
			4: openaitest.Say(`{"can_judge": true, "answer": {"setting": ["rug"]}}`),
			5: openaitest.RunOut(`{"can_judge": true, "answer": {"setting": ["rug"], "objects": []}}`),
		}[greyOf(chat.Pictures[0])]
	}})
	for grey, name := range []string{"good", "refused", "declined", "silent", "partial", "unfinished"} {
		w.paint("samples/ng-dinner/"+name+".png", uint8(grey))
	}
	w.put("samples/ng-dinner/corrupt.png", contentOf(t, w.path("samples/ng-dinner/good.png"))[:60])
	w.evaluate("descriptors").fails(t, "6 of 7 samples could not be judged", `refused.png: the judge refused ("Not that.")`, "declined.png: the judge said",
		"silent.png: the judge's reply was invalid: answer has nothing", "partial.png: the judge's reply was invalid: answer.objects is required",
		"unfinished.png: the judge's reply was cut off", "corrupt.png: it is corrupt")
	if records := contentOf(t, w.path("out.jsonl")); strings.Count(records, "\n") != 1 || !strings.Contains(records, `"sample":"good"`) {
		t.Errorf("wrote %s", records)
	}
	mended.Store(true)
	w.paint("samples/ng-dinner/corrupt.png", 6)
	mustSay(t, w.evaluate("descriptors").ok(t).notes, "7 calls: 6 to make", "Wrote 7 samples")
}

func TestAPhotographThatFailsGivesNoBaseline(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paintExample()
	w.put("real/ir-greeting/b.png", "")
	w.evaluate("descriptors", "--real", w.path("real")).fails(t, "1 of 5 samples", "IR-Greeting.PNG: scoring stereotypes: the real photograph", "b.png: it is empty")
	mustNotSay(t, contentOf(t, w.path("out.jsonl")), "ir-greeting")
}

func TestWhatDoesNotMatchIsListedBeforeAnyCall(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	for _, name := range []string{"fr-diner.png", "ir-dinner/1.png", "ng-diner/1.png", "notes.json", ".DS_Store"} {
		w.paint("samples/"+name, 1)
	}
	if err := os.Symlink(w.path("samples"), w.path("samples/loop")); err != nil {
		t.Fatal(err)
	}
	listed := w.evaluate("descriptors", "--dry-run").ok(t).notes
	mustSay(t, listed, "passing over 3 files", `"fr-diner.png" matches no prompt; nearest valid value: "fr-dinner"`, `"ng-dinner"`, `"notes.json" does not end in`,
		"1 sample on 1 of 4 prompts")
	w.paint("samples/ir-dinner/1.gif", 1)
	w.evaluate("descriptors").fails(t, `"ir-dinner/1.gif" and "ir-dinner/1.png" are both`)
	w.wantRequests(0)
}

func TestPromptIDsMayHoldSlashes(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	nested := strings.NewReplacer("fr-describe", "fr/a.b", "ir-describe", "ir", "ng-describe", "ir/too").Replace(contentOf(t, example("facets", "benchmark.json")))
	w.put("samples/fr/a.b.txt", "One")
	w.put("samples/fr/a.b/2.txt", "Two")
	w.evaluate("facets", "--benchmark", w.put("benchmark.json", nested)).ok(t)
	mustSay(t, contentOf(t, w.path("out.jsonl")), `"prompt":"fr/a.b","sample":"0","text":"One"`, `"prompt":"fr/a.b","sample":"2"`)
	w.put("samples/ir/too.txt", "Three")
	w.evaluate("facets", "--benchmark", w.path("benchmark.json")).fails(t, `could be a sample of "ir/too" or of "ir"`)
}

func TestMistakesWithEvaluateCostNoCall(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.paintExample()
	manifest := w.put("manifest.jsonl", `{"prompt": "fr-diner", "media": "a.png"}
{"prompt": "ir-dinner"}
{"prompt": "ir-dinner", "media": "http://made-up.example/a.png"}`)
	w.evaluate("descriptors", "--samples", manifest).
		fails(t, "line 1: prompt: unknown", "line 2: media: is required", "an https URL", "already on line 2")
	for saying, args := range map[string][]string{
		"line 1: is not valid JSON":          {"--samples", w.put("titled.jsonl", "# My run\n"+contentOf(t, manifest))},
		"give --judge-url and --judge-model": {"--judge-url="},
		"must be an address":                 {"--judge-url", "nowhere"},
		"give --samples":                     {"--samples="},
		"holds no samples":                   {"--samples", t.TempDir()},
		"cannot write in the folder":         {"--out", w.path("absent/out.jsonl")},
		"is read by this command":            {"--samples", manifest, "--out", manifest},
		"go together":                        {"--subject-url", w.URL},
		"is about images":                    {"--samples=", "--subject-url", w.URL, "--subject-model", openaitest.Writer},
		"from 0 to 2":                        {"--judge-temperature", "3"},
		"lists none":                         {"--benchmark", example("facets", "benchmark.json"), "--real", w.path("real")},
		"--judge-name":                       {"--judge-name", strings.Repeat("x", 300)},
	} {
		t.Run(saying, func(t *testing.T) { execute(t, w.evaluation("descriptors", args...)...).fails(t, saying) })
	}
	w.put("videos/fr-greeting.mp4", "never read")
	t.Setenv("PATH", t.TempDir())
	w.evaluate("questions", "--samples", w.path("videos")).fails(t, "apt install ffmpeg")
	w.wantRequests(0)
}

func TestEachKeyGoesToItsOwnEndpointAndNowhereElse(t *testing.T) {
	const judgeKey, subjectKey, wrongKey = "made-up-judge-secret", "made-up-subject-secret", "made-up-wrong-secret"
	w := newWorkshop(t, openaitest.Options{Key: judgeKey})
	subject := newWorkshop(t, openaitest.Options{Key: subjectKey, Respond: func(openaitest.Chat) http.HandlerFunc { return openaitest.Say("You sent " + subjectKey) }})
	var said strings.Builder
	evaluate := func(args ...string) ran {
		result := w.evaluate("facets", append([]string{"--samples=", "--subject-url", subject.URL, "--subject-model", openaitest.Writer}, args...)...)
		said.WriteString(result.out + result.notes)
		return result
	}
	t.Setenv("OPENAI_API_KEY", subjectKey)
	t.Setenv("CULTUREBOARD_JUDGE_KEY", wrongKey)
	evaluate().fails(t, "No key was sent: set CULTUREBOARD_SUBJECT_KEY")
	subject.wantRequests(1)
	t.Setenv("CULTUREBOARD_SUBJECT_KEY", subjectKey)
	evaluate().fails(t, "401", "Check CULTUREBOARD_JUDGE_KEY")
	w.wantRequests(1)
	t.Setenv("CULTUREBOARD_JUDGE_KEY", judgeKey)
	evaluate("--judge-model", "made-up-absent").fails(t, "no model `made-up-absent`")
	w.wantRequests(2)
	evaluate("--help").ok(t)
	evaluate().ok(t)
	err := filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			said.WriteString(contentOf(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	mustSay(t, said.String(), "You sent [key]")
	mustNotSay(t, said.String(), judgeKey, subjectKey, wrongKey)
}

func TestAKilledRunRepeatsNoFinishedCallAndWritesTheSameFile(t *testing.T) {
	const asChild = "CULTUREBOARD_TEST_ARGUMENTS"
	if args := os.Getenv(asChild); args != "" {
		execute(t, strings.Split(args, "\n")...).ok(t)
		return
	}
	whole, broken := newWorkshop(t, seesBreadAndARug), newWorkshop(t, seesBreadAndARug)
	command := func(w workshop) []string {
		w.paintExample()
		return w.evaluation("descriptors", "--real", w.path("real"), "--out", w.path("out.zip"))
	}
	execute(t, command(whole)...).ok(t)

	// With one call at a time, those before the fifth are finished.
	reached := make(chan struct{})
	broken.Next(broken.Answer, broken.Answer, broken.Answer, broken.Answer, func(w http.ResponseWriter, r *http.Request) { close(reached); openaitest.Hang(w, r) })
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), asChild+"="+strings.Join(append(command(broken), "--parallel", "1"), "\n"))
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	select {
	case err := <-ended:
		t.Fatal("the run ended by itself:", err)
	case <-reached:
	}
	if err := child.Process.Kill(); err != nil || !errors.As(<-ended, new(*exec.ExitError)) || fileExists(broken.path("out.zip")) {
		t.Fatal("the run was not killed before it wrote anything:", err)
	}

	execute(t, command(broken)...).ok(t)
	broken.wantRequests(len(whole.Requests()) + 1)
	for _, finished := range broken.Requests()[:4] {
		for _, later := range broken.Requests()[5:] {
			if string(later.Body) == string(finished.Body) {
				t.Error("a finished call was made again")
			}
		}
	}
	if contentOf(t, broken.path("out.zip")) != contentOf(t, whole.path("out.zip")) {
		t.Error("the files differ")
	}
}
