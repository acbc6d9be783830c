package openai_test

import (
	"reflect"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/llm/openai/openaitest"
)

func TestEmbeddingsAreAskedForAsTheReferenceSaysAndPlacedByIndex(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{Key: key})
	got, err := newClient(t, openai.Config{URL: server.URL, Key: key}).Embeddings(t.Context(), openaitest.Model, []string{"tea", "寿司"})
	if want := [][]float32{openaitest.VectorOf("tea"), openaitest.VectorOf("寿司")}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if body := string(server.Requests()[0].Body); body != `{"model":"made-up-embedder","input":["tea","寿司"],"encoding_format":"float"}` {
		t.Errorf("sent %s", body)
	}
}

func TestAnIndexThatIsLeftOutIsZero(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{OmitsZeroIndex: true})
	got, err := newClient(t, openai.Config{URL: server.URL}).Embeddings(t.Context(), openaitest.Model, []string{"tea", "rice"})
	if want := [][]float32{openaitest.VectorOf("tea"), openaitest.VectorOf("rice")}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestAFaultyReplyGivesNoVectors(t *testing.T) {
	second := func(item string) string { return `{"data":[{"index":0,"embedding":[1,2]},` + item + `]}` }
	for body, words := range map[string]string{
		`null`:                                   "0 vectors for 2 texts",
		`{"error":{"message":"busy"}}`:           "busy",
		`{"data":[{"index":0,"embedding":[1]}]}`: "1 vector for 2 texts",
		`[{"index":0,"embedding":[[1,2]]}]`:      "not shaped",

		second(`{"index":1,"embedding":[1,2]},{"index":2,"embedding":[1,2]}`): "3 vectors for 2 texts",

		second(`null`):                               "index 0 twice",
		second(`{"embedding":[1,2]}`):                "0 twice",
		second(`{"index":0,"embedding":[1,2]}`):      "the index 0 twice",
		second(`{"index":2,"embedding":[1,2]}`):      "the index 2 for 2 texts",
		second(`{"index":-1,"embedding":[1,2]}`):     "the index -1",
		second(`{"index":1,"embedding":[1,2,3]}`):    "unequal lengths, 2 and 3",
		second(`{"index":1,"embedding":[]}`):         `an empty vector for "rice"`,
		second(`{"index":1,"embedding":null}`):       "an empty vector",
		second(`{"index":1,"embedding":[0,-0.0]}`):   "a vector of zeros",
		second(`{"index":1,"embedding":[0,1e-60]}`):  "a vector of zeros",
		second(`{"index":1,"embedding":[1,null]}`):   "finite numbers",
		second(`{"index":1,"embedding":[1,1e39]}`):   "finite numbers",
		second(`{"index":1,"embedding":[1,"NaN"]}`):  "finite numbers",
		second(`{"index":1,"embedding":[[1],[2]]}`):  "finite numbers",
		second(`{"index":1,"embedding":[1,NaN]}`):    "not JSON",
		second(`{"index":1,"embedding":"AACAPw=="}`): "not shaped",
	} {
		t.Run(words, func(t *testing.T) {
			server := openaitest.New(t, openaitest.Options{})
			server.Next(openaitest.Reply(200, body))
			wantError(t, ask(t, openai.Config{URL: server.URL}), benchmark.Unavailable, words)
		})
	}
}
