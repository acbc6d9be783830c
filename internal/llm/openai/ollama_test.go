package openai_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/llm/openai"
	"cultureboard/internal/llm/openai/openaitest"
)

func TestOllamasReplyIsTakenOnlyIfAllFitsItsContext(t *testing.T) {
	const contextTokens, pictureTokens = 4096, 768
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1)), nil); err != nil {
		t.Fatal(err)
	}
	// The model writes as many words as it may.
	server := openaitest.New(t, openaitest.Ollama(contextTokens).Serving(func(chat openaitest.Chat) openaitest.Answer {
		return openaitest.Answer{Text: strings.Repeat("word ", chat.MaxTokens)}
	}))
	client := newClient(t, openai.Config{URL: server.URL})
	rapid.Check(t, func(t *rapid.T) {
		pictures := rapid.IntRange(0, 8).Draw(t, "pictures")
		asked := rapid.SampledFrom([]int{1, 255, 256, 257, 2048, 4000, 4095, 4096, 5000}).Draw(t, "words asked")
		written := rapid.SampledFrom([]int{1, 2, 500, 2048, 6000}).Draw(t, "words written")
		chat := openai.Chat{
			Model: openaitest.Judge, Pictures: slices.Repeat([][]byte{picture.Bytes()}, pictures),
			Text: strings.Repeat("word ", asked), MaxTokens: written,
		}
		needed := pictures*pictureTokens + asked + written
		if written > 1 && rapid.Bool().Draw(t, "schema") {
			chat.SchemaName, chat.Schema = "verdict", json.RawMessage(`{"type": "object", "additionalProperties": false}`)
			needed += openaitest.OllamaReasoningTokens
		}
		_, err := client.Complete(t.Context(), chat)
		if fits := needed <= contextTokens; fits != (err == nil) {
			t.Fatalf("it fits: %v; got %v", fits, err)
		}
		if err != nil && (openai.FaultOf(err) != openai.Oversized || !strings.Contains(err.Error(), "OLLAMA_CONTEXT_LENGTH")) {
			t.Fatal(err)
		}
	})
}
