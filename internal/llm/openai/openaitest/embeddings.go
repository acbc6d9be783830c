package openaitest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

type embeddingsRequest struct {
	Model          string   `json:"model"`
	Input          []string `json:"input"`
	EncodingFormat string   `json:"encoding_format"`
}

type embeddingsReply struct {
	Object string      `json:"object"`
	Data   []embedding `json:"data"`
	Model  string      `json:"model"`
	Usage  struct {
		PromptTokens int `json:"prompt_tokens"`
		TotalTokens  int `json:"total_tokens"`
	} `json:"usage"`
}

type embedding struct {
	Object    string    `json:"object"`
	Index     int       `json:"index"`
	Embedding []float32 `json:"embedding"`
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
	if json.Unmarshal(r.Body, &request) != nil {
		return nil
	}
	return request.Input
}

// embed knows the part of the reference that is used here: a list of texts in, floats out.
func (s *Server) embed(w http.ResponseWriter, r *http.Request) {
	var request embeddingsRequest
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	most := cmp.Or(s.options.MaxInputs, 2048)
	switch err := decoder.Decode(&request); {
	case err != nil:
		Fail(http.StatusBadRequest, "invalid_json", err.Error())(w, r)
	case request.Model != Model:
		Fail(http.StatusNotFound, "model_not_found", fmt.Sprintf("There is no model `%s`.", request.Model))(w, r)
	case cmp.Or(request.EncodingFormat, "float") != "float":
		Fail(http.StatusBadRequest, "invalid_value", "This server writes only floats.")(w, r)
	case len(request.Input) == 0 || slices.Contains(request.Input, ""):
		Fail(http.StatusBadRequest, "invalid_value", "An input cannot be empty.")(w, r)
	case len(request.Input) > most:
		Fail(http.StatusBadRequest, "invalid_value", fmt.Sprintf("Too many inputs: the limit is %d.", most))(w, r)
	default:
		writeJSON(w, http.StatusOK, s.vectorsFor(request.Input))
	}
}

// vectorsFor lists the vectors last first, so that a client that ignores `index` cannot pass a test.
func (s *Server) vectorsFor(texts []string) embeddingsReply {
	reply := embeddingsReply{Object: "list", Model: Model}
	for i, text := range slices.Backward(texts) {
		vector, fixed := s.options.Vectors[text]
		if !fixed {
			vector = VectorOf(text)
		}
		reply.Data = append(reply.Data, embedding{Object: "embedding", Index: i, Embedding: vector})
		reply.Usage.PromptTokens += len(strings.Fields(text))
	}
	reply.Usage.TotalTokens = reply.Usage.PromptTokens
	return reply
}
