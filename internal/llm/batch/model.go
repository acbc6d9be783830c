package batch

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"cultureboard/internal/cache/disk"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/text"
)

// attempts is how often a model may send an unusable reply to one question.
const attempts = 3

// Endpoint says where a model is served.
type Endpoint struct {
	// Role is what the model is for, such as "judge".
	Role, Model string
	URL, Key    string
	// URLSetting and KeySetting name where a user sets them.
	URLSetting, KeySetting string
	// Temperature is that of the replies that have a Shape.
	Temperature float64
}

// Model can be asked by many jobs at once.
type Model struct {
	session     *Session
	role, name  string
	temperature float64
	client      *openai.Client
	cache       *disk.Cache
	underWay    singleflight.Group
	// failed holds the error of each call that failed, which is not made again in this run.
	failed      sync.Map
	health      health
	nameChecked sync.Once
}

// Model checks an endpoint's settings. It sends nothing.
func (s *Session) Model(e Endpoint) (*Model, error) {
	if e.Model == "" || e.URL == "" && e.URLSetting == "" {
		return nil, fmt.Errorf("give --%[1]s-url and --%[1]s-model: the address of an OpenAI-compatible endpoint, and the %[1]s's name there", e.Role)
	}
	client, err := openai.New(openai.Config{
		Name: e.Role, URL: e.URL, Key: e.Key, URLSetting: e.URLSetting, KeySetting: e.KeySetting, Timeout: s.config.Timeout, FinishAttempts: true,
		OnRetry: func(cause string, wait time.Duration) {
			s.Note("The %s endpoint %s; trying again in %s", e.Role, cause, wait.Round(100*time.Millisecond))
		},
	})
	if err != nil {
		return nil, err
	}
	return &Model{session: s, role: e.Role, name: e.Model, temperature: e.Temperature, client: client, cache: disk.New(s.config.CacheDir, "replies", e.Model)}, nil
}

// Name is the model's name at its endpoint.
func (m *Model) Name() string { return m.name }

// reply is a usable reply, as it is cached.
type reply struct {
	Text    string `json:"text"`
	Refused bool   `json:"refused,omitempty"`
}

// thinking is what a reasoning model writes first, where its server does not take that out.
var thinking = regexp.MustCompile(`(?s)^\s*<think>.*?</think>`)

// obtain asks until a reply is usable, changing whatever may help.
func (m *Model) obtain(ctx context.Context, c call) (reply, error) {
	chat := c.chat
	chat.Model, chat.MaxTokens = m.name, m.session.config.MaxTokens
	var err error
	if c.pictures != nil {
		if chat.Pictures, err = c.pictures.Load(); err != nil {
			return reply{}, Fail(unreadable{err})
		}
	}
	for range attempts {
		var completion openai.Completion
		if completion, err = m.client.Complete(ctx, chat); openai.FaultOf(err) == openai.Garbled {
			continue
		} else if err != nil {
			return reply{}, err
		}
		m.session.countTokens(completion.Tokens)
		m.checkName(completion.Model)
		got := reply{Text: strings.TrimSpace(thinking.ReplaceAllString(completion.Text, "")), Refused: completion.Refused}
		if completion.CutOff {
			err = Fail(fmt.Errorf("the %s's reply was cut off, with a limit of %s; raise --max-tokens", m.role, text.Count(chat.MaxTokens, "token")))
			chat.MaxTokens *= 2
			continue
		}
		wrong := c.check(got)
		if wrong == nil {
			return got, nil
		} else if errors.Is(wrong, errDeclined) || got.Refused {
			return reply{}, Fail(refusal{fmt.Errorf("the %s %w", m.role, wrong)})
		}
		err = Fail(fmt.Errorf("the %s's reply was invalid: %w", m.role, wrong))
		if chat.Schema != nil {
			chat.Text += "\n\nAn earlier reply could not be used: " + text.Sentence(wrong.Error())
		}
	}
	return reply{}, fmt.Errorf("%w (asked %d times)", err, attempts)
}

// checkName is for servers, such as llama.cpp, that answer with the model they have whatever name is asked for.
func (m *Model) checkName(answered string) {
	m.nameChecked.Do(func() {
		if asked, got := text.NameKey(m.name), text.NameKey(answered); !strings.Contains(got, asked) && !strings.Contains(asked, got) {
			m.session.Note("warning: the %s endpoint was asked for %s and answers as %s; check that they are one model", m.role, text.Quote(m.name), text.Quote(answered))
		}
	})
}
