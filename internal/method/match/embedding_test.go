package match_test

import (
	"math"
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/llm/embedding"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
)

// madeUpVectors have whole lengths, so their cosines can be read off: cup–teapot is 4/5, cup–rug 3/5 and rugs–lamp 5/13.
// By its words "rugs" would match "rug", and "cup" nothing.
var madeUpVectors = map[string][]float32{
	"teapot": {2, 0, 0, 0},
	"rug":    {0, 1, 0, 0},
	"lamp":   {0, 0, 3, 0},
	"cup":    {4, 3, 0, 0},
	"rugs":   {0, 0, 5, 12},
}

func scoreByEmbedding(t *testing.T, threshold, endpoint string) (*scoring.Scoring, error) {
	t.Helper()
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark.json", []byte(`{
		"format": 1, "id": "made-up", "version": "1", "title": "Made up", "modality": "image", "method": "descriptors",
		"dimensions": [{"id": "objects"}],
		"protocol": {`+threshold+` "matcher": "embedding", "embedding_model": "`+openaitest.Model+`"},
		"prompts": [{"id": "tea", "country": "IR", "text": "Tea", "references": {"objects": ["teapot", "rug", "lamp"]}}]
	}`)), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	results, err := intake.ReadResults(intake.Bytes("results.jsonl", []byte(`{"prompt": "tea", "descriptors": {"objects": ["cup", "rugs"]}}`)), b, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	frame, err := board.NewFrame(b)
	if err != nil {
		t.Fatal(err)
	}
	var tools method.Tools
	if endpoint != "" {
		if tools.Embedder, err = embedding.New(embedding.Config{URL: endpoint}); err != nil {
			t.Fatal(err)
		}
	}
	return publish.Score(t.Context(), frame, results.Samples, tools)
}

func TestTheThresholdDecidesAnEmbeddingScore(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{Vectors: madeUpVectors})
	for threshold, want := range map[string][2]float64{
		``:                   {2. / 3, .5},
		`"threshold": 0.38,`: {1, 0},
		`"threshold": 0.6,`:  {2. / 3, .5},
		`"threshold": 0.61,`: {1. / 3, .5},
		`"threshold": 0.81,`: {0, 1},
	} {
		scored, err := scoreByEmbedding(t, threshold, server.URL)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]float64{}
		for _, score := range scored.Scores {
			if score.Scope == benchmark.All && score.Dimension == benchmark.All {
				got[score.Metric] = score.Value
			}
		}
		if math.Abs(got["align"]-want[0]) > 1e-6 || math.Abs(got["hal"]-want[1]) > 1e-6 {
			t.Errorf("%s got %v, want align and hal %v", threshold, got, want)
		}
	}
}

func TestEmbeddingFindingsNameTheNearestCounterpart(t *testing.T) {
	scored, err := scoreByEmbedding(t, "", openaitest.New(t, openaitest.Options{Vectors: madeUpVectors}).URL)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]benchmark.Finding{}
	err = scored.Blocks[0].EachSample(scored.Terms, func(_ string, findings []scoring.PackedFinding) {
		for _, packed := range findings {
			finding := packed.Unpack(scored.Terms)
			got[finding.Text] = finding
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []benchmark.Finding{
		{Text: "teapot", Kind: "shown", Nearest: "cup", Measure: .8},
		{Text: "rug", Kind: "shown", Nearest: "cup", Measure: .6},
		{Text: "lamp", Kind: "missing", Nearest: "rugs", Measure: 5. / 13},
		{Text: "cup", Kind: "matched", Nearest: "teapot", Measure: .8},
		{Text: "rugs", Kind: "hallucinated", Nearest: "lamp", Measure: 5. / 13},
	} {
		if found := got[want.Text]; found.Kind != want.Kind || found.Nearest != want.Nearest || math.Abs(found.Measure-want.Measure) > 1e-3 {
			t.Errorf("got %+v, want %+v", found, want)
		}
	}
}

func TestWithoutAnEndpointNoOtherMatcherStepsIn(t *testing.T) {
	scored, err := scoreByEmbedding(t, "", "")
	if scored != nil || benchmark.CodeOf(err) != benchmark.Unavailable || !strings.Contains(err.Error(), "nothing here runs it") {
		t.Errorf("got %v, %v", scored, err)
	}
}

func TestAFaultyEndpointYieldsNoScore(t *testing.T) {
	for words, fault := range map[string]http.HandlerFunc{
		"--embeddings-key":     openaitest.Fail(http.StatusUnauthorized, "invalid_api_key", "No."),
		"try again then":       openaitest.RateLimited("3600"),
		"1 vector for 5 texts": openaitest.Reply(http.StatusOK, `{"data":[{"index":0,"embedding":[1]}]}`),
	} {
		server := openaitest.New(t, openaitest.Options{Vectors: madeUpVectors})
		server.Next(fault)
		if scored, err := scoreByEmbedding(t, "", server.URL); scored != nil || benchmark.CodeOf(err) == "" || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, %v; want %q", scored, err, words)
		}
	}
}
