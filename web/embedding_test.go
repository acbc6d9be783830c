package web_test

import (
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/embedding"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestAFailingEndpointFailsASubmissionWithoutNamingTheHost(t *testing.T) {
	t.Parallel()
	endpoint := openaitest.New(t, openaitest.Options{})
	embedder, err := embedding.New(embedding.Config{URL: endpoint.URL})
	if err != nil {
		t.Fatal(err)
	}
	desk := dinnerDesk(t, storetest.SQLite(t), func(c *webtest.Options) { c.Tools.Embedder = embedder })
	for id, model := range map[string]string{"served": openaitest.Model, "unserved": "another-made-up-embedder"} {
		b := exampleBenchmark(t, "descriptors")
		b.ID, b.Protocol = id, benchmark.Protocol{Matcher: "embedding", EmbeddingModel: model}
		desk.Add(t, benchmark.Bundle{Benchmark: b})
	}
	desk.Scored(t, "served", alder, dinnerResults)

	sub := webtest.Decode[webtest.Submission](desk.Upload(t, nil, dinnerResults, "benchmark", "unserved", "model", alder).Expect(http.StatusAccepted))
	webtest.Eventually(t, "it fails", func() bool { return desk.State(t, sub).Status == string(benchmark.Failed) })
	page := desk.Get(t, sub.Page()).Expect(http.StatusOK, "could not be scored", "Nothing is wrong with your file")
	if strings.Contains(page.Text(), strings.TrimSuffix(endpoint.URL, "/v1")) {
		t.Error("the submitter is shown the operator's endpoint")
	}
}
