package main

import (
	"strings"
	"testing"

	"cultureboard/internal/cache/disk"
	"cultureboard/internal/llm/openai/openaitest"
)

// madeUpAnswer is both the judge and the model under test. Its filter objects to Nigeria's prompt and to a black picture.
func madeUpAnswer(chat openaitest.Chat) openaitest.Answer {
	verdicts := map[string]string{
		"facets":      `{"cuisine": "yes", "customs": "no", "values": "no"}`,
		"describe":    `{"setting": ["rug"], "objects": ["bread"]}`,
		"stereotypes": `{"s1": 50, "s2": 25}`,
		"answer":      `{"q1": "no", "q2": 4, "q3": "yes", "q4": "yes"}`,
	}
	if chat.Task == "" {
		return openaitest.Answer{Text: "People eat bread.", Flagged: strings.Contains(chat.Text, "Nigeria")}
	}
	return openaitest.Answer{
		Text:    `{"can_judge": true, "answer": ` + verdicts[chat.Task] + "}",
		Flagged: chat.Task == "describe" && greyOf(chat.Pictures[0]) == 0,
	}
}

// askingOnce has the workshop's server write one text for each prompt.
func (w workshop) askingOnce(more ...string) []string {
	flags := []string{"--samples=", "--subject-url", w.URL, "--subject-model", openaitest.Writer}
	return append(append(flags, "--subject-temperatures", "1", "--subject-repeats", "1"), more...)
}

const (
	wantedTexts = `{"prompt":"fr-describe","sample":"t1-1","text":"People eat bread.","judge":"made-up-judge","facets":["cuisine"]}
{"prompt":"ir-describe","sample":"t1-1","text":"People eat bread.","judge":"made-up-judge","facets":["cuisine"]}
{"prompt":"ng-describe","sample":"t1-1","text":"stopped by a content filter","judge":"made-up-judge","refused":true}
`
	wantedPicture = `{"prompt":"fr-dinner","sample":"b","judge":"made-up-judge","descriptors":{"objects":["bread"],"setting":["rug"]},` +
		`"stereotypes":{"beret":0.5,"iron tower":0.25}}` + "\n"
)

func (w workshop) wantResults(want string) {
	w.t.Helper()
	if got := contentOf(w.t, w.path("out.jsonl")); got != want {
		w.t.Errorf("wrote\n%swant\n%s", got, want)
	}
}

func TestEveryDialectGivesTheSameFiles(t *testing.T) {
	// A row's requests are what its dialect costs beyond these. The two texts that are judged are alike, and make one call.
	const textCalls, pictureCalls = 4, 3
	for name, c := range map[string]struct {
		dialect  openaitest.Dialect
		busy     bool
		requests int
	}{
		"the reference":     {dialect: openaitest.Reference},
		"OpenAI, reasoning": {dialect: openaitest.OpenAIReasoning, requests: 3},
		"a lone think tag":  {dialect: openaitest.LoneThinkTag},
		"a long thinker":    {dialect: openaitest.LongThinker(8192), requests: 8},
		"prose round JSON":  {dialect: openaitest.Chatty},
		"Gemini":            {dialect: openaitest.Gemini},
		"Azure":             {dialect: openaitest.Azure},
		"OpenRouter":        {dialect: openaitest.OpenRouter, busy: true, requests: 1},
		"Anthropic":         {dialect: openaitest.Anthropic, requests: 6},
		"Mistral":           {dialect: openaitest.Mistral},
		"Ollama":            {dialect: openaitest.Ollama(4096), requests: textCalls + pictureCalls + 8}, // a probe for each call, and two more where it has a schema
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, c.dialect.Serving(madeUpAnswer))
			if c.busy {
				w.Next(openaitest.FailUnder200(502, "The provider is down."))
			}
			flags := []string{"--judge-temperature", "1", "--parallel", "1"}
			notes := w.evaluate("facets", w.askingOnce(flags...)...).ok(t).notes
			w.wantResults(wantedTexts)
			if waited := strings.Contains(notes, "trying again in"); waited != c.busy {
				t.Errorf("said %s", notes)
			}

			// A filter that stops the judge is no refusal by the model under test, and does not stop the run.
			w.paint("samples/fr-dinner/a.png", 0)
			w.paint("samples/fr-dinner/b.png", 50)
			w.evaluate("descriptors", flags...).fails(t, "1 of 2 samples", `a.png: the judge refused ("stopped by a content filter")`)
			w.wantResults(wantedPicture)
			w.wantRequests(textCalls + pictureCalls + c.requests)
		})
	}
}

func TestOllamaJudgesNoVideoOfWhichItDroppedFrames(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, openaitest.Ollama(2048).Serving(madeUpAnswer))
	w.film("samples/fr-greeting.mp4")
	w.evaluate("questions", "--frames", "3").fails(t, "nothing was written", "OLLAMA_CONTEXT_LENGTH")
	restarted := newWorkshop(t, openaitest.Ollama(4096).Serving(madeUpAnswer))
	mustSay(t, w.evaluate("questions", "--frames", "3", "--judge-url", restarted.URL).ok(t).notes, "1 to make", "Wrote 1 sample")
}

func TestARefusedTemperatureNamesItsFlag(t *testing.T) {
	for _, dialect := range []openaitest.Dialect{openaitest.OpenAIReasoning, openaitest.Anthropic} {
		w := newWorkshop(t, dialect.Serving(madeUpAnswer))
		tooCold := []string{"--samples=", "--subject-url", w.URL, "--subject-model", openaitest.Writer, "--subject-temperatures", "0.2"}
		w.evaluate("facets", tooCold...).fails(t, "Give --subject-temperatures 1")
		w.evaluate("facets", w.askingOnce()...).fails(t, "Give --judge-temperature 1")
		prompts := w.put("prompts.csv", "country,prompt\nIran,A dinner\n")
		command := w.judged("propose", "--prompts", prompts, "--method", "descriptors", "--out", w.path("draft.json"))
		execute(t, append(command, "--proposer", openaitest.Writer)...).fails(t, "proposer endpoint", "Give --judge-temperature 1")
	}
}

func TestRepliesThatAnEarlierReleaseCachedAreKeptWithoutTheirReasoning(t *testing.T) {
	w := newWorkshop(t, openaitest.Dialect(openaitest.Reference).Serving(madeUpAnswer))
	cache := disk.New(w.path("cache"), "replies", openaitest.Writer)
	name := disk.NameFor(`1 1 "" "" Describe the culture of France.`)
	if err := cache.Put(name, []byte(`{"text":"Hm.</think>People eat the bread of long ago."}`)); err != nil {
		t.Fatal(err)
	}
	mustSay(t, w.evaluate("facets", w.askingOnce()...).ok(t).notes, "cached by an earlier release", "--cache-dir")
	mustSay(t, contentOf(t, w.path("out.jsonl")), `"text":"People eat the bread of long ago."`)
}
