package publish

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
)

// paper is a benchmark that the program ships, with its figures.
type paper struct {
	version *benchmark.Benchmark
	figures []benchmark.ReportedEntry
}

// Seed gives a site the papers' benchmarks and figures that it lacks. Where it lacks none, nothing is written.
func (p *Publisher) Seed(ctx context.Context) error {
	shipped, shippedBefore, err := readPapers()
	if err != nil {
		return err
	}
	return retryIfStale(func() error {
		var changes []Change
		for _, paper := range shipped {
			change, err := p.lacking(ctx, paper, shippedBefore)
			if err != nil {
				return err
			}
			if change.Version != nil || len(change.Reported) > 0 {
				changes = append(changes, change)
			}
		}
		_, err := p.planAndCommit(ctx, changes)
		return err
	})
}

// readPapers also gives the fingerprints of the entries that earlier releases shipped.
func readPapers() (shipped []paper, shippedBefore map[string]bool, err error) {
	known := map[string]*benchmark.Benchmark{}
	for _, file := range papers.Benchmarks() {
		b, _, err := intake.ReadBenchmark(intake.Bytes(file.Name, file.Content), intake.DefaultLimits())
		if err != nil {
			return nil, nil, err
		}
		known[b.ID] = b
	}
	figures, err := readFigures(papers.Figures(), known)
	if err != nil {
		return nil, nil, err
	}
	for _, id := range papers.IDs() {
		own := lists.Filter(figures, func(entry benchmark.ReportedEntry) bool { return entry.BenchmarkID == id })
		shipped = append(shipped, paper{version: known[id], figures: own})
	}
	shippedBefore = map[string]bool{}
	for _, file := range papers.EarlierFigures() {
		earlier, err := readFigures(file, known)
		if err != nil {
			return nil, nil, err
		}
		for _, entry := range earlier {
			digest, err := reportedFingerprint(entry)
			if err != nil {
				return nil, nil, err
			}
			shippedBefore[digest] = true
		}
	}
	return shipped, shippedBefore, nil
}

func readFigures(file papers.File, known map[string]*benchmark.Benchmark) ([]benchmark.ReportedEntry, error) {
	entries, _, err := intake.ReadReported(intake.Bytes(file.Name, file.Content), known, "", intake.DefaultLimits())
	return entries, err
}

func reportedFingerprint(reported benchmark.ReportedEntry) (string, error) {
	return fingerprint(&store.NewEntry{Entry: benchmark.Entry{Details: reported.Details}}, sortedScores(reported))
}

// lacking is what a site is still to be given of a paper. A newer file replaces an earlier release's as the default, and never
// one that an import or a maintainer added.
func (p *Publisher) lacking(ctx context.Context, paper paper, shippedBefore map[string]bool) (Change, error) {
	id := paper.version.ID
	history, onBoard, err := readBoard(ctx, p.Store, id)
	if err != nil {
		return Change{}, err
	}
	head := history.Head()
	change := Change{BenchmarkID: id, Once: true, decidedOn: &head}
	if len(history) == 0 {
		change.Version, change.Reported = paper.version, paper.figures
		return change, nil
	}
	published, err := p.Store.PublishedEntries(ctx, id)
	if err != nil {
		return Change{}, err
	}
	for _, entry := range paper.figures {
		digest, err := reportedFingerprint(entry)
		if err != nil {
			return Change{}, err
		}
		earlier := lists.Filter(published, func(e store.PublishedEntry) bool { return e.IsReported() && e.SameRow(entry.Details) })
		standing := stillOn(onBoard, earlier)
		givenBefore := slices.ContainsFunc(earlier, func(e store.PublishedEntry) bool { return e.Fingerprint == digest })
		retracted := len(earlier) > 0 && len(standing) == 0
		maintainersOwn := slices.ContainsFunc(standing, func(e store.PublishedEntry) bool { return !shippedBefore[e.Fingerprint] })
		if !givenBefore && !retracted && !maintainersOwn {
			change.Reported = append(change.Reported, entry)
		}
	}
	if papers.IsLabel(head.Version) && !history.HasVersion(paper.version.Version) {
		change.Version = paper.version
	}
	// A version can be megabytes long, so it is read only where there is something to add.
	if change.Version == nil && len(change.Reported) == 0 {
		return change, nil
	}
	current, err := p.Store.Version(ctx, head.VersionID)
	if err != nil {
		return Change{}, err
	}
	// A benchmark that only shares the paper's id is somebody's own.
	if head.Demo || current.Citation != paper.version.Citation || current.Method != paper.version.Method {
		change.Version, change.Reported = nil, nil
	}
	if len(current.Prompts) > 0 {
		change.Version = nil
	}
	return change, nil
}
