package batch

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
)

// replyFormat marks the replies that this release caches. An earlier one could keep reasoning before a lone tag, which can
// still be dropped, and a text that a filter cut short or a verdict on a part of a video, which cannot be told from the rest.
const replyFormat = 1

// reply is a usable reply, as it is cached.
type reply struct {
	Text    string `json:"text"`
	Refused bool   `json:"refused,omitempty"`
	Format  int    `json:"format"`
}

// A model marks its reasoning with one of these tags, where its server does not take that out. The opening tag is often
// part of the chat template, and then is not in the reply.
var (
	reasoning      = regexp.MustCompile(`(?s)^.*(</(think|thinking|thought|seed:think)>|\[/THINK\]|◁/think▷)`)
	reasoningStart = regexp.MustCompile(`^(<(think|thinking|thought|seed:think)>|\[THINK\]|◁think▷)`)
)

// withoutReasoning is empty for a reply that never got to its answer.
func withoutReasoning(text string) string {
	text = strings.TrimSpace(text)
	if unfenced := strings.Trim(strings.TrimPrefix(text, "```json"), "`"); json.Valid([]byte(unfenced)) {
		return text // Any tag is inside a string, where a judge quotes its sample.
	}
	text = strings.TrimSpace(reasoning.ReplaceAllString(text, ""))
	if reasoningStart.MatchString(text) {
		return ""
	}
	return text
}

// startOfObject finds a brace before a quote, or before one of the answer's keys that is given a value, however the key is cased. That takes
// in what was meant as an answer but is not JSON, so that no draft is taken in its place, and leaves out the braces of prose and formulas.
func startOfObject(keys []string) *regexp.Regexp {
	pattern := `(?i)\{\s*["'“‘]`
	for _, key := range keys {
		pattern += `|\{[^{}]*` + strings.ReplaceAll(regexp.QuoteMeta(key), "_", ".?") + `[^\pL\pN{}]*([:=：>]|\b(is|true|false|yes|no)\b)`
	}
	return regexp.MustCompile(pattern)
}

// soleObject takes a JSON object out of the prose or Markdown that a model puts round it when its server ignores the
// schema. Of two that differ, either may be a draft, so neither is taken. What is not JSON is left for the parser to explain.
func soleObject(text string, keys []string) (string, error) {
	objectStart := startOfObject(keys)
	found := ""
	for rest := text; ; {
		start := objectStart.FindStringIndex(rest)
		if start == nil {
			break
		}
		rest = rest[start[0]:]
		var object json.RawMessage
		if json.NewDecoder(strings.NewReader(rest)).Decode(&object) != nil {
			return rest, nil
		}
		rest = rest[len(object):]
		var compact bytes.Buffer
		_ = json.Compact(&compact, object) // it has just been parsed
		if found != "" && found != compact.String() {
			return "", errors.New("it holds more than one JSON object; it must hold only the final one")
		}
		found = compact.String()
	}
	if found == "" {
		return text, nil
	}
	return found, nil
}
