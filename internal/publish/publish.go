// Package publish adds versions and entries to the boards, and takes entries off them.
//
// Scoring is slow, so it happens outside any transaction. Apply first plans each change against the board as it is,
// which scores what is new and passes over what is there already. Then one transaction commits all of the plans and
// adds their revisions. A plan is stale if meanwhile the board has changed in a way that it depends on, such as a new
// default version; the transaction is then undone and the work starts again, up to ten times. A new version of a board
// that has scored entries is staged instead: it is stored with no revision, and a task scores each entry on it before
// one last step makes it the default. An import is the exception: its new version and its entries belong together, so
// they are scored first and committed as one (upgrade.go).
//
// All entries of a revision are scored by one formula number. When a release raises that, a task scores each default board
// again in the same way, and whatever adds an entry before the task is done does that work first (formula.go).
package publish

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// Publisher applies changes to a store.
type Publisher struct {
	Store  *store.Store
	Blobs  blob.Store
	Tools  method.Tools
	Limits intake.Limits
	// Progress is told of each step that can take long. It may be nil.
	Progress io.Writer
}

// Change is what is to be added to one benchmark. Whatever of it is there already is passed over.
type Change struct {
	BenchmarkID string
	// Version, if it is set and new, becomes the default, and the entries on the board are scored again on it.
	Version *benchmark.Benchmark
	Demo    bool
	// Once marks an import. It passes over entries that have ever been published, and over models whose imported entry
	// was taken off. With a new version, its entries replace those that earlier imports made of the same model and variant.
	Once     bool
	Entries  []Entry
	Reported []benchmark.ReportedEntry

	// decidedOn, if it is set, is the only head revision for which the change is right.
	decidedOn *benchmark.Revision
}

// Entry is checked results and what was said about them.
type Entry struct {
	Details benchmark.Details
	Results *intake.Results
	// CheckedOn is the label of the version that intake held the results against.
	CheckedOn string
	// Upload is the file as it was sent, if there was one.
	Upload *intake.File
	// Supersede takes earlier entries of the same model and variant off the board.
	Supersede bool
}

// Outcome says what a Change came to.
type Outcome struct {
	BenchmarkID string
	NewVersion  bool
	// Entries follows the change's entries, then its reported ones.
	Entries []Added
	// Reopened counts readers' corrections that an imported version lacks, and that wait for a version again.
	Reopened int
}

// Added is what became of one entry, scored or reported.
type Added struct {
	ID      string
	Details benchmark.Details
	// New is false where the same entry had been published before.
	New bool
	// Twin marks an entry that stands beside an earlier one of the same model and variant.
	Twin bool
	// Replaced marks an entry that replaced an earlier one.
	Replaced bool
	// KeptOff marks an imported entry that was passed over, because its model's was taken off the board.
	KeptOff bool
}

// Changed reports whether anything was added.
func (o Outcome) Changed() bool {
	return o.NewVersion || slices.ContainsFunc(o.Entries, func(entry Added) bool { return entry.New })
}

// errStale means that a board changed under a plan in a way that needs new scoring.
var errStale = errors.New("the board changed meanwhile")

// Apply makes all of the changes or none, each to another benchmark. Only a version on which entries must be scored
// again is released beforehand, in a step of its own, unless an import brings it.
func (p *Publisher) Apply(ctx context.Context, changes ...Change) (outcomes []Outcome, err error) {
	released := make([]bool, len(changes))
	err = retryIfStale(func() (err error) {
		outcomes = nil
		for i, change := range changes {
			didRelease, err := p.releaseFirst(ctx, change)
			if err != nil {
				return err
			}
			released[i] = released[i] || didRelease
		}
		outcomes, err = p.planAndCommit(ctx, changes)
		return err
	})
	for i := range outcomes {
		outcomes[i].NewVersion = outcomes[i].NewVersion || released[i]
	}
	return outcomes, err
}

// retryIfStale tries again while the board changes under the work, or a purge takes its files.
func retryIfStale(work func() error) error {
	const maxAttempts = 10
	for attempt := 1; attempt <= maxAttempts; attempt++ {
		err := work()
		storesAgain := errors.Is(err, store.ErrClaimEnded) && attempt < maxAttempts
		if !errors.Is(err, errStale) && !storesAgain {
			return err
		}
	}
	return benchmark.Errorf(benchmark.Conflict, "the board kept changing while this was being scored; nothing was stored, so try again")
}

func (p *Publisher) planAndCommit(ctx context.Context, changes []Change) ([]Outcome, error) {
	var pending []*plan
	outcomes := make([]Outcome, len(changes))
	for i, change := range changes {
		planned, err := p.plan(ctx, change, &outcomes[i])
		if err != nil {
			return nil, err
		}
		if outcomes[i].Changed() {
			pending = append(pending, planned)
		}
	}
	if len(pending) == 0 {
		return outcomes, nil
	}
	var claimed []string
	for _, planned := range pending {
		for _, added := range planned.additions {
			stored, err := p.storeFiles(ctx, "", &added.entry, added.upload, added.files)
			if err != nil {
				return nil, err
			}
			claimed = append(claimed, stored...)
		}
	}
	return outcomes, p.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		for _, planned := range pending {
			if err := planned.commit(ctx, tx); err != nil {
				return err
			}
		}
		return tx.ConfirmClaims(ctx, claimed)
	})
}

// progressf tells Progress of a step.
func (p *Publisher) progressf(format string, args ...any) {
	if p.Progress != nil {
		_, _ = fmt.Fprintf(p.Progress, format+"\n", args...) // progress is not worth failing for
	}
}

// Defaults reads the default version of every benchmark.
func (p *Publisher) Defaults(ctx context.Context) (map[string]*benchmark.Benchmark, error) {
	revisions, err := p.Store.Revisions(ctx)
	if err != nil {
		return nil, err
	}
	defaults := map[string]*benchmark.Benchmark{}
	for id, history := range revisions.ByBenchmark() {
		if defaults[id], err = p.Store.Version(ctx, history.Head().VersionID); err != nil {
			return nil, err
		}
	}
	return defaults, nil
}

func (p *Publisher) queue(ctx context.Context, task store.Task) error {
	return p.Store.Transaction(ctx, func(tx *store.Store) error { return tx.Enqueue(ctx, task) })
}
