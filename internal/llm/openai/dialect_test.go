package openai_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/llm/openai"
	"cultureboard/internal/llm/openai/openaitest"
)

func TestAnObjectionIsMetOnceAndRemembered(t *testing.T) {
	chat := greeting
	chat.Temperature, chat.SchemaName = 1, "rate"
	chat.Schema, chat.UnboundedSchema = json.RawMessage(`{"type":"number","maximum":5}`), json.RawMessage(`{"type":"number"}`)
	relayed := `{"error":{"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"message\":\"'maxItems' is not supported\"}}"}}}`
	for _, c := range []struct {
		objection http.HandlerFunc
		dropped   string
	}{
		{openaitest.Fail(400, "", "For 'integer' type, properties maximum, minimum are not supported"), `"maximum"`},
		{openaitest.Reply(400, relayed), `"maximum"`},
		{openaitest.Fail(400, "", "Unsupported parameter: 'temperature' is not supported with this model."), `"temperature"`},
		{openaitest.Fail(400, "", "Use 'max_completion_tokens' instead."), `"max_tokens"`},
	} {
		server := openaitest.New(t, openaitest.Options{})
		server.Next(c.objection, openaitest.Say("1"), openaitest.Say("2"), c.objection)
		client := newClient(t, openai.Config{URL: server.URL})
		for range 2 {
			if _, err := client.Complete(t.Context(), chat); err != nil {
				t.Fatal(err)
			}
		}
		for i, request := range server.Requests() {
			if strings.Contains(string(request.Body), c.dropped) != (i == 0) {
				t.Errorf("%s: request %d is %s", c.dropped, i+1, request.Body)
			}
		}
		if _, err := client.Complete(t.Context(), chat); err == nil || len(server.Requests()) != 4 {
			t.Errorf("%s: an objection that cannot be met gave %v after %d requests", c.dropped, err, len(server.Requests()))
		}
	}
}

func TestNoTemperatureButTheDefaultIsLeftOut(t *testing.T) {
	sayHi := func(openaitest.Chat) openaitest.Answer { return openaitest.Answer{Text: "Hi"} }
	server := openaitest.New(t, openaitest.Dialect(openaitest.Anthropic).Serving(sayHi))
	client, chat := newClient(t, openai.Config{URL: server.URL}), greeting
	for _, temperature := range []float64{0, 1, 0.5} {
		chat.Temperature = temperature
		if _, err := client.Complete(t.Context(), chat); (err == nil) != (temperature == 1) {
			t.Errorf("at %g: %v", temperature, err)
		}
	}
}

func TestA403IsARefusalOnlyIfAFilterGaveIt(t *testing.T) {
	for body, want := range map[string]string{
		`"message": "Declined.", "metadata": {"error_type": "refusal"}`:    "",
		`"message": "Request blocked: prompt injection patterns detected"`: "",
		`"message": "Key limit exceeded"`:                                  "raise its limit",
		`"message": "Budget limit exceeded"`:                               "raise its limit",
		`"message": "Request blocked: your address is not allowed"`:        "your address is not allowed",
	} {
		server := openaitest.New(t, openaitest.Options{})
		server.Next(openaitest.Reply(http.StatusForbidden, `{"error": {"code": 403, `+body+`}}`))
		got, err := newClient(t, openai.Config{URL: server.URL}).Complete(t.Context(), openai.Chat{Model: openaitest.Judge, Text: "Hello"})
		if want == "" && !got.Refused || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gave %+v, %v", body, got, err)
		}
	}
}
