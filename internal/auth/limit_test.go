package auth_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
)

func TestALimitCountsEachClientAndEachActivityApart(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		ctx := t.Context()
		uploads := auth.Limit{Name: "uploads", Max: 2, Window: time.Hour}
		reports := auth.Limit{Name: "reports", Max: 1, Window: 15 * time.Minute}
		past := auth.Limit{Name: "uses long ago", Max: 1, Window: -time.Second}
		const noMoreUploads = "the limit is 2 uploads an hour; try again in 60 minutes"
		for _, step := range []struct {
			name    string
			err     error
			refusal string
		}{
			{"the first use", uploads.Take(ctx, m.Store, "a"), ""},
			{"a check", uploads.Check(ctx, m.Store, "a"), ""},
			{"the second use, since a check is none", uploads.Take(ctx, m.Store, "a"), ""},
			{"a check at the limit", uploads.Check(ctx, m.Store, "a"), noMoreUploads},
			{"a use at the limit", uploads.Take(ctx, m.Store, "a"), noMoreUploads},
			{"another client", uploads.Take(ctx, m.Store, "b"), ""},
			{"another activity", reports.Take(ctx, m.Store, "a"), ""},
			{"a shorter window", reports.Take(ctx, m.Store, "a"), "the limit is 1 reports in 15 minutes; try again in 15 minutes"},
			{"a use that has expired", past.Take(ctx, m.Store, "a"), ""},
			{"the use after it", past.Take(ctx, m.Store, "a"), ""},
		} {
			if step.refusal == "" {
				wantCode(t, step.name, step.err, "")
				continue
			}
			refusal, ok := errors.AsType[*benchmark.Error](step.err)
			if !ok || refusal.Code != benchmark.TooMany || refusal.Message != step.refusal || refusal.RetryAfter < 14*time.Minute {
				t.Errorf("%s: want %q, got %#v", step.name, step.refusal, step.err)
			}
		}
	})
}

func TestUsesAtTheSameMomentDoNotPassTheLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		limit := auth.Limit{Name: "uploads", Max: 3, Window: time.Hour}
		errs := make([]error, 10)
		var group sync.WaitGroup
		for i := range errs {
			group.Go(func() { errs[i] = limit.Take(t.Context(), m.Store, "a") })
		}
		group.Wait()
		allowed := 0
		for _, err := range errs {
			if err == nil {
				allowed++
			} else {
				wantCode(t, "a use too many", err, benchmark.TooMany)
			}
		}
		if allowed != limit.Max {
			t.Errorf("%d uses were allowed", allowed)
		}
	})
}
