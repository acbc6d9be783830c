// Package client sends results to a Cultureboard site.
package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/progress"
	"cultureboard/internal/route"
)

// Client talks to one site.
type Client struct {
	base string
	http *retryablehttp.Client
}

// New makes a client for a site's address.
func New(server string) (*Client, error) {
	base := strings.TrimSuffix(strings.TrimRight(server, "/"), route.API)
	if address, err := url.Parse(base); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, benchmark.Errorf(benchmark.Invalid, "%q is not a site's address, such as https://cultureboard.example", server)
	}
	retrying := retryablehttp.NewClient()
	retrying.Logger = nil
	retrying.RetryMax = 3
	retrying.ErrorHandler = retryablehttp.PassthroughErrorHandler
	retrying.Backoff = retryablehttp.LinearJitterBackoff
	retrying.RetryWaitMin, retrying.RetryWaitMax = 500*time.Millisecond, time.Second
	retrying.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		// The limit is by the hour, so waiting here would not help.
		if response != nil && response.StatusCode == http.StatusTooManyRequests {
			return false, nil
		}
		return retryablehttp.DefaultRetryPolicy(ctx, response, err)
	}
	return &Client{base: base, http: retrying}, nil
}

// Receipt is an accepted submission.
type Receipt struct {
	ID       string              `json:"id"`
	Token    string              `json:"token"`
	URL      string              `json:"url"`
	Warnings []benchmark.Problem `json:"warnings"`
}

// State is how a submission stands.
type State struct {
	Status   benchmark.Status `json:"status"`
	Reason   string           `json:"reason"`
	Metric   string           `json:"metric"`
	Standing *struct {
		Value    *float64 `json:"value"`
		Low      *float64 `json:"low"`
		High     *float64 `json:"high"`
		Rank     int      `json:"rank"`
		Unranked string   `json:"unranked"`
	} `json:"standing"`
}

// Submit uploads a file, and counts its bytes on the bar. All tries share one key, so they make one submission.
func (c *Client) Submit(
	ctx context.Context, benchmarkID string, d benchmark.Details, file intake.File, bar progress.Bar,
) (receipt Receipt, err error) {
	var envelope strings.Builder
	form := multipart.NewWriter(&envelope)
	for _, field := range [][2]string{
		{"benchmark", benchmarkID}, {"model", d.Model}, {"variant", d.Variant}, {"organisation", d.Organisation}, {"url", d.URL},
		{"judge", d.Judge}, {"notes", d.Notes}, {"relationship", d.Relationship},
		{"contact", d.Contact}, {"encoding", file.Encoding},
	} {
		err = errors.Join(err, form.WriteField(field[0], field[1]))
	}
	_, fileErr := form.CreateFormFile("results", filepath.Base(file.Name))
	fileAt := envelope.Len()
	if err := errors.Join(err, fileErr, form.Close()); err != nil {
		return receipt, err
	}
	head, tail := envelope.String()[:fileAt], envelope.String()[fileAt:]
	body := retryablehttp.ReaderFunc(func() (io.Reader, error) {
		bar.SetCurrent(0) // Each try starts again.
		return io.MultiReader(strings.NewReader(head), bar.NewProxyReader(file.Reader()), strings.NewReader(tail)), nil
	})
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.base+route.API+"/submissions", body)
	if err != nil {
		return receipt, err
	}
	request.ContentLength = int64(envelope.Len()) + file.Size
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.Header.Set("Idempotency-Key", rand.Text())
	err = c.do(request, &receipt)
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		problems.File = file.Name
	}
	return receipt, err
}

// Follow waits until a submission is no longer being scored.
func (c *Client) Follow(ctx context.Context, receipt Receipt) (State, error) {
	for wait := 100 * time.Millisecond; ; wait = min(2*wait, 2*time.Second) {
		state, err := c.requestState(ctx, http.MethodGet, receipt, "")
		if err != nil || state.Status != benchmark.Scoring {
			return state, err
		}
		select {
		case <-ctx.Done():
			return state, ctx.Err()
		case <-time.After(wait):
		}
	}
}

// RequestReview asks a maintainer to publish the submission.
func (c *Client) RequestReview(ctx context.Context, receipt Receipt) (State, error) {
	return c.requestState(ctx, http.MethodPost, receipt, "/request-review")
}

func (c *Client) requestState(ctx context.Context, method string, receipt Receipt, action string) (state State, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	address := c.base + route.API + route.SubmissionPath(url.PathEscape(receipt.ID)) + action
	request, err := retryablehttp.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return state, err
	}
	request.Header.Set("Authorization", "Bearer "+receipt.Token)
	err = c.do(request, &state)
	return state, err
}

func (c *Client) do(request *retryablehttp.Request, answer any) error {
	response, err := c.http.Do(request)
	if err != nil {
		return fmt.Errorf("cannot reach %s: %w", c.base, err)
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	body := json.NewDecoder(io.LimitReader(response.Body, 64<<20))
	if response.StatusCode < http.StatusMultipleChoices {
		if body.Decode(answer) != nil {
			return fmt.Errorf("%s does not answer as a Cultureboard site does", c.base)
		}
		return nil
	}
	var refusal struct {
		Detail  string              `json:"detail"`
		Errors  []benchmark.Problem `json:"errors"`
		Count   int                 `json:"error_count"`
		Against string              `json:"checked_against"`
		Notes   []string            `json:"notes"`
	}
	if body.Decode(&refusal) == nil && len(refusal.Errors) > 0 {
		return &benchmark.Problems{
			List: refusal.Errors, Count: refusal.Count, Against: refusal.Against, Notes: refusal.Notes,
		}
	}
	return fmt.Errorf("%s answered %s. %s", c.base, response.Status, cmp.Or(refusal.Detail, "Is it a Cultureboard site?"))
}
