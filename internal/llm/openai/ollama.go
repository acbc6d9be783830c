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
// behind padding as long as the reply was. The padding is the first thing to be dropped: the count rises by as much only if all fits.
func (c *Client) checkOllamaContext(ctx context.Context, chat Chat, used usage) (tokens int, err error) {
	if used.PromptTokens == 0 {
		return 0, nil
	}
	const maxPadding = 1 << 20
	padding := min(max(used.CompletionTokens, 1), maxPadding)
	count := func(padding int) (int, error) {
		chat.padding, chat.MaxTokens = strings.Repeat("a ", padding), 1
		reply, err := c.postChat(ctx, chat)
		tokens += reply.Usage.TotalTokens
		return reply.Usage.PromptTokens, err
	}
	padded, err := count(padding)
	// A tokenizer may join a few of the padding's words.
	roseFrom := func(plain int) bool { return padded-plain >= padding-padding/10 }
	plain := used.PromptTokens
	if err == nil && !roseFrom(plain) {
		// Given a schema, some releases count a model's reasoning as a part of the prompt. It needs room too.
		plain, err = count(0)
		if reasoning := used.PromptTokens - plain; err == nil && reasoning > 0 {
			padding = min(padding+reasoning, maxPadding)
			padded, err = count(padding)
		}
	}
	if err == nil && roseFrom(plain) || err != nil && FaultOf(err) != Oversized {
		return tokens, err
	}
	return 0, failure{fault: Oversized, error: c.errorf(benchmark.Invalid,
		"is Ollama, with too short a context for this request and its reply, so it dropped a part. "+
			"Restart it with a longer one, as in `OLLAMA_CONTEXT_LENGTH=32768 ollama serve`, or send less")}
}
