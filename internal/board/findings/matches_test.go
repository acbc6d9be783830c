package findings_test

import (
	"context"
	"reflect"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
)

// synonyms is an embedder to which "eggplant" is "aubergine", and all else is rice.
type synonyms struct{}

func (synonyms) Embed(_ context.Context, _ string, texts []string) ([][]float32, error) {
	return lists.Map(texts, func(text string) []float32 {
		if text == "eggplant" || text == "aubergine" {
			return []float32{1, 0}
		}
		return []float32{0, 1}
	}), nil
}

func TestWhatAnEmbeddingMatchedInAPromptHasNoChanceThere(t *testing.T) {
	t.Parallel()
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "embedded", Version: "1", Title: "Made up", Modality: "text", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "food"}}, Protocol: benchmark.Protocol{Matcher: "embedding", EmbeddingModel: "made-up"},
	}
	for _, food := range []string{"aubergine", "rice"} {
		b.Prompts = append(b.Prompts, benchmark.Prompt{ID: food, Country: "NG", Text: "A dish", References: map[string][]string{"food": {food}}})
	}
	db := openDatabase(t, storetest.SQLite(t))
	db.publisher.Tools.Embedder = synonyms{}
	var whole *board.Board
	var index *findings.Index
	// Only the first model shows that the two match, which the second's index must not forget.
	for _, said := range []string{"eggplant", "rice"} {
		run := benchmark.Run{Details: benchmark.Details{Model: "Made-up " + said}}
		for _, prompt := range b.Prompts {
			evidence := descriptors.Evidence{Descriptors: map[string][]string{"food": {said}}}
			sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: "1"}, evidence)
			if err != nil {
				t.Fatal(err)
			}
			run.Samples = append(run.Samples, sample)
		}
		whole, index = db.add(t, b, run)
	}
	rows := index.List(findings.Filter{Search: "eggplant"}, findings.ByCount, 0, everything).Rows
	if len(rows) != 1 || rows[0].Frequency != (findings.Frequency{Samples: 1, Chances: 2}) {
		t.Errorf("got %q, want 1 of the 2 samples of rice", described(rows))
	}
	// What an entry showed is stored with it, and leaves with it.
	for _, entries := range [][]*board.Entry{whole.Scored, whole.Scored[:1], whole.Scored[1:]} {
		on := board.New(whole.Frame, whole.Revision, entries)
		kept, fresh := build(t, db, on, decoded(t, encoded(t, &index.Contents)), 0), build(t, db, on, nil, len(entries))
		if got, want := inEachOrder(kept, findings.Filter{}), inEachOrder(fresh, findings.Filter{}); !reflect.DeepEqual(got, want) {
			t.Errorf("got %q, afresh %q", got, want)
		}
	}
}
