package openaitest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// The chat models that a Server has.
const (
	Judge       = "made-up-judge"
	Writer      = "made-up-writer"
	OtherWriter = "made-up-other-writer"
)

// TokensPerReply is what every reply claims to have used.
const TokensPerReply = 100

// Chat is what a chat request asked for.
type Chat struct {
	Model, Text string
	Pictures    []image.Image
	Temperature float64
	MaxTokens   int
	// Task is the name of the reply's schema, or "" for free text.
	Task   string
	schema *schema

	hasTemperature, limitRenamed bool
	// partTokens is the length of each part of the message: a token a word, and pictureTokens a picture.
	partTokens []int
}

const pictureTokens = 768

// chatRequest is the part of the reference that is used here. Any other field is refused.
type chatRequest struct {
	Model    string
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
	Temperature         *float64
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	ResponseFormat      *struct {
		Type       string
		JSONSchema struct {
			Name   string
			Strict bool
			Schema schema
		} `json:"json_schema"`
	} `json:"response_format"`
}

var schemaName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// Chats lists the well-formed chat requests so far.
func (s *Server) Chats() (chats []Chat) {
	for _, request := range s.Requests() {
		if chat, err := readChat(request.Body); err == nil {
			chats = append(chats, chat)
		}
	}
	return chats
}

func (s *Server) chat(body []byte) http.HandlerFunc {
	chat, err := readChat(body)
	if err != nil {
		return Fail(http.StatusBadRequest, "invalid_value", err.Error())
	}
	if !slices.Contains(append([]string{Judge, Writer, OtherWriter}, s.options.Models...), chat.Model) {
		return Fail(http.StatusNotFound, "model_not_found", fmt.Sprintf("There is no model `%s`.", chat.Model))
	}
	if s.options.Respond != nil {
		if respond := s.options.Respond(chat); respond != nil {
			return respond
		}
	}
	if chat.schema == nil {
		return Say(fmt.Sprintf("A made-up answer, at temperature %g, to: %s", chat.Temperature, chat.Text))
	}
	return Say(chat.schema.example(chat.Model))
}

func decodeStrictly(source []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(source))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func readChat(body []byte) (Chat, error) {
	var request chatRequest
	if err := decodeStrictly(body, &request); err != nil {
		return Chat{}, err
	}
	chat := Chat{
		Model: request.Model, Temperature: 1, MaxTokens: max(request.MaxTokens, request.MaxCompletionTokens),
		hasTemperature: request.Temperature != nil, limitRenamed: request.MaxTokens == 0,
	}
	if chat.hasTemperature {
		chat.Temperature = *request.Temperature
	}
	if len(request.Messages) != 1 || request.Messages[0].Role != "user" || chat.Temperature < 0 || chat.Temperature > 2 {
		return chat, errors.New("one message from the user is expected, and a temperature from 0 to 2")
	}
	if format := request.ResponseFormat; format != nil {
		chat.Task, chat.schema = format.JSONSchema.Name, &format.JSONSchema.Schema
		if format.Type != "json_schema" || !format.JSONSchema.Strict || !schemaName.MatchString(chat.Task) ||
			chat.schema.Type != "object" || !chat.schema.strict() {
			return chat, errors.New("the response format is not a named, strict schema of an object")
		}
	}
	err := chat.readContent(request.Messages[0].Content)
	return chat, err
}

func (c *Chat) readContent(content []byte) error {
	if json.Unmarshal(content, &c.Text) == nil {
		c.partTokens = []int{len(strings.Fields(c.Text))}
		return nil
	}
	var parts []struct {
		Type, Text string
		ImageURL   struct{ URL string } `json:"image_url"`
	}
	if err := decodeStrictly(content, &parts); err != nil {
		return err
	}
	for _, part := range parts {
		if part.Type == "text" {
			c.Text += part.Text
			c.partTokens = append(c.partTokens, len(strings.Fields(part.Text)))
			continue
		}
		encoded, isJPEG := strings.CutPrefix(part.ImageURL.URL, "data:image/jpeg;base64,")
		picture, err := jpeg.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		if part.Type != "image_url" || !isJPEG || err != nil {
			return errors.New("a part is neither a text nor a JPEG in a data URL")
		}
		c.Pictures = append(c.Pictures, picture)
		c.partTokens = append(c.partTokens, pictureTokens)
	}
	return nil
}

// Say answers a chat with this text.
func Say(text string) http.HandlerFunc { return complete(&text, nil, "stop") }

// RunOut answers with the start of a text, as when the limit of tokens is reached.
func RunOut(text string) http.HandlerFunc { return complete(&text, nil, "length") }

// Refuse answers as a model that declines.
func Refuse(reason string) http.HandlerFunc { return complete(nil, &reason, "stop") }

func complete(content, refusal *string, finishReason string) http.HandlerFunc {
	return completeWith(object{"role": "assistant", "content": content, "refusal": refusal}, finishReason)
}

func completeWith(message object, finishReason string) http.HandlerFunc {
	return replyJSON(http.StatusOK, object{
		"object":  "chat.completion",
		"choices": []object{{"index": 0, "message": message, "finish_reason": finishReason}},
		"usage":   object{"total_tokens": TokensPerReply},
	})
}
