package openai_test

import (
	"bytes"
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
		asked := rapid.SampledFrom([]int{1, 255, 256, 257, 2048, 4095, 4096, 5000}).Draw(t, "words asked")
		written := rapid.SampledFrom([]int{1, 2, 500, 2048, 6000}).Draw(t, "words written")
		_, err := client.Complete(t.Context(), openai.Chat{
			Model: openaitest.Judge, Pictures: slices.Repeat([][]byte{picture.Bytes()}, pictures),
			Text: strings.Repeat("word ", asked), MaxTokens: written,
		})
		if fits := pictures*pictureTokens+asked+written <= contextTokens; fits != (err == nil) {
			t.Fatalf("it fits: %v; got %v", fits, err)
		}
		if err != nil && (openai.FaultOf(err) != openai.Oversized || !strings.Contains(err.Error(), "OLLAMA_CONTEXT_LENGTH")) {
			t.Fatal(err)
		}
	})
}
