package openai_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/llm/openai/openaitest"
)

var greeting = openai.Chat{Model: openaitest.Judge, Text: "Hello", MaxTokens: 9}

func TestAChatIsSentAsTheReferenceHasIt(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	server.Next(openaitest.Say("{}"), openaitest.Say("{}"))
	client := newClient(t, openai.Config{URL: server.URL + "/chat/completions"})
	pictured := greeting
	pictured.Pictures, pictured.SchemaName, pictured.Schema = [][]byte{[]byte("abc")}, "describe", json.RawMessage(`{"type":"object"}`)
	for i, c := range []struct {
		chat openai.Chat
		want string
	}{
		{greeting, `{"model":"made-up-judge","messages":[{"role":"user","content":"Hello"}],"temperature":0,"max_tokens":9}`},
		{pictured, `{"model":"made-up-judge","messages":[{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:image/jpeg;base64,YWJj"}},` +
			`{"type":"text","text":"Hello"}]}],"temperature":0,"max_tokens":9,` +
			`"response_format":{"type":"json_schema","json_schema":{"name":"describe","strict":true,"schema":{"type":"object"}}}}`},
	} {
		_, err := client.Complete(t.Context(), c.chat)
		if sent := server.Requests()[i]; err != nil || sent.Path != "/v1/chat/completions" || string(sent.Body) != c.want {
			t.Errorf("%v; sent to %s: %s", err, sent.Path, sent.Body)
		}
	}
}

func TestHowAReplyEnded(t *testing.T) {
	const tokens = openaitest.TokensPerReply
	for want, reply := range map[openai.Completion]http.HandlerFunc{
		{Text: "Hi, [key]", Tokens: tokens}:                  openaitest.Say("Hi, " + key),
		{Text: "H", CutOff: true, Tokens: tokens}:            openaitest.RunOut("H"),
		{Text: "No.", Refused: true, Tokens: tokens}:         openaitest.Refuse("No."),
		{Text: "stopped by a content filter", Refused: true}: openaitest.Reply(200, `{"choices":[{"message":{"content":"H"},"finish_reason":"content_filter"}]}`),
	} {
		server := openaitest.New(t, openaitest.Options{})
		server.Next(reply)
		if got, err := newClient(t, openai.Config{URL: server.URL, Key: key}).Complete(t.Context(), greeting); got != want || err != nil {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestFaultsSayWhetherToGoOn(t *testing.T) {
	for words, c := range map[string]struct {
		reply http.HandlerFunc
		want  openai.Fault
	}{
		"401":                           {openaitest.Fail(401, "invalid_api_key", "No."), openai.Permanent},
		"left for":                      {openaitest.RateLimited("3600"), openai.Permanent},
		"-temperature 1":                {openaitest.Reply(400, `{"error":{"message":"Only 1.","param":"temperature"}}`), openai.Permanent},
		"its own default":               {openaitest.Fail(400, "", "`temperature` is deprecated for this model."), openai.Permanent},
		"too little credit":             {openaitest.Fail(402, "", "Pay."), openai.Permanent},
		"add some":                      {openaitest.Fail(400, "", "Your credit balance is too low."), openai.Permanent},
		"may use this model":            {openaitest.Reply(403, `{"error":{"code":403,"message":"Key disabled"}}`), openai.Permanent},
		`key"). Check --embeddings-key`: {openaitest.Reply(400, `[{"error":{"message":"Please pass a valid API key"}}]`), openai.Permanent},
		"402 Payment Required":          {openaitest.FailUnder200(402, "Pay."), openai.Permanent},
		`502 Bad Gateway ("Down.")`:     {openaitest.FailUnder200(502, "Down."), openai.Transient},
		`reason "abort"`:                {endingWith("abort"), openai.Malformed},
		`reason "made_up"`:              {endingWith("made_up"), openai.Malformed},
		"500":                           {openaitest.Fail(500, "", "Oops."), openai.Transient},
		"not a chat completion":         {openaitest.Reply(200, `{"error":"busy"}`), openai.Malformed},
		"Bad image":                     {openaitest.Fail(400, "", "Bad image."), openai.Rejected},
		"send less":                     {openaitest.Fail(400, "", "At most 1 image(s)."), openai.Oversized},
	} {
		server := openaitest.New(t, openaitest.Options{Respond: func(openaitest.Chat) http.HandlerFunc { return c.reply }})
		_, err := newClient(t, openai.Config{URL: server.URL, Key: key}).Complete(t.Context(), greeting)
		if benchmark.CodeOf(err) == "" || openai.FaultOf(err) != c.want || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got fault %d, %v", words, openai.FaultOf(err), err)
		}
	}
}

func TestTheLimitIsRenamedForAModelThatAsks(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	server.Next(openaitest.Reply(400, `{"error":{"message":"Use 'max_completion_tokens'.","param":"max_tokens","code":"unsupported_parameter"}}`))
	client := newClient(t, openai.Config{URL: server.URL})
	for range 2 {
		if _, err := client.Complete(t.Context(), greeting); err != nil {
			t.Fatal(err)
		}
	}
	if sent := server.Requests(); len(sent) != 3 || !strings.HasSuffix(string(sent[2].Body), `"temperature":0,"max_completion_tokens":9}`) {
		t.Errorf("%d requests, the last %s", len(sent), sent[len(sent)-1].Body)
	}
}

func TestAnAttemptUnderWayCanOutlastItsContext(t *testing.T) {
	server := openaitest.New(t, openaitest.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server.Next(func(w http.ResponseWriter, r *http.Request) { cancel(); openaitest.Say("Hi")(w, r) })
	client := newClient(t, openai.Config{URL: server.URL, FinishAttempts: true})
	if got, err := client.Complete(ctx, greeting); got.Text != "Hi" {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := client.Complete(ctx, greeting); err == nil || len(server.Requests()) != 1 {
		t.Errorf("a new attempt was started: %v", err)
	}
}
