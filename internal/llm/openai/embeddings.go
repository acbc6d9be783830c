package openai

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

const embeddingsRoute = "embeddings"

// MaxInputs is the maximum number of texts that the API takes in one request.
const MaxInputs = 2048

type embeddingsRequest struct {
	Model          string   `json:"model"`
	Input          []string `json:"input"`
	EncodingFormat string   `json:"encoding_format"`
}

type embeddingsReply struct {
	Data []struct {
		// Index is left out by Gemini where it is 0.
		Index     int         `json:"index"`
		Embedding []component `json:"embedding"`
	} `json:"data"`
	// Error is how some gateways report a failure under a 200.
	Error json.RawMessage `json:"error"`
}

// component is NaN for anything but a finite number; a plain float32 would read null as 0.
type component float32

func (c *component) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 32)
	if err != nil {
		value = math.NaN()
	}
	*c = component(value)
	return nil
}

// Embeddings makes one request. It gives a finite, non-zero vector for each text, in order and all of one length,
// or else an error.
func (c *Client) Embeddings(ctx context.Context, model string, texts []string) ([][]float32, error) {
	var reply embeddingsReply
	request := embeddingsRequest{Model: model, Input: texts, EncodingFormat: "float"}
	if err := c.post(ctx, embeddingsRoute, request, &reply); err != nil {
		return nil, err
	}
	vectors, err := reply.inOrder(texts)
	if err == nil {
		return vectors, nil
	}
	problem := err.Error()
	if len(reply.Error) > 0 {
		problem += " and the error " + c.quote(string(reply.Error))
	}
	return nil, c.errorf(benchmark.Unavailable,
		"sent %s. None of that reply was used; check that it serves %s as an embedding model", problem, model)
}

func (r embeddingsReply) inOrder(texts []string) ([][]float32, error) {
	if len(r.Data) != len(texts) {
		return nil, fmt.Errorf("%s for %s", text.Count(len(r.Data), "vector"), text.Count(len(texts), "text"))
	}
	vectors := make([][]float32, len(texts))
	for _, item := range r.Data {
		at, values := item.Index, item.Embedding
		switch {
		case at < 0 || at >= len(texts):
			return nil, fmt.Errorf("the index %d for %s", at, text.Count(len(texts), "text"))
		case vectors[at] != nil:
			return nil, fmt.Errorf("the index %d twice", at)
		case len(values) == 0:
			return nil, fmt.Errorf("an empty vector for %s", text.Quote(texts[at]))
		case len(values) != len(r.Data[0].Embedding):
			return nil, fmt.Errorf("vectors of unequal lengths, %d and %d", len(r.Data[0].Embedding), len(values))
		case slices.ContainsFunc(values, func(value component) bool { return math.IsNaN(float64(value)) }):
			return nil, fmt.Errorf("something other than finite numbers for %s", text.Quote(texts[at]))
		case !slices.ContainsFunc(values, func(value component) bool { return value != 0 }):
			return nil, fmt.Errorf("a vector of zeros for %s", text.Quote(texts[at]))
		}
		vectors[at] = make([]float32, len(values))
		for i, value := range values {
			vectors[at][i] = float32(value)
		}
	}
	return vectors, nil
}
