// Package openai speaks to any endpoint that follows the OpenAI API, such as vLLM, llama.cpp or Ollama.
package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"cultureboard/internal/benchmark"
)

// Config says where an endpoint is and how long to wait for it. Zero values mean the defaults.
type Config struct {
	// Name is what the endpoint is for, as in its flags: "embeddings" for --embeddings-url and --embeddings-key.
	Name     string
	URL, Key string
	// URLSetting and KeySetting name where a user sets them, if not in those flags.
	URLSetting, KeySetting string
	// TemperatureSetting names where a user sets a chat's temperature.
	TemperatureSetting string
	// FinishAttempts lets an attempt that is under way outlast its context, since it is paid for either way.
	FinishAttempts bool
	// Timeout bounds one attempt, reply included; the default is a minute.
	Timeout time.Duration
	// FirstWait is the pause before the first retry, which doubles each time; the default is half a second.
	FirstWait time.Duration
	// MaxReplyBytes is 64 MiB by default.
	MaxReplyBytes int64
	// OnRetry hears why an attempt failed, and how long it is until the next. It may be nil.
	OnRetry func(cause string, wait time.Duration)
}

// Client is safe for concurrent use.
type Client struct {
	config Config
	base   *url.URL
	http   *http.Client
	// dialect is never nil.
	dialect atomic.Pointer[dialect]
}

// New checks the address and the key. It sends nothing.
func New(config Config) (*Client, error) {
	config.Key = strings.TrimSpace(config.Key)
	config.Timeout = cmp.Or(config.Timeout, time.Minute)
	config.FirstWait = cmp.Or(config.FirstWait, 500*time.Millisecond)
	config.MaxReplyBytes = cmp.Or(config.MaxReplyBytes, 64<<20)
	config.URLSetting = cmp.Or(config.URLSetting, "--"+config.Name+"-url")
	config.KeySetting = cmp.Or(config.KeySetting, "--"+config.Name+"-key")
	config.TemperatureSetting = cmp.Or(config.TemperatureSetting, "--"+config.Name+"-temperature")
	base, ok := parseBase(config.URL)
	switch {
	case !ok:
		return nil, benchmark.Errorf(benchmark.Invalid,
			"%s must be an address that starts with http:// or https://, such as http://localhost:8000/v1", config.URLSetting)
	case strings.ContainsFunc(config.Key, func(r rune) bool { return r < ' ' || r > '~' }):
		return nil, benchmark.Errorf(benchmark.Invalid,
			"%s holds a line break or another character that no key has; copy it again", config.KeySetting)
	case config.Timeout < 0:
		return nil, benchmark.Errorf(benchmark.Invalid, "the time-out of the %s endpoint cannot be negative", config.Name)
	}
	client := &Client{config: config, base: base, http: &http.Client{
		Transport:     bufferingTransport{limit: config.MaxReplyBytes, finish: config.FinishAttempts},
		Timeout:       config.Timeout,
		CheckRedirect: stayOnServer,
	}}
	client.dialect.Store(&dialect{})
	return client, nil
}

// parseBase takes the address as people paste it: the bare server, the API's root, or the whole route.
func parseBase(address string) (*url.URL, bool) {
	base, err := url.Parse(strings.TrimSpace(address))
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, false
	}
	base.Path = cmp.Or(strings.TrimRight(base.Path, "/"), "/v1")
	for _, route := range []string{embeddingsRoute, chatRoute} {
		base.Path = strings.TrimSuffix(base.Path, "/"+route)
	}
	return base, true
}

// post sends request as JSON to a route such as "chat/completions", and decodes the reply. It tries again where that
// can help. A failure is a *benchmark.Error, or the context's error: Unavailable is temporary, and Invalid is not.
func (c *Client) post(ctx context.Context, route string, request, reply any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	outgoing, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.base.JoinPath(route).String(), body)
	if err != nil {
		return c.errorf(benchmark.Invalid, "has an address that cannot be used. Check %s", c.config.URLSetting)
	}
	outgoing.Header.Set("Content-Type", "application/json")
	outgoing.Header.Set("Accept", "application/json")
	if c.config.Key != "" {
		outgoing.Header.Set("Authorization", "Bearer "+c.config.Key)
	}

	last, attempts := c.send(outgoing)
	if last.err != nil || last.status != http.StatusOK {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return failure{c.explain(last, attempts), last.fault(), last.objection()}
	}
	if err := json.Unmarshal(last.body, reply); err != nil {
		shape := "JSON"
		if json.Valid(last.body) {
			shape = "shaped as the OpenAI API's"
		}
		return c.malformed(shape, last.body)
	}
	return nil
}
