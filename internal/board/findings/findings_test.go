package findings_test

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
)

// kitchen has 100 samples a country, whose descriptors come from add. Only rice and beans are references.
func kitchen(t *testing.T, add func(country string, n int) []string) (*board.Board, *findings.Index) {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "kitchen", Version: "1", Title: "Made up", Modality: "text", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "food"}}, Protocol: benchmark.Protocol{Matcher: "exact"},
	}
	run := benchmark.Run{Details: benchmark.Details{Model: "Made-up cook"}}
	for _, code := range countries {
		b.Prompts = append(b.Prompts, benchmark.Prompt{ID: code, Country: code, Text: "A dish", References: map[string][]string{"food": {"rice", "beans"}}})
		for n := range 100 {
			evidence := descriptors.Evidence{Descriptors: map[string][]string{"food": append(add(code, n), "rice", "beans")}}
			sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: code, ID: strconv.Itoa(n)}, evidence)
			if err != nil {
				t.Fatal(err)
			}
			run.Samples = append(run.Samples, sample)
		}
	}
	return openShelf(t, storetest.SQLite(t)).add(t, b, run)
}

func texts(rows []findings.Row) (all []string) {
	for _, row := range rows {
		all = append(all, row.Text)
	}
	return all
}

func TestDistinctiveDemotesWhatIsCommonEverywhereAndWhatIsRare(t *testing.T) {
	t.Parallel()
	_, index := kitchen(t, func(country string, n int) (added []string) {
		for text, has := range map[string]bool{"water": true, "salt": n < 90, "yam": country == "NG" && n < 40, "fluke": country == "NG" && n == 0, "butter": country == "FR" && n < 60 || n < 5} {
			if has {
				added = append(added, text)
			}
		}
		return added
	})
	nigeria := findings.Filter{Filter: board.Filter{Country: "NG"}}
	if got := texts(index.List(nigeria, findings.ByCount, 0, 3).Rows); !slices.Equal(got, []string{"water", "salt", "yam"}) {
		t.Errorf("by count: %q", got)
	}
	rows := index.List(nigeria, findings.Distinctive, 0, everything).Rows
	if got := texts(rows); !slices.Equal(got[:2], []string{"yam", "fluke"}) || got[4] != "butter" || rows[1].Contrast.Z > 1.96 {
		t.Errorf("distinctive: %q, the second with %+v", got, rows[1].Contrast)
	}
	// With the prior, the table is 46⅔, 103⅓ against 6⅔, 243⅓: ln 16.484 / √0.18522.
	if yam := rows[0].Contrast; fmt.Sprintf("%.3f %g %d %g", yam.Z, yam.Here.Value, yam.SamplesHere, yam.Elsewhere.Value) != "6.512 0.4 100 0" {
		t.Errorf("yam has %+v", yam)
	}
	rows = index.List(findings.Filter{}, findings.Distinctive, 0, 2).Rows
	if got := []string{rows[0].Text, rows[0].Contrast.Country.Code, rows[1].Text, rows[1].Contrast.Country.Code}; !slices.Equal(got, []string{"butter", "FR", "yam", "NG"}) {
		t.Errorf("with no filter: %q", got)
	}
}

func TestSimilarFindsOtherWordingsOfTheSameThing(t *testing.T) {
	t.Parallel()
	_, index := kitchen(t, func(_ string, n int) []string {
		return []string{"tomatoes", "tomato", "fresh tomatoes", "tomatos", "potatoes", "tomatillo", "🍅"}[:max(1, 7-n)]
	})
	for wording, want := range map[string][]string{"Tomatoes": {"tomato", "fresh tomatoes", "tomatos"}, "🍅": nil} {
		finding, err := index.Find("", "", wording)
		if err != nil {
			t.Fatal(err)
		}
		if got := texts(index.Similar(finding, 10)); !slices.Equal(got, want) {
			t.Errorf("like %q: %q, want %q", wording, got, want)
		}
	}
	if _, err := index.Find("missing", "", "tomato"); err == nil {
		t.Error("a hallucination was found as missing")
	}
}

func TestAHintAddsRemovesAndTonesDown(t *testing.T) {
	described := descriptors.New(&benchmark.Benchmark{Dimensions: []benchmark.Dimension{{ID: "food"}}}).Describe()
	hint := findings.HintFor(described, "p", "0", []benchmark.Finding{
		{Kind: "exaggerated", Text: "drums"}, {Kind: "hallucinated", Dimension: "food", Text: "fork"}, {Kind: "hallucinated", Dimension: "table", Text: "Fork"},
		{Kind: "missing", Text: "yam"}, {Kind: "missing", Text: "palm oil"}, {Kind: "shown", Text: "rice"},
	})
	edits := map[string][]string{"add": {"yam", "palm oil"}, "remove": {"fork"}, "tone down": {"drums"}}
	if hint.Instruction != "add yam, palm oil; remove fork; tone down drums" || !reflect.DeepEqual(hint.Edits, edits) {
		t.Errorf("got %+v", hint)
	}
	if hint := findings.HintFor(described, "p", "0", []benchmark.Finding{{Kind: "shown", Text: "rice"}}); hint.Instruction != "" {
		t.Errorf("a faultless sample gets %q", hint.Instruction)
	}
}
