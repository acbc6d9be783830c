package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
)

// serverError is the "error" of a reply.
type serverError struct {
	Message, Param string
	// Code is a word in OpenAI's errors, and an HTTP status in OpenRouter's.
	Code json.RawMessage
	// Metadata.Raw is where OpenRouter keeps the provider's own error.
	Metadata struct{ Raw string }
}

// readError gives the zero value for a reply that has no error in any of the usual places.
func readError(body []byte) serverError {
	type holder struct{ Error serverError }
	var reply struct {
		Error   serverError
		Choices []holder
	}
	var listed []holder // Gemini puts the whole reply in a list.
	// Each shape fits only some servers, and a field of another type is left empty.
	_ = json.Unmarshal(body, &reply)
	_ = json.Unmarshal(body, &listed)
	switch {
	case len(listed) > 0:
		return listed[0].Error
	case len(reply.Choices) > 0 && reply.Error.Code == nil:
		return reply.Choices[0].Error
	}
	return reply.Error
}

// trueStatus finds the status of a failure that came under a 200. OpenRouter sends its 200 before the model has answered.
func trueStatus(status int, body []byte) int {
	if status != http.StatusOK || !bytes.Contains(body, []byte(`"error"`)) {
		return status
	}
	code, err := strconv.Atoi(strings.Trim(string(readError(body).Code), `"`))
	if err != nil || code < 400 || code > 599 {
		return status
	}
	return code
}

// message is the server's own words, from wherever the common servers put them. A web page is not worth quoting.
func (a attempt) message() string {
	nested := readError(a.body)
	if raw := nested.Metadata.Raw; raw != "" {
		return nested.Message + ": " + attempt{body: []byte(raw)}.message()
	}
	var flat struct{ Error, Message, Detail string }
	_ = json.Unmarshal(a.body, &flat) // Any other shape leaves it empty.
	plain := strings.TrimSpace(string(a.body))
	if strings.HasPrefix(plain, "<") {
		plain = ""
	}
	return cmp.Or(nested.Message, flat.Message, flat.Error, flat.Detail, plain)
}
