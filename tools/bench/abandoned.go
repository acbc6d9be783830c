//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// abandoned times current pages not asked before, behind requests for fifty old revisions' failures. Their senders give
// up after two seconds, so the first pages meet that work while it is wanted, and the last what is left of it.
func (b *bench) abandoned(s *site) error {
	const requests, patience, watched = 50, 2 * time.Second, 5 * time.Second
	ours, made, err := s.serveSettled()
	if err != nil {
		return err
	}
	defer ours.stop()
	ctx, giveUp := context.WithTimeout(context.Background(), patience)
	defer giveUp()
	var senders sync.WaitGroup
	refusals := make([]error, requests)
	for i := range requests {
		// The ten-times board has 61 revisions, and the later ones cost the most.
		senders.Go(func() { refusals[i] = ours.askUntil(ctx, fmt.Sprintf("%s?at=%d", failures, 60-i)) })
	}
	var slowest time.Duration
	for began := time.Now(); err == nil && time.Since(began) < watched; {
		var timings []timing
		if timings, err = ours.timeEach(made.next(len(made.makers()), made.makers())); err == nil {
			slowest = max(slowest, timings[len(timings)-1].took)
		}
	}
	senders.Wait()
	if err := errors.Join(err, errors.Join(refusals...)); err != nil {
		return err
	}
	b.table.add("A current page not asked before, while 50 abandoned costly requests are outstanding", "≤ 1 s", slowest <= time.Second,
		"%.2f s at most", slowest.Seconds())
	return nil
}

// askUntil fails only where the server turns the request away for another reason than that its line is full.
func (s *server) askUntil(ctx context.Context, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.base+path, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	} else if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusServiceUnavailable {
		err = fmt.Errorf("%s: %s", path, response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
