package auth

import (
	"context"
	"fmt"
	"math"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Limit is how often one client may do something. It is counted in the database, so it holds across replicas.
type Limit struct {
	// Name is a plural, such as "submissions".
	Name   string
	Max    int
	Window time.Duration
}

func (l Limit) bucket(client string) string { return l.Name + " from " + client }

// Check refuses a client that is at the limit, and counts nothing.
func (l Limit) Check(ctx context.Context, s *store.Store, client string) error {
	return l.refusal(s.Wait(ctx, l.bucket(client), l.Max))
}

// Take counts one use, or refuses it.
func (l Limit) Take(ctx context.Context, s *store.Store, client string) error {
	return l.refusal(s.Hit(ctx, l.bucket(client), l.Max, l.Window))
}

func (l Limit) refusal(wait time.Duration, err error) error {
	if err != nil || wait == 0 {
		return err
	}
	period := "an hour"
	if l.Window != time.Hour {
		period = "in " + text.Count(int(l.Window.Minutes()), "minute")
	}
	minutes := text.Count(int(math.Ceil(wait.Minutes())), "minute")
	message := fmt.Sprintf("the limit is %d %s %s; try again in %s", l.Max, l.Name, period, minutes)
	return &benchmark.Error{Code: benchmark.TooMany, RetryAfter: wait, Message: message}
}
