package study_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
)

const seenBorscht = "model,country,prompt,descriptor\nAlder,RU,Dinner,борщ\n"

func TestOneEncodingLeavesTheFilesInUTF8AsTheyAre(t *testing.T) {
	const given = head + `"method": "descriptors", "dimensions": [{"id": "food"}],
		"prompts": [{"id": "Dinner", "country": "RU", "text": "Dinner", "references": {"food": ["борщ"]}}]}`
	for name, as := range map[string]encoding.Encoding{
		"cp1251": charmap.Windows1251, "utf-16le": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		encoded, err := as.NewEncoder().String(seenBorscht)
		if err != nil {
			t.Fatal(err)
		}
		referred := withReferences(table(encoded), "prompt,reference\nDinner,борщ")
		described := withBenchmark(table(encoded), []byte(given))
		referred.References.Encoding, described.Benchmark.Encoding = name, name
		for _, files := range []study.Files{referred, described} {
			files.Table.Encoding = name
			made := read(t, files, planOf("descriptors"))
			all := figuresOf(t, made.Benchmark, made.Entries[0].Results.Samples)
			if got := all[[3]string{"align", made.Benchmark.Dimensions[0].ID, "all"}]; got != 1 {
				t.Errorf("%s: alignment is %v", name, got)
			}
		}
	}
}

func TestAZipWhoseNamesAreNotUTF8SaysSo(t *testing.T) {
	content := func(name string) []byte {
		content, err := os.ReadFile("../testdata/inputs/zip-names-cp932/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	files := withBenchmark(study.Files{Table: intake.Bytes("r.zip", content("r.zip"))}, content("benchmark.json"))
	refused(t, files, study.Plan{Model: "Alder"}, intake.DefaultLimits(), "zip's names, which are not UTF-8")
	files.Table.Encoding = "cp932"
	read(t, files, study.Plan{Model: "Alder"})
}

func TestWhatIsSaidOfTheReferencesNamesThem(t *testing.T) {
	const place = "in the references (references.csv): line "
	for _, references := range []string{"prompt,colour\nDinner,red", "prompt,reference\n,soup", "prompt,reference\nDinner,a,b"} {
		for _, problem := range refused(t, withReferences(table(seenBorscht), references), planOf("descriptors"), intake.DefaultLimits()) {
			if problem.Line != 0 || !strings.HasPrefix(problem.Cause, place) {
				t.Errorf("%+v", problem)
			}
		}
	}
	made := read(t, withReferences(table(seenBorscht), "Prompt text,Gold\nDinner,none"), planOf("descriptors"))
	mustSay(t, warningsOf(made), place+`2: Gold: "none" counts as a reference`)
}

func TestEveryModelsWarningsAreCounted(t *testing.T) {
	const rated = "model,country,prompt,fit\nAlder,FR,a,1\nAlder,FR,b,NA\nBirch,FR,a,1\nBirch,FR,b,NA\n"
	mustSay(t, warningsOf(read(t, table(rated), planOf("ratings", fit))), "blank cell (2 like this, on lines 3 and 5)")

	facets := equivalents["facets"]
	files := withBenchmark(table(strings.Replace(facets.results, "{", `{"spare": 1, `, 1)), []byte(facets.benchmark))
	if said := warningsOf(read(t, files, study.Plan{Model: "Alder"})); !strings.HasPrefix(said, "line 1: spare: ") {
		t.Error(said)
	}
}

func TestEachMistypedCountryHasItsOwnCure(t *testing.T) {
	rows := func(countries string) study.Files {
		return table("country,model,prompt,fit\n" + strings.ReplaceAll(countries+" ", " ", ",Alder,a,1\n"))
	}
	plan, limits := planOf("ratings", fit), intake.DefaultLimits()
	refused(t, rows("Germny Frnce Brazl Japn"), plan, limits, `"Germany"`, `"France"`, `"Brazil"`, `"Japan"`)
	refused(t, rows("q1 q2 q3 q4 q5 q6 q7 q8 q9 q10 q11 q12 q13"), plan, limits, "13 like this", `"q12" and "q13"`)
}

func TestQuestionsAreGuessedFromWordsInHeaders(t *testing.T) {
	const rows = "\nAlder,France,A wedding,Is there food?,"
	plan := guessedPlan(t, table("LLM,Culture,Scenario,VQA question,Gold,Model answer"+rows+"Yes,No"))
	if c := plan.Columns; plan.Method != "questions" || c[study.Question] != "VQA question" || c[study.Expect] != "Gold" ||
		c[study.Answer] != "Model answer" {
		t.Errorf("%+v", plan)
	}
	if plan := guessedPlan(t, table("LLM,Culture,Scenario,Question,Answer quality"+rows+"4")); plan.Method != "ratings" {
		t.Errorf("%+v", plan)
	}
}
