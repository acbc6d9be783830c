package main

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"cultureboard/internal/llm/openai/openaitest"
)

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
{"prompt": "ir-dinner", "media": "https://made-up.example/a.png"}`)
	w.evaluate("descriptors", "--samples", manifest).fails(t, "line 1: prompt: unknown", "line 2: media: is required", "on this computer", "already on line 2")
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
