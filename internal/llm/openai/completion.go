package openai

import (
	"encoding/json"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
)

// Completion is a model's reply.
type Completion struct {
	// Model is the name under which the server answered.
	Model string
	// Text holds the reason where the model refused.
	Text string
	// CutOff means that the reply reached its limit of tokens.
	Refused, CutOff bool
	Tokens          int
}

const filteredText = "stopped by a content filter"

type chatReply struct {
	Model             string
	SystemFingerprint string `json:"system_fingerprint"`
	Choices           []struct {
		Message struct {
			Content content
			Refusal string
		}
		FinishReason string `json:"finish_reason"`
		// NativeFinishReason is where OpenRouter keeps the provider's own word.
		NativeFinishReason string `json:"native_finish_reason"`
	}
	Usage usage
}

type usage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	TotalTokens      int `json:"total_tokens"`
}

// content is a reply's text. Mistral sends it as a list of parts, among which is the model's reasoning.
type content string

func (c *content) UnmarshalJSON(source []byte) error {
	if json.Unmarshal(source, (*string)(c)) == nil {
		return nil
	}
	var parts []struct{ Type, Text string }
	if err := json.Unmarshal(source, &parts); err != nil {
		return err
	}
	for _, part := range parts {
		if part.Type == "text" {
			*c += content(part.Text)
		}
	}
	return nil
}

// These are the values of finish_reason, in lower case. Gateways pass on their providers' own words.
var (
	wholeEndings    = []string{"", "stop", "stop_sequence", "end_turn", "end", "eos", "eos_token", "complete", "completed", "normal"}
	cutOffEndings   = []string{"length", "model_length", "max_tokens", "model_context_window_exceeded"}
	filteredEndings = []string{"content_filter", "refusal", "safety", "recitation", "prohibited_content", "blocklist", "spii"}
)

// ending drops the detail that Gemini adds, as in "content_filter: RECITATION".
func ending(finishReason string) string {
	word, _, _ := strings.Cut(finishReason, ":")
	return strings.ToLower(word)
}

// completionOf takes a text for whole only if it ended in a way that is known to mean so.
func (c *Client) completionOf(reply chatReply) (Completion, error) {
	choice := reply.Choices[0]
	completion := Completion{Model: c.withoutSecretKey(reply.Model), Text: string(choice.Message.Content), Tokens: reply.Usage.TotalTokens}
	ended := ending(choice.FinishReason)
	switch {
	case choice.Message.Refusal != "":
		completion.Refused, completion.Text = true, choice.Message.Refusal
	case slices.Contains(filteredEndings, ended), slices.Contains(filteredEndings, ending(choice.NativeFinishReason)):
		completion.Refused, completion.Text = true, filteredText
	case slices.Contains(cutOffEndings, ended):
		completion.CutOff = true
	case !slices.Contains(wholeEndings, ended):
		return Completion{}, failure{fault: Malformed, error: c.errorf(benchmark.Unavailable,
			"ended its reply for the reason %s, so the reply may not be whole. Try again later", c.quote(choice.FinishReason))}
	}
	completion.Text = c.withoutSecretKey(completion.Text)
	return completion, nil
}

// withoutSecretKey leaves alone a placeholder key such as "none", which may well be a word of the reply.
func (c *Client) withoutSecretKey(text string) string {
	const minSecretLength = 12
	if len(c.config.Key) < minSecretLength {
		return text
	}
	return c.withoutKey(text)
}
