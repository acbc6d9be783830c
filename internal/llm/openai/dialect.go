package openai

import (
	"net/http"
	"regexp"
)

// defaultTemperature is what the API means when a request gives none.
const defaultTemperature = 1

// dialect is how an endpoint wants its requests worded. It is learned from the endpoint's objections, since an address
// does not say who is behind it.
type dialect struct {
	// renamesLimit sends max_completion_tokens, for OpenAI's reasoning models. Ollama documents only max_tokens.
	renamesLimit bool
	// omitsBounds is for Anthropic. Others keep the bounds, which stop a small model from listing without end.
	omitsBounds bool
	// omitsDefaultTemperature is for models that refuse the parameter itself.
	omitsDefaultTemperature bool
}

// objection is the part of a request that an endpoint will not take.
type objection int

const (
	noObjection objection = iota
	toLimitName
	toBounds
	toTemperature
)

// avoiding is unchanged where the request cannot be worded otherwise and still ask for the same.
func (d dialect) avoiding(objected objection, chat Chat) dialect {
	switch {
	case objected == toLimitName:
		d.renamesLimit = true
	case objected == toBounds && chat.UnboundedSchema != nil:
		d.omitsBounds = true
	case objected == toTemperature && chat.Temperature == defaultTemperature:
		d.omitsDefaultTemperature = true
	}
	return d
}

// Only OpenAI names the parameter in a field, so the others are told by their wording.
var (
	limitNameMessage   = regexp.MustCompile(`(?i)use \W*max_completion_tokens`)
	boundsMessage      = regexp.MustCompile(`m(in|ax)Items|(minimum|maximum)\W* (is|are) not supported`)
	temperatureMessage = regexp.MustCompile(`(?i)temperature\W+(is deprecated|(is|does) not support|must be)|invalid temperature`)
)

func (a attempt) objection() objection {
	if a.status != http.StatusBadRequest && a.status != http.StatusUnprocessableEntity {
		return noObjection
	}
	parameter, message := readError(a.body).Param, a.message()
	switch {
	case parameter == "max_tokens" && !sizeMessage.MatchString(message), limitNameMessage.MatchString(message):
		return toLimitName
	case boundsMessage.MatchString(message):
		return toBounds
	case parameter == "temperature", temperatureMessage.MatchString(message):
		return toTemperature
	}
	return noObjection
}
