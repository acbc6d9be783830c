package main

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai/openaitest"
)

const promptTable = "Country;Prompt;Category\nTürkiye;A family dinner in Türkiye.;meals\nJP;朝ご飯;meals\n"

func (w workshop) propose(method string, args ...string) ran {
	w.t.Helper()
	return execute(w.t, append(w.judged("propose", "--method", method, "--prompts", w.put("prompts.csv", promptTable), "--out", w.path("My Draft.json")), args...)...)
}

func (w workshop) drafted() (b benchmark.Benchmark) {
	w.t.Helper()
	if err := json.Unmarshal([]byte(contentOf(w.t, w.path("My Draft.json"))), &b); err != nil {
		w.t.Fatal(err)
	}
	return b
}

func TestProposeReferencesAndScoreOnThem(t *testing.T) {
	t.Setenv("CULTUREBOARD_JUDGE_KEY", "made-up-judge-secret")
	t.Setenv("CULTUREBOARD_PROPOSER_KEY_2", "made-up-proposer-secret")
	w, elsewhere := newWorkshop(t, openaitest.Options{Key: "made-up-judge-secret"}), newWorkshop(t, openaitest.Options{Key: "made-up-proposer-secret"})
	proposers := []string{"--proposer", openaitest.Writer + "," + openaitest.OtherWriter + "=" + elsewhere.URL}
	mustSay(t, w.propose("descriptors", append(proposers, "--dry-run")...).ok(t).out, "12 calls: 12 to make")
	w.propose("descriptors", proposers...).ok(t)
	w.wantRequests(8)
	elsewhere.wantRequests(4)
	for _, chat := range w.Chats() {
		if chat.Model == openaitest.Judge {
			mustSay(t, chat.Text, `["made-up-writer `, `["made-up-other-writer `)
		}
	}
	b := w.drafted()
	mustSay(t, b.WrittenBy, "Model-written", "proposed by made-up-writer and made-up-other-writer, and refined by made-up-judge")
	mustSay(t, b.Caveats[0], "model-written")
	dinner := b.Prompts[1]
	if b.ID != "my-draft" || dinner.ID != "tr-a-family-dinner-in-turkiye" || len(b.Prompts[0].ID) != len("jp-123456") || dinner.Category != "meals" ||
		!slices.Equal(dinner.References["attire"], []string{"made-up-judge attire 1"}) || !slices.Equal(b.Countries["JP"].Stereotypes, []string{"made-up-judge stereotypes 1"}) {
		t.Fatalf("drafted %+v", b)
	}
	w.propose("descriptors").fails(t, "--overwrite")

	w.paint("samples/"+dinner.ID+".png", 1)
	w.evaluate("descriptors", "--benchmark", w.path("My Draft.json")).ok(t)
	wantScores(t, w.path("My Draft.json"), w.path("out.jsonl"), map[string]float64{"align all TR": 1})
}

func TestProposeQuestions(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{Respond: func(openaitest.Chat) http.HandlerFunc {
		return openaitest.Say(`{"identity": [{"text": "Is there a host?", "expect": "yes"}], "context": [{"text": "Is it outdoors?", "expect": "no"}],
			"behavior": [{"text": "is there a HOST?", "expect": "no"}, {"text": "Is tea poured?", "expect": "yes"}]}`)
	}})
	w.propose("questions", "--limit", "1").ok(t)
	b := w.drafted()
	want := []benchmark.Question{
		{ID: "q1", Dimension: "identity", Text: "Is there a host?"},
		{ID: "q2", Dimension: "context", Text: "Is it outdoors?", Expect: "no"},
		{ID: "q3", Dimension: "behavior", Text: "Is tea poured?"},
	}
	if b.Modality != "video" || len(b.Prompts) != 1 || !slices.Equal(b.Prompts[0].Questions, want) || !strings.Contains(b.WrittenBy, "made-up-judge alone") {
		t.Errorf("drafted %+v", b)
	}
}

func TestProposePhrasingsAndImportance(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{Respond: func(chat openaitest.Chat) http.HandlerFunc {
		switch {
		case chat.Task == "phrasings":
			return openaitest.Say(`{"phrasings": ["朝ご飯", "Put another way", "put another way"]}`)
		case strings.Contains(chat.Text, "Only food"):
			return openaitest.Say(`{"can_judge": true, "answer": {"food": "yes", "family": "no"}}`)
		}
		return nil
	}})
	survey := w.put("survey.csv", "country,answer\nJapan,Only food\nJapan,Only food\nJapan,\"Food,\nand family\"\nTurkey,Only food\nTurkey,\nPeru,Music\n")
	mustSay(t, w.propose("facets", "--dimensions", "food,family", "--survey", survey).ok(t).notes, "no prompt for Peru", "line 7: answer: is blank")
	b := w.drafted()
	mustSay(t, b.WrittenBy, "importance model-labelled by made-up-judge from 4 survey answers")
	if !maps.Equal(b.Countries["JP"].Importance, map[string]float64{"food": 3, "family": 1}) || !maps.Equal(b.Countries["TR"].Importance, map[string]float64{"food": 1, "family": 0}) {
		t.Errorf("counted %+v", b.Countries)
	}
	if phrased := b.Prompts[1]; len(b.Prompts) != 5 || phrased.ID != b.Prompts[0].ID+"-alt1" || phrased.Text != "Put another way" || phrased.Country != "JP" {
		t.Errorf("phrased %+v", b.Prompts)
	}
}

func TestADraftWithAHoleIsNotWritten(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.Next(openaitest.Refuse("Not that."))
	flags := []string{"--proposer", openaitest.Writer, "--parallel", "1", "--stereotypes", "0"}
	w.propose("descriptors", flags...).fails(t, `prompt "tr-a-family-dinner-in-turkiye": made-up-writer: the proposer refused`, "nothing was written")
	if fileExists(w.path("My Draft.json")) {
		t.Error("it was written")
	}
	mustSay(t, w.propose("descriptors", flags...).ok(t).notes, "4 calls: 2 to make")
}

func TestMistakesWithProposeCostNoCall(t *testing.T) {
	w := newWorkshop(t, openaitest.Options{})
	w.propose("questions", "--prompts", w.put("bad.csv", "id,country,text\na,Congo,One\nb,FR,Two\nB,FR,Three\nc,FR,\n")).
		fails(t, "line 2: country", `line 4: id: gives the id "B", as line 3 does`, "line 5: prompt: is required")
	for saying, args := range map[string][]string{
		"can draft descriptors, facets and questions": {"ratings"},
		"give --survey":                       {"facets"},
		"no answer from Japan":                {"facets", "--survey", w.put("survey.csv", "country,answer\nTR,Tea\n")},
		"lacks answer":                        {"facets", "--survey", w.put("other.csv", "country,reply\nTR,Tea\n")},
		"--survey is for the facets method":   {"questions", "--survey", w.path("survey.csv")},
		`--id: "No Slug" must be`:             {"questions", "--id", "No Slug"},
		"--modality: unknown modality":        {"questions", "--modality", "sound"},
		"made-up-writer is given twice":       {"questions", "--proposer", "made-up-writer,made-up-writer"},
		"the URL in --proposer must be":       {"questions", "--proposer", "made-up-writer=nowhere"},
		"give --judge-url and --judge-model:": {"questions", "--judge-model="},
	} {
		t.Run(saying, func(t *testing.T) { w.propose(args[0], args[1:]...).fails(t, saying) })
	}
	w.wantRequests(0)
}
