package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/riverqueue/river/riverdriver"

	"cultureboard/internal/jobs"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/storetest"
)

// queue is a database with tasks named "work".
type queue struct {
	t *testing.T
	*store.Store
	headStart time.Duration
}

func onBoth(t *testing.T, test func(t *testing.T, q queue)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		t.Parallel()
		test(t, queue{t: t, Store: storetest.Open(t, config)})
	})
}

func (q queue) check(err error) {
	q.t.Helper()
	if err != nil {
		q.t.Fatal(err)
	}
}

func (q queue) add(subject string, to store.Queue) store.Task {
	task := store.Task{Name: "work", Subject: subject, Queue: to}
	q.check(q.Transaction(q.t.Context(), func(tx *store.Store) error { return tx.Enqueue(q.t.Context(), task) }))
	return task
}

func (q queue) tasks() []store.TaskState {
	tasks, err := q.Tasks(q.t.Context())
	q.check(err)
	return tasks
}

// run starts a runner, which ends with the test unless it is stopped before.
func (q queue) run(handler jobs.Handler) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	runner := &jobs.Runner{Store: q.Store, Log: slog.New(slog.DiscardHandler), Handlers: map[string]jobs.Handler{"work": handler}}
	runner.SetHeadStart(q.headStart)
	var err error
	stopped := make(chan struct{})
	go func() {
		err = runner.Run(ctx)
		close(stopped)
	}()
	stop = func() {
		cancel()
		<-stopped
		q.check(err)
	}
	q.t.Cleanup(stop)
	return stop
}

func (q queue) await(what string, happened func(tasks []store.TaskState) bool) {
	q.t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(q.tasks()); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			q.t.Fatalf("waited in vain until %s: %+v", what, q.tasks())
		}
	}
}

// die has some tasks die together, and be handed back, so many times.
func (q queue) die(times int, tasks ...store.Task) {
	for range times {
		for _, task := range tasks {
			storetest.Die(q.t, q.Store, task)
		}
		q.check(jobs.HandBackSilent(q.t.Context(), q.Store))
	}
}

func (q queue) awaitEmpty() {
	q.t.Helper()
	q.await("the queue was empty", func(tasks []store.TaskState) bool { return len(tasks) == 0 })
}

func next[T any](t *testing.T, values <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-values:
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
	}
	return value
}

func TestOnlyFaultsCountAsAttempts(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		q.add("a", "")
		attempts := make(chan int)
		outcomes := make(chan func(ctx context.Context) error)
		handler := jobs.Handler{Do: func(ctx context.Context, _ string, attempt int) error {
			attempts <- attempt
			return (<-outcomes)(ctx)
		}}
		expect := func(want int, outcome func(ctx context.Context) error) {
			t.Helper()
			if got := next(t, attempts); got != want {
				t.Errorf("attempt %d, want %d", got, want)
			}
			outcomes <- outcome
		}
		stop := q.run(handler)
		expect(1, func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		stop()
		if tasks := q.tasks(); len(tasks) != 1 || tasks[0].Running || tasks[0].LastError != "" {
			t.Fatalf("after an orderly stop: %+v", tasks)
		}
		q.run(handler)
		expect(1, func(context.Context) error { return blob.ErrUnavailable })
		q.await("the outage was shown", func(tasks []store.TaskState) bool { return tasks[0].LastError == blob.ErrUnavailable.Error() })
		expect(1, func(context.Context) error { panic("made up") })
		q.await("the panic was shown", func(tasks []store.TaskState) bool { return strings.HasPrefix(tasks[0].LastError, "panic") })
		expect(2, func(context.Context) error { return errors.New("made up") })
		expect(3, func(context.Context) error { return nil })
		q.awaitEmpty()
	})
}

func TestAKindOfWorkNeverWaitsBehindAnotherAndNoneIsQueuedTwice(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		for range 2 {
			for _, subject := range []string{"a", "b", "c"} {
				q.add("large "+subject, store.LargeQueue)
				q.add("network "+subject, store.NetworkQueue)
			}
		}
		q.run(jobs.Handler{Do: func(ctx context.Context, subject string, _ int) error {
			if subject != "small" {
				<-ctx.Done()
			}
			return ctx.Err()
		}})
		isStuck := func(tasks []store.TaskState) bool {
			running := map[store.Queue]int{}
			for _, state := range tasks {
				if state.Running {
					running[state.Task.Queue]++
				}
			}
			return len(tasks) == 6 && running[store.LargeQueue] == 1 && running[store.NetworkQueue] == 2
		}
		q.await("the slow work hung", isStuck)
		q.add("small", store.SmallQueue)
		q.await("the small task was done", isStuck)
	})
}

func TestASlowTaskIsLeftWithItsWorkerAndADeadOnesIsTakenOver(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		storetest.Die(t, q.Store, q.add("dead", ""))
		q.add("slow", store.LargeQueue)
		started, finish := make(chan string, 10), make(chan struct{})
		do := func(ctx context.Context, subject string, attempt int) error {
			if attempt != 1 {
				t.Errorf("%s: attempt %d", subject, attempt)
			}
			started <- subject
			select {
			case <-finish:
			case <-ctx.Done():
			}
			return nil
		}
		q.run(jobs.Handler{Do: do})
		q.run(jobs.Handler{Do: do})
		if first, second := next(t, started), next(t, started); first == second {
			t.Errorf("%s was started twice", first)
		}
		select {
		case again := <-started:
			t.Errorf("%s was taken from a worker that is alive", again)
		case <-time.After(store.Lease):
		}
		close(finish)
		q.awaitEmpty()
	})
}

func TestATaskThatDiedThreeTimesIsNotStartedAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		twice, thrice := q.add("twice", store.LargeQueue), q.add("thrice", store.SmallQueue)
		q.die(jobs.MaxDeaths-1, twice, thrice)
		q.die(1, thrice)

		done := make(chan string, 10)
		q.run(jobs.Handler{Do: func(_ context.Context, subject string, _ int) error {
			done <- subject
			return nil
		}})
		q.await("one was given up", func(tasks []store.TaskState) bool { return len(tasks) == 1 && tasks[0].GivenUp })
		left := q.tasks()[0]
		if left.Task != thrice || !strings.HasPrefix(left.LastError, "it was given up: the server died 3 times") {
			t.Errorf("left: %+v", left)
		}
		if first := next(t, done); first != "twice" || len(done) > 0 {
			t.Errorf("%s was started, and %d more", first, len(done))
		}

		q.add("thrice", store.SmallQueue)
		q.awaitEmpty()
	})
}

func TestPeriodicWorkIsDoneAtTheStart(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		done := make(chan struct{}, 10)
		q.run(jobs.Handler{Every: time.Hour, Do: func(context.Context, string, int) error {
			done <- struct{}{}
			return nil
		}})
		next(t, done)
		q.awaitEmpty()
	})
}

func TestTasksThatDiedTogetherTwiceAreNotStartedTogetherAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		one, other := q.add("one", store.LargeQueue), q.add("other", store.SmallQueue)
		q.die(jobs.MaxDeaths-1, one, other)
		var running atomic.Int32
		q.run(jobs.Handler{Do: func(context.Context, string, int) error {
			defer running.Add(-1)
			if running.Add(1) > 1 {
				t.Error("both are running")
			}
			time.Sleep(time.Second)
			return nil
		}})
		q.awaitEmpty()
	})
}

func TestALastChanceThatHangsHoldsUpNoOtherForLong(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		q.die(jobs.MaxDeaths-1, q.add("one", store.NetworkQueue), q.add("other", store.SmallQueue))
		q.headStart = 100 * time.Millisecond
		started := make(chan string, 2)
		q.run(jobs.Handler{Do: func(ctx context.Context, subject string, _ int) error {
			started <- subject
			<-ctx.Done()
			return ctx.Err()
		}})
		if first, second := next(t, started), next(t, started); first == second {
			t.Errorf("%s was started twice", first)
		}
	})
}

func TestALastChanceIsUsedUpOnlyOnceItHasBegun(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		task := q.add("a", "")
		for range jobs.MaxDeaths + 1 {
			storetest.DieBeforeBeginning(t, q.Store, task)
			q.check(jobs.HandBackSilent(t.Context(), q.Store))
		}
		attempts := make(chan int, 1)
		q.run(jobs.Handler{Do: func(ctx context.Context, _ string, attempt int) error {
			if job, err := q.RiverDriver().GetExecutor().JobGetByKindMany(ctx, allTasks); err != nil || !store.NotesOf(job[0]).Begun {
				t.Errorf("a death now would not be counted: %v", err)
			}
			attempts <- attempt
			return nil
		}})
		if got := next(t, attempts); got != 1 {
			t.Errorf("attempt %d", got)
		}
	})
}

var allTasks = &riverdriver.JobGetByKindManyParams{Kind: []string{store.Task{}.Kind()}}

func TestATaskThatIsNoLongerWantedFreesItsWorker(t *testing.T) {
	onBoth(t, func(t *testing.T, q queue) {
		hung := q.add("hung", store.LargeQueue)
		q.add("next", store.LargeQueue)
		causes := make(chan error, 1)
		q.run(jobs.Handler{Do: func(ctx context.Context, subject string, _ int) error {
			if subject == hung.Subject {
				q.check(q.FinishTask(ctx, hung))
				<-ctx.Done()
				causes <- context.Cause(ctx)
			}
			return ctx.Err()
		}})
		if cause := next(t, causes); !errors.Is(cause, jobs.ErrUnwanted) {
			t.Errorf("it ended with %v", cause)
		}
		q.awaitEmpty()
	})
}
