package openai

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
)

const chatRoute = "chat/completions"

// Chat is one turn. It has no system message, which some models' chat templates refuse.
type Chat struct {
	Model string
	// Pictures are JPEG files, and go before the text.
	Pictures    [][]byte
	Text        string
	Temperature float64
	MaxTokens   int
	// Schema constrains the reply, unless it is nil. SchemaName is letters, digits, - and _.
	SchemaName string
	Schema     json.RawMessage
}

// Completion is a model's reply.
type Completion struct {
	// Model is the name under which the server answered.
	Model string
	// Text holds the reason where the model refused.
	Text            string
	Refused, CutOff bool
	Tokens          int
}

type chatRequest struct {
	Model               string          `json:"model"`
	Messages            []message       `json:"messages"`
	Temperature         float64         `json:"temperature"`
	MaxTokens           int             `json:"max_tokens,omitempty"`
	MaxCompletionTokens int             `json:"max_completion_tokens,omitempty"`
	ResponseFormat      *responseFormat `json:"response_format,omitempty"`
}

type message struct {
	Role string `json:"role"`
	// Content is a list of parts or, with no pictures, a string, which servers for text alone take too.
	Content any `json:"content"`
}

type part struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	ImageURL struct {
		URL string `json:"url"`
	} `json:"image_url,omitzero"`
}

type responseFormat struct {
	Type       string      `json:"type"`
	JSONSchema namedSchema `json:"json_schema"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

type chatReply struct {
	Model   string
	Choices []struct {
		Message      struct{ Content, Refusal string }
		FinishReason string `json:"finish_reason"`
	}
	Usage struct {
		TotalTokens int `json:"total_tokens"`
	}
}

// Complete asks for one reply. The limit goes as max_tokens, the only name that Ollama documents, until the endpoint
// objects to it, as OpenAI's reasoning models do.
func (c *Client) Complete(ctx context.Context, chat Chat) (Completion, error) {
	var body json.RawMessage
	refused := c.maxTokensRefused.Load()
	err := c.post(ctx, chatRoute, chat.request(refused), &body)
	if failed, _ := errors.AsType[failure](err); !refused && failed.fault == Rejected && failed.parameter == "max_tokens" {
		if err = c.post(ctx, chatRoute, chat.request(true), &body); err == nil {
			c.maxTokensRefused.Store(true)
		}
	}
	if err != nil {
		return Completion{}, err
	}
	var reply chatReply
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return Completion{}, c.malformed("a chat completion", body)
	}
	choice := reply.Choices[0]
	completion := Completion{Model: c.withoutSecretKey(reply.Model), Text: choice.Message.Content, Tokens: reply.Usage.TotalTokens}
	switch {
	case choice.Message.Refusal != "":
		completion.Refused, completion.Text = true, choice.Message.Refusal
	case choice.FinishReason == "content_filter":
		completion.Refused, completion.Text = true, "stopped by a content filter"
	case choice.FinishReason == "length", choice.FinishReason == "abort", choice.FinishReason == "error":
		completion.CutOff = true
	}
	completion.Text = c.withoutSecretKey(completion.Text)
	return completion, nil
}

func (chat Chat) request(maxTokensRefused bool) chatRequest {
	var parts []part
	for _, picture := range chat.Pictures {
		image := part{Type: "image_url"}
		image.ImageURL.URL = "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(picture)
		parts = append(parts, image)
	}
	user := message{Role: "user", Content: chat.Text}
	if len(parts) > 0 {
		user.Content = append(parts, part{Type: "text", Text: chat.Text})
	}
	request := chatRequest{Model: chat.Model, Messages: []message{user}, Temperature: chat.Temperature, MaxTokens: chat.MaxTokens}
	if maxTokensRefused {
		request.MaxTokens, request.MaxCompletionTokens = 0, chat.MaxTokens
	}
	if chat.Schema != nil {
		request.ResponseFormat = &responseFormat{"json_schema", namedSchema{Name: chat.SchemaName, Strict: true, Schema: chat.Schema}}
	}
	return request
}

// withoutSecretKey leaves alone a placeholder key such as "none", which may well be a word of the reply.
func (c *Client) withoutSecretKey(text string) string {
	const minSecretLength = 12
	if len(c.config.Key) < minSecretLength {
		return text
	}
	return c.withoutKey(text)
}
