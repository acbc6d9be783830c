package batch

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"cultureboard/internal/cache/disk"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/text"
)

// maxAttempts is how often a model may send an unusable reply to one question.
const maxAttempts = 3

// Endpoint says where a model is served.
type Endpoint struct {
	// Role is what the model is for, such as "judge".
	Role, Model string
	URL, Key    string
	// The settings name where a user sets each, for the advice in errors.
	URLSetting, KeySetting, TemperatureSetting string
	// Temperature is that of the replies that have a Shape.
	Temperature float64
}

// Model can be asked by many jobs at once.
type Model struct {
	Endpoint
	session  *Session
	client   *openai.Client
	cache    *disk.Cache
	inFlight singleflight.Group
	// failed holds the error of each call that failed, which is not made again in this run.
	failed                     sync.Map
	health                     health
	limit                      tokenLimit
	nameChecked, oldCacheNoted sync.Once
}

// Model checks an endpoint's settings. It sends nothing.
func (s *Session) Model(e Endpoint) (*Model, error) {
	if e.Model == "" || e.URL == "" && e.URLSetting == "" {
		return nil, fmt.Errorf("give --%[1]s-url and --%[1]s-model: the address of an OpenAI-compatible endpoint, "+
			"and the %[1]s's name there", e.Role)
	}
	client, err := openai.New(openai.Config{
		Name: e.Role, URL: e.URL, Key: e.Key, URLSetting: e.URLSetting, KeySetting: e.KeySetting,
		TemperatureSetting: e.TemperatureSetting, Timeout: s.config.Timeout, FinishAttempts: true,
		OnRetry: func(cause string, wait time.Duration) {
			s.Note("The %s endpoint %s; trying again in %s", e.Role, cause, wait.Round(100*time.Millisecond))
		},
	})
	if err != nil {
		return nil, err
	}
	return &Model{Endpoint: e, session: s, client: client, cache: disk.New(s.config.CacheDir, "replies", e.Model)}, nil
}

// complete asks until a reply is usable, changing whatever may help.
func (m *Model) complete(ctx context.Context, c call) (reply, error) {
	chat := c.chat
	chat.Model, chat.MaxTokens = m.Model, m.firstLimit()
	var err error
	if c.pictures != nil {
		if chat.Pictures, err = c.pictures.Load(); err != nil {
			return reply{}, Fail(sampleError{err})
		}
	}
	usersLimit := m.session.config.MaxTokens
	inheritedLimit := chat.MaxTokens > usersLimit
	// A change of the limit is no attempt: there are only so many.
	for unusable := 0; unusable < maxAttempts; {
		var completion openai.Completion
		completion, err = m.client.Complete(ctx, chat)
		switch fault := openai.FaultOf(err); {
		case fault == openai.Malformed:
			unusable++
			continue
		case fault == openai.Oversized && inheritedLimit:
			// A limit that another call needed may leave no room in the context for a longer prompt.
			chat.MaxTokens, inheritedLimit = usersLimit, false
			continue
		case err != nil:
			return reply{}, err
		}
		m.session.countTokens(completion.Tokens)
		m.checkName(completion.Model)
		if completion.CutOff {
			if chat.MaxTokens >= maxLimitFactor*usersLimit {
				return reply{}, Fail(fmt.Errorf("the %s's reply was cut off, with a limit of %s; raise --max-tokens",
					m.Role, text.Count(chat.MaxTokens, "token")))
			}
			chat.MaxTokens *= 2
			continue
		}
		got := reply{Text: withoutReasoning(completion.Text), Refused: completion.Refused, Format: replyFormat}
		problem := c.check(got)
		if problem == nil {
			m.rememberLimit(chat.MaxTokens)
			return got, nil
		} else if errors.Is(problem, errDeclined) || got.Refused {
			return reply{}, Fail(sampleError{fmt.Errorf("the %s %w", m.Role, problem)})
		}
		unusable++
		err = Fail(fmt.Errorf("the %s's reply was invalid: %w", m.Role, problem))
		if chat.Schema != nil {
			chat.Text += "\n\nAn earlier reply could not be used: " + text.Sentence(problem.Error()) + " Write one JSON object, and nothing round it."
		}
	}
	return reply{}, fmt.Errorf("%w (asked %d times)", err, maxAttempts)
}

// checkName is for servers, such as llama.cpp, that answer with the model they have whatever name is asked for.
func (m *Model) checkName(answered string) {
	if answered == "" {
		return // A filter has answered in the model's place.
	}
	m.nameChecked.Do(func() {
		asked, got := text.LooseKey(m.Model), text.LooseKey(answered)
		if !strings.Contains(got, asked) && !strings.Contains(asked, got) {
			m.session.Note("warning: the %s endpoint was asked for %s and answers as %s; check that they are one model",
				m.Role, text.Quote(m.Model), text.Quote(answered))
		}
	})
}
