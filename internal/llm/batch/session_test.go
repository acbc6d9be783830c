package batch_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/progress"
)

var rating = batch.Verdict(batch.Number(benchmark.Scale{1, 5}))

const three = `{"can_judge": true, "answer": 3}`

func configIn(t *testing.T) batch.Config {
	return batch.Config{CacheDir: t.TempDir(), Parallel: 1, MaxTokens: 10, Progress: progress.New(nil)}
}

// rate has a job ask for a rating of each text.
func rate(ctx context.Context, t *testing.T, config batch.Config, server *openaitest.Server, texts ...string) (batch.Plan, []batch.Outcome[float64], error) {
	t.Helper()
	session := batch.NewSession(config)
	judge, err := session.Model(batch.Endpoint{Role: "judge", Model: openaitest.Judge, URL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	var jobs []batch.Job[float64]
	for _, text := range texts {
		jobs = append(jobs, batch.Job[float64]{Name: text, Do: func(ctx context.Context) (float64, error) {
			return batch.Query(ctx, judge, batch.Question{Task: "rate", Text: text}, rating)
		}})
	}
	return batch.Run(ctx, session, jobs)
}

func numbers(count int) (texts []string) {
	for i := range count {
		texts = append(texts, fmt.Sprint(i))
	}
	return texts
}

func always(reply http.HandlerFunc) openaitest.Options {
	return openaitest.Options{Respond: func(openaitest.Chat) http.HandlerFunc { return reply }}
}

func TestRepliesAreReadThroughWhatModelsWrapThemIn(t *testing.T) {
	for _, reply := range []string{three, "```json\n" + three + "\n```", "<think>\n{4?}\n</think>\n" + three, `{"Answer": "3", "can_judge": true, "why": "so"}`} {
		_, outcomes, err := rate(t.Context(), t, configIn(t), openaitest.New(t, always(openaitest.Say(reply))), "a")
		if err != nil || outcomes[0].Err != nil || outcomes[0].Value != 3 {
			t.Errorf("%q gave %+v, %v", reply, outcomes, err)
		}
	}
}

func TestAnUnusableReplyIsRetriedWhereThatCanHelpAndNeverKept(t *testing.T) {
	for words, c := range map[string]struct {
		reply    http.HandlerFunc
		requests int
	}{
		"cut off, with a limit of 40": {openaitest.RunOut(three), 3},
		"is not valid JSON":           {openaitest.Say("I would say 3."), 3},
		"cut short":                   {openaitest.Say(`{"can_judge": true`), 3},
		"it is empty":                 {openaitest.Say("<think>Hm"), 3},
		"9 is out of range":           {openaitest.Say(`{"can_judge": true, "answer": 9}`), 3},
		"answer is required":          {openaitest.Say(`{"can_judge": true, "answer": null}`), 3},
		"can_judge is required":       {openaitest.Say(`{"answer": 3}`), 3},
		"not JSON":                    {openaitest.Reply(200, "<html>"), 3},
		`refused ("Not that.")`:       {openaitest.Refuse("Not that."), 1},
		"would not judge":             {openaitest.Say(`{"can_judge": false, "answer": 1}`), 1},
		"content filter":              {openaitest.Fail(400, "content_filter", "No."), 1},
		"send less":                   {openaitest.Reply(413, ""), 1},
	} {
		server, config := openaitest.New(t, always(c.reply)), configIn(t)
		_, outcomes, err := rate(t.Context(), t, config, server, "a", "a")
		if failures := batch.Failures(outcomes); err != nil || len(failures) != 2 || !strings.Contains(failures[1], words) || len(server.Requests()) != c.requests {
			t.Errorf("%s: %v after %d requests: %v", words, err, len(server.Requests()), failures)
		}
		if plan, _, _ := rate(t.Context(), t, config, server, "a"); plan.Cached != 0 {
			t.Errorf("%s: the reply was kept", words)
		}
	}
}

func TestARetrySaysWhatWasWrongAndIsKeptForTheFirstQuestion(t *testing.T) {
	server, config := openaitest.New(t, always(openaitest.Say(three))), configIn(t)
	server.Next(openaitest.Say(`{"can_judge": true, "answer": 9}`))
	for range 2 {
		if _, outcomes, err := rate(t.Context(), t, config, server, "a"); err != nil || outcomes[0].Value != 3 {
			t.Fatal(outcomes, err)
		}
	}
	if chats := server.Chats(); len(chats) != 2 || !strings.Contains(chats[1].Text, "must be from 1 to 5") {
		t.Errorf("asked %+v", chats)
	}
}

func TestWhatWouldFailEveryCallStopsTheRun(t *testing.T) {
	for words, c := range map[string]struct {
		reply    http.HandlerFunc
		requests int
	}{
		"401":                {openaitest.Fail(401, "invalid_api_key", "No."), 1},
		"404":                {openaitest.Fail(404, "model_not_found", "No."), 1},
		"not a vision model": {openaitest.Fail(400, "", "This is not a vision model."), 1},
		"5 calls in a row":   {openaitest.Say("Hello."), 15},
	} {
		server, config := openaitest.New(t, always(c.reply)), configIn(t)
		config.Parallel = 4
		_, outcomes, err := rate(t.Context(), t, config, server, numbers(30)...)
		if outcomes != nil || err == nil || !strings.Contains(err.Error(), words) || len(server.Requests()) != c.requests {
			t.Errorf("%s: %v after %d requests", words, err, len(server.Requests()))
		}
	}
}

func TestAModelThatHasAnsweredIsBorneWithForLonger(t *testing.T) {
	for count, stops := range map[int]bool{20: false, 21: true} {
		server := openaitest.New(t, always(openaitest.Fail(400, "", "Bad image.")))
		server.Next(openaitest.Say(three))
		if _, _, err := rate(t.Context(), t, configIn(t), server, numbers(count)...); (err != nil) != stops {
			t.Errorf("%d calls: %v", count, err)
		}
	}
	if _, outcomes, err := rate(t.Context(), t, configIn(t), openaitest.New(t, always(openaitest.Refuse("No."))), numbers(30)...); err != nil || len(batch.Failures(outcomes)) != 30 {
		t.Errorf("refusals stopped the run: %v", err)
	}
}

func TestCallsGoInParallelUpToTheLimit(t *testing.T) {
	const limit = 3
	var arrived sync.WaitGroup
	var underWay atomic.Int32
	arrived.Add(limit)
	server := openaitest.New(t, openaitest.Options{Respond: func(openaitest.Chat) http.HandlerFunc {
		if underWay.Load() > 0 {
			t.Error("a call was made beyond the limit")
		}
		return nil
	}})
	server.Next(server.Answer)
	server.Next(slices.Repeat([]http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
		underWay.Store(1)
		arrived.Done()
		arrived.Wait()
		underWay.Store(0)
		server.Answer(w, r)
	}}, limit)...)
	config := configIn(t)
	config.Parallel = limit
	plan, outcomes, err := rate(t.Context(), t, config, server, slices.Repeat(numbers(10), 2)...)
	if err != nil || plan.Calls != 10 || len(server.Requests()) != 10 || len(batch.Failures(outcomes)) > 0 {
		t.Errorf("%v; planned %v and made %d", err, plan, len(server.Requests()))
	}
}

func TestAnInterruptionKeepsTheCallUnderWay(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	server, config := openaitest.New(t, openaitest.Options{}), configIn(t)
	server.Next(server.Answer, func(w http.ResponseWriter, r *http.Request) { interrupt(); server.Answer(w, r) })
	if _, _, err := rate(ctx, t, config, server, numbers(5)...); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	config.DryRun = true
	if plan, _, err := rate(t.Context(), t, config, server, numbers(5)...); err != nil || plan != (batch.Plan{Calls: 5, Cached: 2}) || len(server.Requests()) != 2 {
		t.Errorf("%v, %v, after %d requests", plan, err, len(server.Requests()))
	}
}

func TestNothingIsPaidForThatCannotBeKept(t *testing.T) {
	server, config := openaitest.New(t, openaitest.Options{}), configIn(t)
	config.CacheDir = filepath.Join(config.CacheDir, "a-file")
	if err := os.WriteFile(config.CacheDir, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := rate(t.Context(), t, config, server, "a"); err == nil || !strings.Contains(err.Error(), "--cache-dir") || len(server.Requests()) > 0 {
		t.Errorf("%v after %d requests", err, len(server.Requests()))
	}
}

// screen closes drawn once it has been sent a bar that is half full.
type screen struct {
	strings.Builder
	drawn chan struct{}
	once  sync.Once
}

func (s *screen) Write(text []byte) (int, error) {
	if strings.Contains(string(text), "2 of 4") {
		s.once.Do(func() { close(s.drawn) })
	}
	return s.Builder.Write(text)
}

func TestTheBarShowsTimeLeftAndTokensBelowAnyRemark(t *testing.T) {
	server, config := openaitest.New(t, openaitest.Options{}), configIn(t)
	shown := &screen{drawn: make(chan struct{})}
	server.Next(openaitest.Reply(200, fmt.Sprintf(`{"model":"made-up-other","choices":[{"message":{"content":%q}}],"usage":{"total_tokens":7}}`, three)))
	server.Next(server.Answer, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-shown.drawn:
		case <-time.After(10 * time.Second):
		}
		server.Answer(w, r)
	})
	config.Progress = progress.New(shown)
	config.Progress.Terminal = true
	if _, _, err := rate(t.Context(), t, config, server, numbers(4)...); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\rCalls [==", " ] 2 of 4, 107 tokens, ", "s left", "\r\x1b[Kwarning: the judge endpoint was asked for", "using 307 tokens.\n"} {
		if !strings.Contains(shown.String(), want) {
			t.Errorf("%q is missing from %q", want, shown.String())
		}
	}
}
