package openai_test

import (
	"fmt"
	"net/http"
	"testing"

	"cultureboard/internal/llm/openai"
	"cultureboard/internal/llm/openai/openaitest"
)

func endingWith(reason string) http.HandlerFunc {
	return openaitest.Reply(200, fmt.Sprintf(`{"choices":[{"message":{"content":"Hi"},"finish_reason":%q}]}`, reason))
}

func TestWhatAFilterStopsIsARefusalAtOnce(t *testing.T) {
	for name, reply := range map[string]http.HandlerFunc{
		"with a cause":    endingWith("content_filter: RECITATION"),
		"Gemini's word":   endingWith("SAFETY"),
		"Claude's word":   endingWith("refusal"),
		"with no message": openaitest.Reply(200, `{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT","index":0}]}`),
		"native":          openaitest.Reply(200, `{"choices":[{"finish_reason":"stop","native_finish_reason":"PROHIBITED_CONTENT"}]}`),
		"Azure":           openaitest.Fail(400, "content_filter", "No."),
		"Azure, relayed":  openaitest.Reply(400, `{"error":{"code":400,"metadata":{"raw":"{\"error\":{\"code\":\"content_filter\"}}"}}}`),
		"OpenAI":          openaitest.Fail(400, "invalid_prompt", "Your prompt was flagged as potentially violating our usage policy."),
		"Gemini, relayed": openaitest.Reply(200, `{"error":{"code":403,"message":"Gemini blocked the request: PROHIBITED_CONTENT"}}`),
		"relayed as 400":  openaitest.Reply(200, `{"error":{"code":400,"message":"Gemini blocked the request: OTHER"}}`),
		"a bare cause":    openaitest.Reply(200, `{"error":{"code":403,"message":"PROHIBITED_CONTENT"}}`),
		"OpenRouter":      openaitest.Fail(403, "", `It requires moderation. Your input was flagged for "violence".`),
		"under a 200":     openaitest.FailUnder200(502, "Output blocked by content filtering policy"),
	} {
		server := openaitest.New(t, openaitest.Options{})
		server.Next(reply)
		got, err := newClient(t, openai.Config{URL: server.URL}).Complete(t.Context(), greeting)
		if want := (openai.Completion{Refused: true, Text: "stopped by a content filter"}); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestProvidersOwnWordsForAWholeAndACutOffReply(t *testing.T) {
	for reason, cutOff := range map[string]bool{"": false, "STOP": false, "eos": false, "model_length": true, "MAX_TOKENS": true} {
		server := openaitest.New(t, openaitest.Options{})
		server.Next(endingWith(reason))
		got, err := newClient(t, openai.Config{URL: server.URL}).Complete(t.Context(), greeting)
		if want := (openai.Completion{Text: "Hi", CutOff: cutOff}); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", reason, got, err)
		}
	}
}

func TestAReplyThatSpeaksOfFiltersAndErrorsIsAReply(t *testing.T) {
	const text = `{"error": {"code": 502}} Your input was flagged`
	server := openaitest.New(t, openaitest.Options{})
	server.Next(openaitest.Reply(200, fmt.Sprintf(`{"error":null,"choices":[{"message":{"content":%q},"finish_reason":"stop"}]}`, text)))
	if got, err := newClient(t, openai.Config{URL: server.URL}).Complete(t.Context(), greeting); got.Text != text || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}
