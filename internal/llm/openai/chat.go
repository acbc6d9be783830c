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
	// UnboundedSchema is Schema without its bounds on numbers and lists, for an endpoint that refuses them. It may be nil.
	UnboundedSchema json.RawMessage

	// padding goes before everything else.
	padding string
}

type chatRequest struct {
	Model               string          `json:"model"`
	Messages            []message       `json:"messages"`
	Temperature         *float64        `json:"temperature,omitempty"`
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

// Complete asks for one reply. What a content filter stops is a refusal, however the endpoint reports it.
func (c *Client) Complete(ctx context.Context, chat Chat) (Completion, error) {
	reply, err := c.postChat(ctx, chat)
	if FaultOf(err) == Filtered {
		return Completion{Refused: true, Text: filteredText}, nil
	}
	if err != nil {
		return Completion{}, err
	}
	if reply.SystemFingerprint == ollamaFingerprint {
		tokens, err := c.checkOllamaContext(ctx, chat, reply.Usage)
		if err != nil {
			return Completion{}, err
		}
		reply.Usage.TotalTokens += tokens
	}
	return c.completionOf(reply)
}

// postChat words the request anew for as long as the endpoint objects to something that can be said in another way.
func (c *Client) postChat(ctx context.Context, chat Chat) (chatReply, error) {
	dialect := *c.dialect.Load()
	var body json.RawMessage
	err := c.post(ctx, chatRoute, chat.request(dialect), &body)
	for err != nil {
		failed, _ := errors.AsType[failure](err)
		adapted := dialect.avoiding(failed.objection, chat)
		if adapted == dialect {
			return chatReply{}, err
		}
		dialect = adapted
		err = c.post(ctx, chatRoute, chat.request(dialect), &body)
		if err == nil {
			c.dialect.Store(&adapted)
		}
	}
	var reply chatReply
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return chatReply{}, c.malformed("a chat completion", body)
	}
	return reply, nil
}

func (chat Chat) request(d dialect) chatRequest {
	request := chatRequest{Model: chat.Model, Messages: []message{chat.message()}}
	if !d.omitsDefaultTemperature || chat.Temperature != defaultTemperature {
		request.Temperature = &chat.Temperature
	}
	if d.renamesLimit {
		request.MaxCompletionTokens = chat.MaxTokens
	} else {
		request.MaxTokens = chat.MaxTokens
	}
	schema := chat.Schema
	if d.omitsBounds && chat.UnboundedSchema != nil {
		schema = chat.UnboundedSchema
	}
	if schema != nil {
		request.ResponseFormat = &responseFormat{"json_schema", namedSchema{Name: chat.SchemaName, Strict: true, Schema: schema}}
	}
	return request
}

func (chat Chat) message() message {
	if len(chat.Pictures) == 0 {
		return message{Role: "user", Content: chat.padding + chat.Text}
	}
	var parts []part
	if chat.padding != "" {
		parts = append(parts, part{Type: "text", Text: chat.padding})
	}
	for _, picture := range chat.Pictures {
		image := part{Type: "image_url"}
		image.ImageURL.URL = "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(picture)
		parts = append(parts, image)
	}
	return message{Role: "user", Content: append(parts, part{Type: "text", Text: chat.Text})}
}
