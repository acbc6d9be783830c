package openai

import (
	"context"
	"strings"

	"cultureboard/internal/benchmark"
)

const ollamaFingerprint = "fp_ollama"

// checkOllamaContext fails if a chat and its reply did not fit in the model's context. It gives the tokens that it used.
//
// Ollama drops the start of a request that is too long, a picture at a time, and answers as if it had read it all. Its
// OpenAI API can neither set the context nor report it, but does count the tokens that were kept. So the chat is sent again,
// behind padding as long as the reply was. The padding is the first thing to be dropped: the count rises only if all fits.
func (c *Client) checkOllamaContext(ctx context.Context, chat Chat, used usage) (tokens int, err error) {
	const maxPadding = 1 << 20
	chat.padding = strings.Repeat("a ", min(max(used.CompletionTokens, 1), maxPadding))
	chat.MaxTokens = 1
	padded, err := c.postChat(ctx, chat)
	if err != nil && FaultOf(err) != Oversized {
		return 0, err
	}
	if err == nil && padded.Usage.PromptTokens > used.PromptTokens {
		return padded.Usage.TotalTokens, nil
	}
	return 0, failure{fault: Oversized, error: c.errorf(benchmark.Invalid,
		"is Ollama, with too short a context for this request and its reply, so it dropped a part. "+
			"Restart it with a longer one, as in `OLLAMA_CONTEXT_LENGTH=32768 ollama serve`, or send less")}
}
