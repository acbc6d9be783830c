package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"slices"
	"strings"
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
