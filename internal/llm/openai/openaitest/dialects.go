package openaitest

import (
	"net/http"
	"strings"
)

// Answer is what a made-up model has to say.
type Answer struct {
	Text string
	// Flagged means that a content filter objects to the chat.
	Flagged bool
}

// Dialect delivers an answer as one provider would. The shapes follow the sources that docs/evaluating.md names.
type Dialect func(Chat, Answer) http.HandlerFunc

// Serving gives the options of a server that speaks the dialect.
func (d Dialect) Serving(model func(Chat) Answer) Options {
	return Options{Respond: func(chat Chat) http.HandlerFunc { return d(chat, model(chat)) }}
}

// draft is reasoning that would pass for an answer, were it read.
const draft = `Perhaps {"can_judge": false}? No, let me think again.`

// Reference follows the OpenAI API reference.
func Reference(_ Chat, answer Answer) http.HandlerFunc {
	if answer.Flagged {
		return complete(nil, nil, "content_filter")
	}
	return Say(answer.Text)
}

// OpenAIReasoning wants the limit under its newer name, and takes no temperature but 1.
func OpenAIReasoning(chat Chat, answer Answer) http.HandlerFunc {
	objectTo := func(parameter, message string) http.HandlerFunc {
		return replyJSON(http.StatusBadRequest, object{"error": object{"param": parameter, "message": message}})
	}
	switch {
	case !chat.limitRenamed:
		return objectTo("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
	case chat.Temperature != 1:
		return objectTo("temperature", "Unsupported value: only the default (1) value is supported.")
	}
	return Reference(chat, answer)
}

// LoneThinkTag is a reasoning model whose chat template opens the block, behind a server that leaves the reasoning in.
func LoneThinkTag(chat Chat, answer Answer) http.HandlerFunc {
	answer.Text = draft + "\n</think>\n\n" + answer.Text
	return Reference(chat, answer)
}

// LongThinker is cut off while it is still reasoning, unless its limit is at least this many tokens.
func LongThinker(tokens int) Dialect {
	return func(chat Chat, answer Answer) http.HandlerFunc {
		if chat.MaxTokens < tokens {
			return RunOut("")
		}
		return Reference(chat, answer)
	}
}

// Chatty ignores the schema, and puts prose round its JSON.
func Chatty(chat Chat, answer Answer) http.HandlerFunc {
	if chat.schema != nil {
		answer.Text = "Here is my verdict {in short}:\n```json\n" + answer.Text + "\n```\nI hope that this helps!"
	}
	return Reference(chat, answer)
}

// Gemini keeps what was written before its filter stepped in, and adds the cause to the reason.
func Gemini(_ Chat, answer Answer) http.HandlerFunc {
	if answer.Flagged {
		return complete(new(answer.Text[:len(answer.Text)/2]), nil, "content_filter: RECITATION")
	}
	return Say(answer.Text)
}

// Azure answers 400 to a filtered prompt.
func Azure(_ Chat, answer Answer) http.HandlerFunc {
	if answer.Flagged {
		return Fail(http.StatusBadRequest, "content_filter", "The response was filtered.")
	}
	return Say(answer.Text)
}

// OpenRouter answers 403 to a filtered prompt. See also FailUnder200.
func OpenRouter(_ Chat, answer Answer) http.HandlerFunc {
	if answer.Flagged {
		metadata := object{"reasons": []string{"violence"}, "flagged_input": "…"}
		return replyJSON(http.StatusForbidden, object{"error": object{"code": 403, "message": "Moderated.", "metadata": metadata}})
	}
	return Say(answer.Text)
}

// Anthropic refuses bounds in a schema and, as its newer models do, any temperature.
func Anthropic(chat Chat, answer Answer) http.HandlerFunc {
	var message string
	switch {
	case chat.hasTemperature:
		message = "`temperature` is deprecated for this model."
	case chat.schema != nil && chat.schema.bounded():
		message = "For 'array' type, property 'maxItems' is not supported"
	case answer.Flagged:
		message = "Output blocked by content filtering policy"
	default:
		return Say(answer.Text)
	}
	return Fail(http.StatusBadRequest, "invalid_request_error", message)
}

// Mistral sends a list of parts, with the reasoning first.
func Mistral(chat Chat, answer Answer) http.HandlerFunc {
	if answer.Flagged {
		return Reference(chat, answer)
	}
	start, end, _ := strings.Cut(answer.Text, " ")
	return completeWith(object{"role": "assistant", "content": []object{
		{"type": "thinking", "thinking": []object{{"type": "text", "text": draft}}},
		{"type": "text", "text": start + " "},
		{"type": "text", "text": end},
	}}, "stop")
}

// OllamaReasoningTokens is how long the model behind Ollama reasons before it follows a schema.
const OllamaReasoningTokens = 300

// Ollama drops parts from the start of a message until the rest fits its context, and cuts a last part that is too long
// to half of the context. Only the count of tokens shows it. With a schema, that count includes the model's reasoning.
func Ollama(contextTokens int) Dialect {
	return func(chat Chat, answer Answer) http.HandlerFunc {
		kept := 0
		for _, tokens := range chat.partTokens {
			kept += tokens
		}
		for _, tokens := range chat.partTokens[:len(chat.partTokens)-1] {
			if kept > contextTokens {
				kept -= tokens
			}
		}
		if kept > contextTokens {
			kept = contextTokens / 2
		}
		if chat.schema != nil && chat.MaxTokens > 1 {
			kept += OllamaReasoningTokens
		}
		written := min(len(strings.Fields(answer.Text)), chat.MaxTokens)
		choice := object{"message": object{"content": answer.Text}, "finish_reason": "stop"}
		if answer.Flagged {
			choice["finish_reason"] = "content_filter"
		}
		return replyJSON(http.StatusOK, object{
			"system_fingerprint": "fp_ollama",
			"choices":            []object{choice},
			"usage":              object{"prompt_tokens": kept, "completion_tokens": written, "total_tokens": kept + written},
		})
	}
}
