// Package webhook tells maintainers, through a webhook, that something waits for them.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// Task is the task that makes one call.
const Task = "notify"

// Event is what waits.
type Event string

// The events. Each is also the folder of its pages under /review.
const (
	Submission Event = "submission"
	Correction Event = "correction"
)

// Webhook posts to the operator's address. With no URL it does nothing.
type Webhook struct {
	URL string
	// BaseURL is the site's public address, for the link.
	BaseURL string
	Log     *slog.Logger
}

// Queue gives the function that queues a call, in a transaction, about the thing with an id.
func (w Webhook) Queue(event Event) func(ctx context.Context, tx *store.Store, id string) error {
	return func(ctx context.Context, tx *store.Store, id string) error {
		if w.URL == "" {
			return nil
		}
		return tx.Enqueue(ctx, store.Task{Name: Task, Subject: string(event) + "/" + id, Queue: store.UpkeepQueue})
	}
}

// message holds nothing that a user wrote: chat services would read that as markup, and it is private.
type message struct {
	// Text is what Slack and Mattermost show.
	Text  string `json:"text"`
	Event string `json:"event"`
	ID    string `json:"id"`
	URL   string `json:"url"`
}

// Send does a Task. It gives up after some minutes, since the queue at /review is the record.
func (w Webhook) Send(ctx context.Context, subject string, attempt int) error {
	const maxAttempts = 10
	if w.URL == "" {
		return nil
	}
	event, id, _ := strings.Cut(subject, "/")
	page := w.BaseURL + "/review/" + event + "s/" + id
	err := w.post(ctx, message{Text: "A " + event + " waits for review on Cultureboard: " + page, Event: event, ID: id, URL: page})
	if err != nil && attempt >= maxAttempts {
		w.Log.ErrorContext(ctx, "giving up on the webhook", "subject", subject, "error", err)
		return nil
	}
	return err
}

func (w Webhook) post(ctx context.Context, content message) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	body, err := json.Marshal(content)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("the webhook's address is not a URL")
	}
	request.Header.Set("Content-Type", "application/json")
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		// The outer error is always a *url.Error, which names the address, and that is often the secret.
		return benchmark.Errorf(benchmark.Unavailable, "the webhook cannot be reached: %v", errors.Unwrap(err))
	}
	if err := response.Body.Close(); err != nil || response.StatusCode >= http.StatusMultipleChoices {
		return errors.Join(fmt.Errorf("the webhook answered %s", response.Status), err)
	}
	return nil
}
