package batch

import (
	"context"
	"encoding/json"
	"fmt"

	"cultureboard/internal/cache/disk"
	"cultureboard/internal/llm/openai"
	"cultureboard/internal/text"
)

// Question is a task, and what it is about.
type Question struct {
	// Task names the kind of question, in lower-case letters.
	Task, Text string
	Pictures   *Pictures
}

// Pictures are made only for a call that is not cached.
type Pictures struct {
	// ID changes whenever the pictures would.
	ID string
	// Load gives JPEG files.
	Load func() ([][]byte, error)
}

type call struct {
	chat     openai.Chat
	pictures *Pictures
	// repeat tells apart calls that are the same on purpose.
	repeat int
	check  func(reply) error
}

// Query asks for a reply of a shape. A refusal is a failure.
func Query[T any](ctx context.Context, m *Model, question Question, shape Shape[T]) (value T, err error) {
	constraint, err := json.Marshal(shape.schema)
	if err != nil {
		return value, err
	}
	// Local servers hold a model to the schema without showing it.
	prompt := question.Text + "\n\nReply with JSON alone, to this schema: " + string(constraint)
	got, err := m.answer(ctx, call{
		chat: openai.Chat{
			Text: prompt, Temperature: m.Temperature,
			SchemaName: question.Task, Schema: constraint, UnboundedSchema: withoutBounds(constraint),
		},
		pictures: question.Pictures,
		check: func(got reply) error {
			if got.Refused {
				return fmt.Errorf("refused (%s)", text.Quote(got.Text))
			}
			_, err := shape.parse(got.Text)
			return err
		},
	})
	if err == nil {
		// It has passed its check, unless it is a placeholder, whose value is dropped.
		value, _ = shape.parse(got.Text)
	}
	return value, err
}

// Generate asks for free text, with nothing added to the prompt. Here a refusal is an answer. Each repeat is a new call.
func (m *Model) Generate(ctx context.Context, prompt string, temperature float64, repeat int) (text string, refused bool, err error) {
	chat := openai.Chat{Text: prompt, Temperature: temperature}
	got, err := m.answer(ctx, call{chat: chat, repeat: repeat, check: func(got reply) error {
		if got.Text == "" && !got.Refused {
			return errEmpty
		}
		return nil
	}})
	return got.Text, got.Refused, err
}

// cacheKey leaves out the limit of tokens, which changes no whole reply, and the address, so that a server can move.
func (c call) cacheKey() string {
	pictures := ""
	if c.pictures != nil {
		pictures = c.pictures.ID
	}
	return disk.NameFor(fmt.Sprintf("%g %d %q %q %s", c.chat.Temperature, c.repeat, pictures, c.chat.Schema, c.chat.Text))
}

func (m *Model) answer(ctx context.Context, c call) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	name := c.cacheKey()
	if planned := m.session.planned; planned != nil {
		got, cached := m.readCache(name, c)
		planned[callID{m.Model, name}] = cached
		if !cached {
			// A placeholder of its own keeps apart the later calls that depend on this reply.
			got = reply{Text: name}
		}
		return got, nil
	}
	// Equal samples make one call, and so get one answer.
	shared, err, _ := m.inFlight.Do(name, func() (any, error) {
		if got, cached := m.readCache(name, c); cached {
			return got, m.health.record(nil)
		}
		if earlier, failed := m.failed.Load(name); failed {
			return nil, earlier.(error)
		}
		return m.fetch(ctx, name, c)
	})
	got, _ := shared.(reply)
	return got, err
}

func (m *Model) readCache(name string, c call) (got reply, cached bool) {
	if json.Unmarshal(m.cache.Get(name), &got) != nil {
		return reply{}, false
	}
	if got.Format != replyFormat {
		m.oldCacheNoted.Do(func() {
			m.session.Note("warning: some replies of %s were cached by an earlier release. If they came from Gemini or Ollama, "+
				"they may be of a part of a text or video; another --cache-dir has them asked for again.", m.Model)
		})
		if !got.Refused {
			got.Text = withoutReasoning(got.Text)
		}
	}
	return got, c.check(got) == nil
}

func (m *Model) fetch(ctx context.Context, name string, c call) (got reply, err error) {
	err = m.health.watch(func() (err error) {
		if err := ctx.Err(); err != nil {
			return err
		}
		defer m.session.bar.Increment()
		got, err = m.complete(ctx, c)
		return err
	})
	if err != nil {
		m.failed.Store(name, err)
		return got, err
	}
	content, _ := json.Marshal(got) // Any text can be encoded.
	if err := m.cache.Put(name, content); err != nil {
		return got, cannotCache(err)
	}
	return got, nil
}
