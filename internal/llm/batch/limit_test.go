package batch_test

import (
	"net/http"
	"slices"
	"testing"

	"cultureboard/internal/lists"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/openai/openaitest"
)

func TestALimitThatWasNeededIsWhereLaterCallsStart(t *testing.T) {
	cutOff, whole := openaitest.RunOut(""), openaitest.Say(three)
	noRoom := openaitest.Fail(400, "", "This model's maximum context length is 50 tokens.")
	for name, c := range map[string]struct {
		replies  []http.HandlerFunc
		limits   []int
		failures int
	}{
		"a reasoning model":       {[]http.HandlerFunc{cutOff, cutOff, whole, whole}, []int{10, 20, 40, 40}, 0},
		"a reply that never ends": {[]http.HandlerFunc{cutOff, cutOff, cutOff, whole}, []int{10, 20, 40, 10}, 1},
		"a bad reply between":     {[]http.HandlerFunc{cutOff, openaitest.Say("{"), cutOff, whole, whole}, []int{10, 20, 20, 40, 40}, 0},
		"the ceiling":             {[]http.HandlerFunc{cutOff, whole, cutOff, cutOff}, []int{10, 20, 20, 40}, 1},
		"a longer prompt":         {[]http.HandlerFunc{cutOff, whole, noRoom, whole}, []int{10, 20, 20, 10}, 0},
	} {
		server := openaitest.New(t, openaitest.Options{})
		server.Next(c.replies...)
		_, outcomes, err := rate(t.Context(), t, configIn(t), server, "a", "b")
		limits := lists.Map(server.Chats(), func(chat openaitest.Chat) int { return chat.MaxTokens })
		if failures := batch.Failures(outcomes); err != nil || len(failures) != c.failures || !slices.Equal(limits, c.limits) {
			t.Errorf("%s: %v, with the limits %v and the failures %v", name, err, limits, failures)
		}
	}
}
