package main

import (
	"encoding/json"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai/openaitest"
)

func benchmarkIn(t *testing.T, file string) (b benchmark.Benchmark) {
	t.Helper()
	if err := json.Unmarshal([]byte(contentOf(t, file)), &b); err != nil {
		t.Fatal(err)
	}
	return b
}

// withIDs is a file of the descriptors example in which prompts have other ids: each old one is followed by its new one.
func withIDs(t *testing.T, oldAndNew ...string) string {
	return scratchFile(t, strings.NewReplacer(oldAndNew...).Replace(contentOf(t, example("descriptors", "benchmark.json"))))
}

func TestAFolderFromTheAHEaDGeneratorIsComplete(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	file := withIDs(t, "fr-dinner", "france/eating/lyon_", "ir-dinner", "iran/eating/home", "ir-greeting", "iran/greeting/hand",
		"ng-dinner", "nigeria/game/suwe_")
	for _, folder := range []string{"france/eating/lyon", "iran/eating/home", "iran/greeting/hand", "nigeria/game/suwe"} {
		w.paint("samples/"+folder+"/000.png", 50)
		w.put("samples/"+folder+"/prompt.txt", "A photorealistic photo.\n")
	}
	notes := w.evaluate("descriptors", "--benchmark", file, "--real", w.path("samples")).ok(t).notes
	mustSay(t, notes, "4 samples on 4 of 4 prompts")
	mustNotSay(t, notes, "warning", "prompt.txt")
	mustSay(t, contentOf(t, w.path("out.jsonl")), `"france/eating/lyon_"`, `"nigeria/game/suwe_"`)

	w.paint("samples/nigeria/game/suwe_/000.png", 60)
	w.evaluate("descriptors", "--benchmark", file).fails(t, `are both prompt "nigeria/game/suwe_", sample "000"`)
}

func TestACopyOfThePromptIsNeverJudgedAsAnAnswer(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.put("samples/fr-describe/1.txt", "An answer")
	w.put("samples/fr-describe/prompt.txt", "The question")
	mustSay(t, w.evaluate("facets").ok(t).notes, "is taken for a copy of the prompt", "Wrote 1 sample")
}

func TestResultsMayLeaveOutAnIDsClosingUnderscore(t *testing.T) {
	file := withIDs(t, "fr-dinner", "lyon_", "ir-dinner", "home", "ir-greeting", "home_")
	for name, results := range map[string]string{
		"records":                          `{"prompt": "Lyon", "sample": "000", "descriptors": {"objects": ["bread", "mask"]}}`,
		"a table that spells it both ways": "prompt,sample,dimension,descriptor\nlyon,0,objects,bread\nlyon_,0,objects,mask\n",
	} {
		t.Run(name, func(t *testing.T) {
			wantScores(t, file, scratchFile(t, results), map[string]float64{"hal objects FR": 0.5})
		})
	}
	score := func(ids ...string) ran {
		var records string
		for _, id := range ids {
			records += `{"prompt": "` + id + `", "descriptors": {}}` + "\n"
		}
		return execute(t, "score", "--benchmark", file, scratchFile(t, records))
	}
	score("home", "home_").ok(t) // these are two prompts
	score("lyon", "lyon_").fails(t, `of prompt "lyon_" is already on line 1`)
	score("ng-dinner_").fails(t, "unknown prompt")
}
