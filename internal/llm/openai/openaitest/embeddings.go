package openaitest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

type embeddingsRequest struct {
	Model          string   `json:"model"`
	Input          []string `json:"input"`
	EncodingFormat string   `json:"encoding_format"`
}

// VectorOf is a text's made-up vector: eight numbers that depend on nothing else.
func VectorOf(text string) []float32 {
	sum := sha256.Sum256([]byte(text))
	vector := make([]float32, 8)
	for i := range vector {
		vector[i] = (float32(sum[i]) - 127.5) / 127.5
	}
	return vector
}

// Inputs is the texts that an embeddings request asked for.
func (r Request) Inputs() []string {
	var request embeddingsRequest
	_ = json.Unmarshal(r.Body, &request) // Any other request has none.
	return request.Input
}

// embed knows the part of the reference that is used here: a list of texts in, floats out.
func (s *Server) embed(body []byte) http.HandlerFunc {
	var request embeddingsRequest
	maxInputs := cmp.Or(s.options.MaxInputs, 2048)
	switch err := decodeStrictly(body, &request); {
	case err != nil:
		return Fail(http.StatusBadRequest, "invalid_json", err.Error())
	case request.Model != Model:
		return Fail(http.StatusNotFound, "model_not_found", fmt.Sprintf("There is no model `%s`.", request.Model))
	case cmp.Or(request.EncodingFormat, "float") != "float":
		return Fail(http.StatusBadRequest, "invalid_value", "This server writes only floats.")
	case len(request.Input) == 0 || slices.Contains(request.Input, ""):
		return Fail(http.StatusBadRequest, "invalid_value", "An input cannot be empty.")
	case len(request.Input) > maxInputs:
		return Fail(http.StatusBadRequest, "invalid_value", fmt.Sprintf("Too many inputs: the limit is %d.", maxInputs))
	}
	// The vectors are listed last first, so that a client that ignores `index` cannot pass a test.
	var data []object
	for i, text := range slices.Backward(request.Input) {
		vector, fixed := s.options.Vectors[text]
		if !fixed {
			vector = VectorOf(text)
		}
		item := object{"object": "embedding", "index": i, "embedding": vector}
		if i == 0 && s.options.OmitsZeroIndex {
			delete(item, "index")
		}
		data = append(data, item)
	}
	usage := object{"prompt_tokens": TokensPerReply, "total_tokens": TokensPerReply}
	return replyJSON(http.StatusOK, object{"object": "list", "model": Model, "data": data, "usage": usage})
}
