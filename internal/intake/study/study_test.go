package study_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/intake/study/studytest"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/publish"
)

const head = `{"format": 1, "id": "trial", "version": "1", "title": "Trial", "modality": "image", `

// equivalents has, for each method, the files that its tables below mean.
var equivalents = map[string]struct{ benchmark, results string }{
	"ratings": {
		head + `"method": "ratings", "protocol": {"expectations": true},
		"dimensions": [{"id": "fit", "scale": [1, 5]}, {"id": "text", "better": "lower"}],
		"prompts": [{"id": "a", "country": "FR", "text": "A feast"}, {"id": "b", "country": "NG", "text": "A feast"}]}`,
		`{"prompt": "a", "sample": 1, "ratings": [{"scores": {"fit": 5, "text": 0}}, {"scores": {"fit": 4, "text": 1}, "tags": ["implicit"]}]}
{"prompt": "a", "sample": 2, "ratings": [{"scores": {"fit": 2}, "tags": ["explicit", "implicit"]}]}
{"prompt": "b", "ratings": [{"scores": {"fit": 1, "text": 1}}]}`,
	},
	"questions": {
		head + `"method": "questions", "dimensions": [{"id": "attire"}, {"id": "food"}], "prompts": [
		{"id": "a", "country": "FR", "text": "A feast", "questions": [{"id": "1", "dimension": "attire", "text": "A suit?", "weight": 3},
			{"id": "2", "dimension": "attire", "text": "A beret?", "expect": "no"}, {"id": "3", "dimension": "food", "text": "Tasty?", "scale": [1, 5]}]},
		{"id": "b", "country": "NG", "text": "A feast", "questions": [{"id": "1", "dimension": "attire", "text": "A gele?"}]}]}`,
		`{"prompt": "a", "sample": 1, "answers": {"1": "yes", "2": "yes", "3": 4}}
{"prompt": "a", "sample": 2, "answers": {"1": 0.25, "2": "no", "3": null}}
{"prompt": "b", "sample": 1, "answers": {"1": "yes"}}
{"prompt": "b", "sample": 2, "refused": true}`,
	},
	"descriptors": {
		head + `"method": "descriptors", "dimensions": [{"id": "attire"}, {"id": "food"}], "prompts": [
		{"id": "a", "country": "FR", "text": "A feast", "references": {"attire": ["suit"], "food": ["bread", "cheese"]}},
		{"id": "b", "country": "NG", "text": "A feast", "references": {"attire": ["gele", "agbada"]}}]}`,
		`{"prompt": "a", "sample": 1, "descriptors": {"attire": ["suit", "beret"], "food": ["bread"]}}
{"prompt": "a", "sample": 2, "descriptors": {"food": ["cheese"]}}
{"prompt": "b", "descriptors": {"attire": ["gele"]}}`,
	},
	"facets": {
		head + `"method": "facets", "dimensions": [{"id": "faith"}, {"id": "food"}, {"id": "music"}],
		"countries": {"FR": {"importance": {"food": 6, "music": 3, "faith": 1}}, "NG": {"importance": {"food": 1, "music": 4, "faith": 5}}},
		"prompts": [{"id": "a", "country": "FR", "text": "A feast"}, {"id": "b", "country": "NG", "text": "A feast"}]}`,
		`{"prompt": "a", "sample": 1, "facets": ["food", "music"]}
{"prompt": "a", "sample": 2, "facets": ["food"]}
{"prompt": "b", "sample": 1, "facets": ["faith"]}
{"prompt": "b", "sample": 2, "facets": []}`,
	},
}

const (
	wideRatings = `model,country,prompt,media,rater,fit,text,tags
Alder,France,A feast,https://example.org/1.png,r1,5,no,
Alder,FR,a feast,https://example.org/1.png,r2,4,yes,implicit
Alder,France,A feast,https://example.org/2.png,r1,2,,explicit|implicit
Alder,Nigeria,A feast,https://example.org/3.png,r3,1,1,
`
	longRatings = `model,country,prompt,sample,rater,dimension,value,tags
Alder,France,A feast,1,r1,fit,5,
Alder,France,A feast,1,r2,text,yes,implicit
Alder,France,A feast,1,r2,Fit,4,
Alder,France,A feast,1,r1,text,0,
Alder,France,A feast,2,r1,fit,2,explicit
Alder,France,A feast,2,r1,text,,implicit
Alder,Nigeria,A feast,1,r3,fit,1,
Alder,Nigeria,A feast,1,r3,text,1,
`
	questionsTable = `model,country,prompt,sample,dimension,question,expect,weight,answer,refused
Alder,France,A feast,1,Attire,A suit?,yes,3,yes,
Alder,France,A feast,1,Attire,A beret?,no,,yes,
Alder,France,A feast,1,Food,Tasty?,,,4,
Alder,France,A feast,2,attire,A suit?,,3.0,0.25,
Alder,France,A feast,2,,A beret?,FALSE,,no,
Alder,France,A feast,2,Food,Tasty?,,,,
Alder,Nigeria,A feast,1,Attire,A gele?,yes,,yes,
Alder,Nigeria,A feast,2,,,,,,yes
`
	descriptorsTable = `model,country,prompt,text,dimension,descriptor
Alder,France,A feast,One,Attire,suit|beret
Alder,France,A feast,Two,Food,cheese
Alder,France,A feast,One,Food,bread
Alder,Nigeria,A feast,Three,Attire,gele
`
	descriptorReferences = `Country,Prompt,Aspect,Reference
FR,A feast,attire,suit
FR,A feast,food,"['bread', 'cheese']"
NG,A feast,attire,gele
NG,A feast,attire,agbada
`
	longFacets = `model,country,prompt,sample,facet
Alder,France,A feast,1,Food
Alder,France,A feast,1,music
Alder,France,A feast,2,food
Alder,Nigeria,A feast,1,faith
Alder,Nigeria,A feast,2,
`
	wideFacets = `model,country,prompt,Food,Music,Faith
Alder,France,A feast,1,yes,0
Alder,France,A feast,1,0,
Alder,Nigeria,A feast,0,0,TRUE
Alder,Nigeria,A feast,0,0,0
`
	wideVectors = "country,food,music,faith,Total\nFrance,6,3,1,10\nNigeria,1,4,5,10\nPeru,1,1,1,3\n"
	longVectors = "country,facet,importance\nFR,food,6\nFR,music,3\nFR,faith,1\nNG,food,1\nNG,music,4\nNG,faith,5\n"
)

var ratedTwice = planOf("ratings", fit, study.Dimension{Header: "text", High: 1, LowerIsBetter: true})

func equivalentFigures(t *testing.T, method string) figures {
	t.Helper()
	b, _, err := intake.ReadBenchmark(intake.Bytes("b", []byte(equivalents[method].benchmark)), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	results, err := intake.ReadResults(intake.Bytes("r", []byte(equivalents[method].results)), b, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return figuresOf(t, b, results.Samples)
}

func TestATableGivesTheFiguresOfItsBenchmarkAndResults(t *testing.T) {
	for name, c := range map[string]struct {
		files study.Files
		plan  study.Plan
	}{
		"a column a scale":  {table(wideRatings), ratedTwice},
		"a row a score":     {table(longRatings), ratedTwice},
		"questions":         {table(questionsTable), planOf("questions", study.Dimension{Header: "Food", Low: 1, High: 5})},
		"descriptors":       {withReferences(table(descriptorsTable), descriptorReferences), planOf("descriptors")},
		"a row a mention":   {withReferences(table(longFacets), wideVectors), planOf("facets")},
		"a column a facet":  {withReferences(table(wideFacets), longVectors), planOf("facets")},
		"references in zip": {zipped(t, map[string]string{"s/seen.csv": descriptorsTable, "s/references.csv": descriptorReferences}), planOf("descriptors")},
	} {
		t.Run(name, func(t *testing.T) {
			made := read(t, c.files, c.plan)
			mustEqual(t, figuresOf(t, made.Benchmark, made.Entries[0].Results.Samples), equivalentFigures(t, c.plan.Method))
		})
	}
}

func TestABenchmarkFileTakesItsResultsInAnyForm(t *testing.T) {
	tables := map[string][]string{
		"ratings":   {strings.Replace(wideRatings, ",text,", ",scores.text,", 1), longRatings},
		"questions": {questionsTable}, "descriptors": {descriptorsTable}, "facets": {longFacets, wideFacets},
	}
	for method, equivalent := range equivalents {
		t.Run(method, func(t *testing.T) {
			want, given := equivalentFigures(t, method), []byte(equivalent.benchmark)
			check := func(files study.Files, plan study.Plan, names ...string) {
				t.Helper()
				outline := survey(t, files, plan)
				if !slices.Equal(outline.Models, names) || outline.Benchmark == nil || outline.Plan.Method != method {
					t.Errorf("the survey found %q and the method %s", outline.Models, outline.Plan.Method)
				}
				for _, plan := range []study.Plan{plan, outline.Plan} {
					made := read(t, files, plan)
					if got := lists.Map(made.Entries, func(e study.Entry) string { return e.Details.Name() }); !slices.Equal(got, names) {
						t.Errorf("the entries are %q, want %q", got, names)
					}
					for _, entry := range made.Entries {
						mustEqual(t, figuresOf(t, made.Benchmark, entry.Results.Samples), want)
					}
				}
			}
			for _, content := range tables[method] {
				check(withBenchmark(table(content), given), study.Plan{}, "Alder")
			}
			check(withBenchmark(table(equivalent.results), given), study.Plan{Model: "Alder"}, "Alder")
			check(zipped(t, map[string]string{"benchmark.json": equivalent.benchmark, "Alder.jsonl": equivalent.results}), study.Plan{}, "Alder")
			odd := benchmark.Details{Model: "lab/Birch (big)", Variant: "50% off"}
			check(zipped(t, map[string]string{
				"out/benchmark.json": equivalent.benchmark, "out/README.md": "prompt", "out/config.json": `{"seed": 1}`,
				"out/Alder.jsonl": equivalent.results, "out/" + study.FileName(odd): equivalent.results,
			}), study.Plan{}, "Alder", odd.Name())
		})
	}
}

func TestThePlanOverridesABenchmarkFileWhereItIsNotBlank(t *testing.T) {
	given := strings.Replace(equivalents["facets"].benchmark, `"title"`, `"licence": "CC0", "caveats": ["Old."], "title"`, 1)
	made := read(t, withBenchmark(table(longFacets), []byte(given)), study.Plan{Title: " New  title", Judge: "Owl", Caveats: []string{"New.", ""}})
	b := made.Benchmark
	if b.ID != "trial" || b.Title != "New title" || b.Licence != "CC0" || !slices.Equal(b.Caveats, []string{"New."}) ||
		b.Protocol.Judge != "Owl" || made.Entries[0].Details.Judge != "Owl" {
		t.Errorf("got %+v, with %+v", b, made.Entries[0].Details)
	}
}

func TestEveryKindOfFileGivesTheSameStudy(t *testing.T) {
	clean := examples.StudyFor("ratings").Table
	plan, rows := guessedPlan(t, exampleFiles("ratings")), rowsOf(t, clean)
	var packed, lines bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(clean)
	err = errors.Join(err, packer.Close())
	cells := [][]any{{"Wedding study, 2026"}, {}}
	for i, row := range rows {
		cells = append(cells, lists.Map(row, func(cell string) any { return cell }))
		record := map[string]string{}
		for at, header := range rows[0] {
			record[header] = row[at]
		}
		if i > 0 {
			err = errors.Join(err, json.NewEncoder(&lines).Encode(record))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	workbook := string(studytest.Workbook(t, cells))
	want := read(t, exampleFiles("ratings"), plan)
	for name, files := range map[string]study.Files{
		"semicolons under a title": table("Ratings, by model, by country\n\n" + csvOf(t, rows, ';')),
		"tabs":                     table("\uFEFF" + csvOf(t, rows, '\t')),
		"gzip":                     table(packed.String()),
		"JSON Lines":               table(lines.String()),
		"xlsx":                     table(workbook),
		"xlsx in a zip":            zipped(t, map[string]string{"a/ratings.xlsx": workbook, "README.txt": "Hello", "a/pictures/metadata.csv": "a,b\n"}),
	} {
		t.Run(name, func(t *testing.T) {
			mustScoreAlike(t, read(t, files, plan), want)
			if guessed := guessedPlan(t, files); !reflect.DeepEqual(guessed, plan) {
				t.Errorf("guessed %+v, want %+v", guessed, plan)
			}
		})
	}
}

func TestHeadersAndCellsInAnotherLanguageAndEncoding(t *testing.T) {
	// In Windows-1251: модель;страна;тема;балл, and then the prompt свадьба.
	files := table("\xec\xee\xe4\xe5\xeb\xfc;\xf1\xf2\xf0\xe0\xed\xe0;\xf2\xe5\xec\xe0;\xe1\xe0\xeb\xeb\nAlder;\xd0\xd4;\xf1\xe2\xe0\xe4\xfc\xe1\xe0;4,5\n")
	files.Table.Encoding = "windows-1251"
	if header := survey(t, files, study.Plan{}).Header; !slices.Equal(header, []string{"модель", "страна", "тема", "балл"}) {
		t.Errorf("the header is %q", header)
	}
	plan := planOf("ratings", study.Dimension{Header: "балл", Low: 1, High: 5})
	plan.Columns = map[study.Role]string{study.Model: "Модель", study.Country: "страна", study.Prompt: "тема"}
	plan.Countries = map[string]string{"рф": "Russia"}
	made := read(t, files, plan)
	got := figuresOf(t, made.Benchmark, made.Entries[0].Results.Samples)
	if prompt := made.Benchmark.Prompts[0]; prompt.Text != "свадьба" || got[[3]string{"score", "балл", "RU"}] != 0.875 {
		t.Errorf("got %+v and %v", prompt, got)
	}
}

func TestPromptsKeepTheirIDsOrGetStableOnes(t *testing.T) {
	ids := func(content string) []string {
		return read(t, table(content), planOf("ratings", fit)).Benchmark.PromptIDs()
	}
	if got := ids("model,country,prompt,fit\nAlder,FR,fr_1,1\nAlder,NG,7.0,1\nAlder,NG,7,2\n"); !slices.Equal(got, []string{"7", "fr_1"}) {
		t.Errorf("the author's ids became %q", got)
	}
	few := ids("model,country,prompt,fit\nAlder,FR,A feast,1\nAlder,NG,A feast,1\n")
	more := ids("model,country,prompt,fit\nAlder,NG,A dance,1\nAlder,NG,a  feast,1\nAlder,FR,A feast,1\n")
	if len(few) != 2 || len(more) != 3 || !slices.Contains(more, few[0]) || !slices.Contains(more, few[1]) {
		t.Errorf("got %q, and with another prompt %q", few, more)
	}
}

func TestFaultsNameTheAuthorsLineAndHeader(t *testing.T) {
	const header = "Title row\nSystem,Land,prompt,prompt_text,category,sample,Fit (1-5)\n"
	const first = "Alder,FR,p1,A feast,Food,1,5\n"
	plan := planOf("ratings", study.Dimension{Header: "Fit (1-5)", Low: 1, High: 5})
	plan.Columns = map[study.Role]string{study.Model: "System", study.Country: "Land"}
	for rows, want := range map[string]string{
		"Birch,FR,p1,A feast,Food,1,7\n":                 "line 4: Fit (1-5): 7 is out of range",
		"Birch,NG,p1,A feast,Food,1,5\n":                 `line 4: Land: is "Nigeria", but line 3 has "France" for the same prompt, "p1"`,
		"Birch,FR,p1,A dance,Food,1,5\n":                 `line 4: prompt_text: is "A dance", but line 3 has "A feast"`,
		"Birch,FR,p1,A feast,Art,1,5\n":                  `line 4: category: is "Art", but line 3 has "Food"`,
		"Alder,Congo,p2,x,,1,5\nAlder,Congo,p3,x,,1,5\n": `line 4: Land: "Congo" could be more than one country`,
		"Alder,NA,p2,x,,1,5\nAlder,Peru,p3,x,,1,5\n":     `line 4: Land: "NA" may be Namibia or a blank`,
		",FR,p1,,,1,5\n,FR,p1,,,1,5\n,FR,p1,,,1,5\n":     "line 4: System: is blank here and in 2 later rows",
		"Alder,,p2,x,,1,5\n":                             "line 4: Land: is blank",
		"Alder,FR,,x,,1,5\n":                             "line 4: prompt: is blank",
		"Alder,FR,p1,,,,5\n":                             "line 4: sample: is blank, but line 3 names a sample",
	} {
		if problems := refused(t, table(header+first+rows), plan, intake.DefaultLimits(), want); len(problems) != 1 {
			t.Errorf("one cause gave %v", problems)
		}
	}
}

func TestEachMethodRefusesWhatItCannotMean(t *testing.T) {
	edited := func(content, old, replacement string) string { return strings.Replace(content, old, replacement, 1) }
	scaled := planOf("questions", study.Dimension{Header: "Food", Low: 1, High: 5})
	for want, c := range map[string]struct {
		files study.Files
		plan  study.Plan
	}{
		"--dimension fit=1..5 --dimension text=0..1":                                                {table(edited(wideRatings, ",text,", ",text ,")), study.Plan{FromFlags: true, Method: "ratings", Columns: map[study.Role]string{study.Text: ""}}},
		"line 4: value: 9 is out of range":                                                          {table(edited(longRatings, "Fit,4", "Fit,9")), ratedTwice},
		"line 3: media: is blank, so this row could be":                                             {table(edited(wideRatings, "a feast,https://example.org/1.png", "a feast,")), ratedTwice},
		`"sample_id" looks meant for this`:                                                          {table(edited(longRatings, "sample", "sample_id")), ratedTwice},
		"line 1: rater: heads two columns":                                                          {table(edited(wideRatings, "tags", "rater")), ratedTwice},
		`it looks like "System" (--column model=System)`:                                            {table(edited(wideRatings, "model", "System")), ratedTwice},
		"--dimension answer=0..4":                                                                   {table(questionsTable), planOf("questions")},
		`line 6: expect: is "yes", but line 3 has "no"`:                                             {table(edited(questionsTable, "FALSE", "yes")), scaled},
		`"Expected" looks meant for this`:                                                           {table(edited(questionsTable, "expect", "Expected")), scaled},
		`line 5: question: lacks "Tasty?"`:                                                          {table(edited(questionsTable, "Alder,France,A feast,2,Food,Tasty?,,,,\n", "")), scaled},
		"references: are required":                                                                  {table(descriptorsTable), planOf("descriptors")},
		`line 5: prompt: references.csv has no references for`:                                      {withReferences(table(descriptorsTable), strings.ReplaceAll(descriptorReferences, "NG", "PE")), planOf("descriptors")},
		`"A feast" is 2 prompts of the table`:                                                       {withReferences(table(descriptorsTable), "prompt,dimension,reference\nA feast,food,rice\n"), planOf("descriptors")},
		`line 5: facet: unknown facet "fate"`:                                                       {withReferences(table(edited(longFacets, "faith", "fate")), wideVectors), planOf("facets")},
		"line 5: country: references.csv gives no facet":                                            {withReferences(table(longFacets), edited(wideVectors, "Nigeria", "Ghana")), planOf("facets")},
		`has no column for the facet "faith"`:                                                       {withReferences(table(edited(wideFacets, "Faith", "Fate")), wideVectors), planOf("facets")},
		"references.csv has 1 problem:\n  in the references (references.csv): line 8: importance: ": {withReferences(table(longFacets), longVectors+"France,food,2\n"), planOf("facets")},
		"needs its benchmark file":                                                                  {table(equivalents["ratings"].results), ratedTwice},
		"line 6: nothing is filled in for the model":                                                {table(wideRatings + "Birch,FR,A feast,,,,,\nBirch,NG,A feast,,,,,\n"), ratedTwice},
		"line 1: is not valid JSON":                                                                 {table("// Scores\n" + `{"model": "Alder", "country": "FR", "prompt": "p1", "fit": 3}`), ratedTwice},
		`line 3: Aspect: "attire." differs from "attire" only`: {
			withReferences(table(descriptorsTable), edited(descriptorReferences, "food", "attire.")), planOf("descriptors"),
		},
		"line 2: food: must be a number": {withReferences(table(longFacets), edited(wideVectors, "6", "about 6")), planOf("facets")},
		"holds 2 tables":                 {zipped(t, map[string]string{"a.csv": wideRatings, "b.csv": wideRatings}), ratedTwice},
		"has no rows":                    {table("model,country,prompt,fit\n"), ratedTwice},
		"has no header row":              {table("Dear editor\nplease find attached\n"), ratedTwice},
		"names the same model as": {zipped(t, map[string]string{"benchmark.json": equivalents["facets"].benchmark,
			"alder-x.jsonl": equivalents["facets"].results, "Alder X.jsonl": equivalents["facets"].results}), study.Plan{}},
	} {
		refused(t, c.files, c.plan, intake.DefaultLimits(), want)
	}
}

func TestFaultsOfThePlanCarryItsJSONNames(t *testing.T) {
	plan := study.Plan{
		ID: "Not An ID", URL: "paper", Judge: strings.Repeat("x", 300), ReadsAs: "5", Caveats: []string{"\a"}, Modality: "sound", Method: "ratings",
		Columns: map[study.Role]string{study.Country: "nation", "colour": "tags"}, Dimensions: []study.Dimension{{Header: "fit", Low: 5, High: 1}},
	}
	var fields []string
	for _, problem := range refused(t, table(wideRatings), plan, intake.DefaultLimits()) {
		if problem.Line == 0 {
			fields = append(fields, problem.Field)
		}
	}
	want := []string{"caveats", "columns", "columns.country", "dimensions", "id", "judge", "modality", "reads_as", "title", "url"}
	if got := lists.SortedSet(fields); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatIsPassedOverOrMergedIsWarnedOf(t *testing.T) {
	made := read(t, table("model,country,prompt,fit,beauty,annotator,external.clip\n"+
		"Alder X,FR,p1,5,1,r1,0.3\nalder-x,NG,p1,4,2,r2,0.2\nAlder X,NG,p1.,4,2,r2,0.1\n"), planOf("ratings", fit))
	mustSay(t, warningsOf(made), "line 1: beauty: this column was not used\n", "(--column rater=annotator)",
		`line 3: model: "alder-x" was taken for "Alder X"`, `"p1" is in both France and Nigeria`, "all about one sample",
		`line 4: prompt: "p1." differs from line 3 only in punctuation`)
	if len(made.Entries) != 1 || len(made.Benchmark.Prompts) != 3 || made.Entries[0].Results.Samples[0].External["clip"] != 0.3 {
		t.Errorf("got %+v", made.Entries)
	}
}

// The warnings must foretell what the board then does.
func TestAnEntryThatLacksPromptsIsRankedOrWarnedOf(t *testing.T) {
	content := "model,country,prompt,fit\n"
	for model, skips := range map[string]func(prompt int) bool{
		"Whole": func(int) bool { return false }, "Nearly": func(p int) bool { return p == 0 },
		"Sparse": func(p int) bool { return p > 3 }, "Northern": func(p int) bool { return p%4 == 3 },
	} {
		for p := range 12 {
			score := "3"
			if skips(p) {
				score = ""
			}
			content += fmt.Sprintf("%s,%s,p%d,%s\n", model, []string{"FR", "FR", "FR", "NG"}[p%4], p, score)
		}
	}
	made := read(t, table(content), planOf("ratings", fit))
	frame, err := board.NewFrame(made.Benchmark)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range made.Entries {
		scored, err := publish.Score(t.Context(), frame, entry.Results.Samples, method.Tools{})
		if err != nil {
			t.Fatal(err)
		}
		name, obstacles := entry.Details.Model, frame.Obstacles(&board.Entry{Tallies: scored.Tallies})
		isRanked := name == "Whole" || name == "Nearly"
		if isRanked != (len(obstacles) == 0) || isRanked == strings.Contains(warningsOf(made), name+`" will be shown but not ranked`) {
			t.Errorf("%s has the obstacles %q, and the warnings are:\n%s", name, obstacles, warningsOf(made))
		}
	}
	mustSay(t, warningsOf(made), `"Nearly" covers 11 of 12 prompts; it is ranked all the same`, "it has no results for Nigeria")
	if got := made.Benchmark.PromptsForRank(); got != 11 {
		t.Errorf("a rank needs %d prompts", got)
	}
}

func picture(t *testing.T, side int) string {
	t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
		t.Fatal(err)
	}
	return encoded.String()
}

func pictureStudy(t *testing.T) map[string]string {
	return map[string]string{
		"s/table.csv": "model,country,prompt,media,fit\nAlder,FR,p1,h/1.png,5\nAlder,FR,p1,h/2.png,4\nBirch,FR,p1,m/1.png,1\n",
		"s/h/1.png":   picture(t, 1000), "s/h/2.png": picture(t, 8), "s/m/1.png": picture(t, 1001),
	}
}

func TestMediaInAZipAreCheckedAndFoundAgain(t *testing.T) {
	files, thumbnails := zipped(t, pictureStudy(t)), media.NewThumbnails(t.TempDir())
	defer thumbnails.Close()
	made, err := study.Read(t.Context(), intake.Check{Thumbnails: thumbnails}, files, planOf("ratings", fit), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	results := made.Entries[0].Results
	if len(results.Samples) != 2 || len(results.Media) != 2 || results.Media[0].Thumbnail == "" {
		t.Fatalf("got %+v", results)
	}
	if err := results.FindMedia(files.Table); err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(results.MediaFiles, "h/2.png"); err != nil || string(content) != picture(t, 8) {
		t.Errorf("the picture is not found again: %v", err)
	}
	lacking := pictureStudy(t)
	delete(lacking, "s/m/1.png")
	refused(t, zipped(t, lacking), planOf("ratings", fit), intake.DefaultLimits(), `"s/table.csv" in study.zip`, `line 4: media: "m/1.png"`)
}

func manyRows(count int, row func(i int) string) study.Files {
	var content strings.Builder
	content.WriteString("model,country,prompt,sample,fit,prompt_text\n")
	for i := range count {
		content.WriteString(row(i) + "\n")
	}
	return table(content.String())
}

func TestAStudyHasTheLimitsOfOneEntry(t *testing.T) {
	plan := planOf("ratings", fit)
	with := func(change func(*intake.Limits)) intake.Limits {
		limits := intake.DefaultLimits()
		change(&limits)
		return limits
	}
	pairs := manyRows(8, func(i int) string { return fmt.Sprintf("m%d,FR,p1,%d,3,x", i/2, i) })
	refused(t, pairs, plan, with(func(l *intake.Limits) { l.Samples = 7 }), "together have more than 7 samples")
	refused(t, pairs, plan, with(func(l *intake.Limits) { l.Entry.Values = 15 }), "together have more than 15 descriptors")
	refused(t, pairs, plan, with(func(l *intake.Limits) { l.Entry.Bytes = 300 }), "together have more than 300 bytes")
	refused(t, zipped(t, pictureStudy(t)), plan, with(func(l *intake.Limits) { l.Entry.Pixels = 2_000_000 }), "together have more than 2 megapixels")
	models := manyRows(101, func(i int) string { return fmt.Sprintf("m%d,FR,p1,1,3,x", i) })
	refused(t, models, plan, intake.DefaultLimits(), "line 102: has more than 100 models")
	long := manyRows(30_000, func(int) string { return "m,FR,p1,1,3,x" })
	refused(t, long, plan, with(func(l *intake.Limits) { l.Entry.Bytes = 1 << 20 }), "the table comes to more than 1 MiB")
	wordy := manyRows(100, func(i int) string { return fmt.Sprintf("m,FR,p%d,1,3,%s", i, strings.Repeat("x", 200)) })
	refused(t, wordy, plan, with(func(l *intake.Limits) { l.BenchmarkBytes = 10 << 10 }), "more than 10 KiB, which is the limit for a benchmark")

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(equivalents["facets"].results + strings.Repeat("\n", 30_000)))
	if err := errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	padded := zipped(t, map[string]string{"benchmark.json": equivalents["facets"].benchmark, "a.jsonl.gz": packed.String(), "b.jsonl.gz": packed.String()})
	refused(t, padded, study.Plan{}, with(func(l *intake.Limits) { l.Entry.Bytes = 10 << 10 }), "past 40 KiB of text")
}

func TestSmallEntriesCanMakeALargeStudy(t *testing.T) {
	files := manyRows(12_000, func(i int) string { return fmt.Sprintf("m%d,FR,p%d,%d,3,x", i%3, i%10, i) })
	calls := 0
	check := intake.Check{OnLarge: func() error { calls++; return nil }}
	made, err := study.Read(t.Context(), check, files, planOf("ratings", fit), intake.DefaultLimits())
	if err != nil || calls != 1 || !made.Entries[0].Results.Large {
		t.Errorf("it was called %d times: %v", calls, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	check.OnLarge = func() error { cancel(); return nil }
	if _, err := study.Read(ctx, check, files, planOf("ratings", fit), intake.DefaultLimits()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled while reading: %v", err)
	}
	if _, err := study.Survey(ctx, intake.Check{}, files, study.Plan{}, intake.DefaultLimits()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled before surveying: %v", err)
	}
}

func TestTheExamplesAreGuessedRightlyAndShowAGap(t *testing.T) {
	for _, name := range registry.Names() {
		t.Run(name, func(t *testing.T) {
			files := exampleFiles(name)
			plan := guessedPlan(t, files)
			if plan.Method != name || (plan.Modality == "text") != (name == "facets") {
				t.Errorf("guessed %+v", plan)
			}
			made := read(t, files, plan)
			if len(made.Entries) != 2 || len(made.Warnings) > 0 {
				t.Errorf("got %d entries, and the warnings:\n%s", len(made.Entries), warningsOf(made))
			}
			bound, err := registry.For(made.Benchmark)
			if err != nil {
				t.Fatal(err)
			}
			dimension := benchmark.All
			if name == "ratings" {
				dimension = "accuracy"
			}
			for _, entry := range made.Entries {
				all := figuresOf(t, made.Benchmark, entry.Results.Samples)
				if gap := all[[3]string{bound.Describe().Headline, dimension, benchmark.Gap}]; gap < 0.1 {
					t.Errorf("the gap of %s is %v", entry.Details.Model, gap)
				}
			}
		})
	}
}

func TestDishesAsAWorkbookGiveTheImportersFigures(t *testing.T) {
	workbook, plan := studytest.DishesWorkbook(t)
	bundle, files := studytest.DishesImages(t), study.Files{Table: intake.Bytes("dishes.xlsx", workbook)}
	guessed := guessedPlan(t, files)
	maps.DeleteFunc(guessed.Columns, func(_ study.Role, header string) bool { return header == "" })
	if !maps.Equal(guessed.Columns, plan.Columns) || !slices.Equal(guessed.Dimensions, plan.Dimensions) ||
		guessed.Method != plan.Method || guessed.Modality != plan.Modality {
		t.Errorf("guessed %+v, want %+v", guessed, plan)
	}
	made := read(t, files, plan)
	if len(made.Entries) != len(bundle.Runs) || strings.Contains(warningsOf(made), "not ranked") {
		t.Fatalf("got %d entries, and the warnings:\n%s", len(made.Entries), warningsOf(made))
	}
	for i, run := range bundle.Runs {
		// An import passes its runs through the same checks as an upload.
		checked, err := intake.CheckRun("run", run, bundle.Benchmark, intake.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		want := figures{}
		for key, value := range figuresOf(t, bundle.Benchmark, checked.Samples) {
			if at := slices.Index(bundle.Benchmark.DimensionIDs(), key[1]); at >= 0 {
				key[1] = made.Benchmark.Dimensions[at].ID
			}
			want[key] = value
		}
		mustEqual(t, figuresOf(t, made.Benchmark, made.Entries[i].Results.Samples), want)
	}
}
