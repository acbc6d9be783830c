package publish

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// plan is a Change with all of its scoring done.
type plan struct {
	Change
	// head is the revision that the plan was made against, and frame the version that it scores on.
	head       benchmark.Revision
	onBoard    []store.BoardEntry
	frame      *board.Frame
	newVersion bool
	additions  []*addition
	outcome    *Outcome
	// published is every entry that the board has had. It is read only for an import.
	published []store.PublishedEntry
	// purged is those that it has lost for good, and is also read only for an import.
	purged []store.PurgedEntry
	// rescored holds, by id, the new scorings of the entries that an upgrade leaves on the board.
	rescored map[string]*scoring.Scoring
	// unranked names those of them that have no rank on the new version.
	unranked []string
}

type addition struct {
	entry     store.NewEntry
	scoring   *scoring.Scoring
	files     fs.FS
	upload    *intake.File
	supersede bool
	// succeeds lists the ids of the imported entries whose place it takes.
	succeeds []string
	outcome  *Added
	// earlier is the last published entry with the same fingerprint, as the plan saw it.
	earlier string
	// scoringID is 0 until the entry and its scoring are stored.
	scoringID int64
}

func (p *Publisher) plan(ctx context.Context, change Change, outcome *Outcome) (*plan, error) {
	history, onBoard, err := readBoard(ctx, p.Store, change.BenchmarkID)
	if err != nil {
		return nil, err
	}
	planned := &plan{Change: change, head: history.Head(), onBoard: onBoard, outcome: outcome}
	if change.decidedOn != nil && change.decidedOn.ID != planned.head.ID {
		return nil, errStale
	}
	if planned.head.Demo && len(change.Reported) > 0 {
		return nil, benchmark.Errorf(benchmark.Conflict, "%s is made up, and a paper's figures never stand beside made-up ones", change.BenchmarkID)
	}
	if err := p.planVersion(ctx, planned); err != nil {
		return nil, err
	}
	if change.Once {
		if planned.published, err = p.Store.PublishedEntries(ctx, change.BenchmarkID); err != nil {
			return nil, err
		}
		if planned.purged, err = p.Store.PurgedEntries(ctx, change.BenchmarkID); err != nil {
			return nil, err
		}
	}
	*outcome = Outcome{BenchmarkID: change.BenchmarkID, NewVersion: planned.newVersion}
	outcome.Entries = make([]Added, len(change.Entries)+len(change.Reported))
	for i, entry := range change.Entries {
		if err := p.planEntry(ctx, planned, entry, &outcome.Entries[i]); err != nil {
			return nil, err
		}
	}
	for i, reported := range change.Reported {
		if err := p.planReported(ctx, planned, reported, &outcome.Entries[len(change.Entries)+i]); err != nil {
			return nil, err
		}
	}
	if planned.isUpgrade() {
		return planned, p.rescoreTheRest(ctx, planned)
	}
	return planned, nil
}

func (p *Publisher) planVersion(ctx context.Context, planned *plan) (err error) {
	target := planned.Version
	if target != nil {
		id, err := p.storedVersion(ctx, planned.head, target, planned.Demo)
		if err != nil {
			return err
		}
		planned.newVersion = id == 0
		if !planned.newVersion && planned.head.ID == 0 {
			return errStale
		}
	}
	if !planned.newVersion {
		if target, err = p.Store.Version(ctx, planned.head.VersionID); err != nil {
			return err
		}
	}
	planned.frame, err = board.NewFrame(target)
	return err
}

func (p *Publisher) planEntry(ctx context.Context, planned *plan, entry Entry, outcome *Added) (err error) {
	entry.Details.Judge = cmp.Or(entry.Details.Judge, entry.Results.Judge)
	added := &addition{upload: entry.Upload, files: entry.Results.MediaFiles, supersede: entry.Supersede, outcome: outcome}
	added.entry = store.NewEntry{Samples: entry.Results.Samples, Media: entry.Results.Media}
	added.entry.Details, added.entry.Evidence = entry.Details, entry.Results.Evidence
	imported := planned.importedBefore(entry.Details)
	standing := stillOn(planned.onBoard, imported)
	if len(imported) > 0 && len(standing) == 0 {
		*outcome = Added{ID: imported[len(imported)-1].ID, Details: entry.Details, KeptOff: true}
		return nil
	}
	if planned.isUpgrade() {
		added.succeeds = lists.Map(standing, func(earlier store.PublishedEntry) string { return earlier.ID })
	}
	if isNew, err := p.addToPlan(ctx, planned, added, nil); !isNew {
		return err
	}
	// A new version has every entry scored anew in any case.
	if !planned.newVersion {
		if err := p.catchUp(ctx, planned.frame, planned.head, planned.onBoard); err != nil {
			return err
		}
	}
	p.progressf("%s: scoring %s, %s", planned.BenchmarkID, entry.Details.Name(), text.Count(len(entry.Results.Samples), "sample"))
	if entry.CheckedOn == planned.frame.Benchmark.Version {
		added.scoring, err = p.score(ctx, planned.frame, entry.Results.Samples)
	} else {
		added.scoring, err = p.rescore(ctx, planned.frame, entry.Results.Samples)
	}
	return err
}

// planReported lets a paper's figures replace earlier ones for the same model and variant.
func (p *Publisher) planReported(ctx context.Context, planned *plan, reported benchmark.ReportedEntry, outcome *Added) error {
	scores := sortedScores(reported)
	added := &addition{scoring: &scoring.Scoring{Scores: scores}, supersede: true, outcome: outcome}
	added.entry.Details, added.entry.Evidence = reported.Details, benchmark.Reported
	_, err := p.addToPlan(ctx, planned, added, scores)
	return err
}

func sortedScores(reported benchmark.ReportedEntry) []benchmark.Score {
	return slices.SortedFunc(slices.Values(reported.Scores), func(a, b benchmark.Score) int {
		return cmp.Or(cmp.Compare(a.Metric, b.Metric), cmp.Compare(a.Dimension, b.Dimension), cmp.Compare(a.Scope, b.Scope))
	})
}

// addToPlan gives an addition its id and appends it to the plan, unless the board already is as it would leave it.
func (p *Publisher) addToPlan(ctx context.Context, planned *plan, added *addition, reported []benchmark.Score) (isNew bool, err error) {
	entry := &added.entry
	if entry.Fingerprint, err = fingerprint(entry, reported); err != nil {
		return false, err
	}
	if planned.wasPurged(added) {
		*added.outcome = Added{Details: entry.Details, KeptOff: true}
		return false, nil
	}
	if added.earlier, err = lastPublished(ctx, p.Store, planned.BenchmarkID, entry); err != nil {
		return false, err
	}
	entry.ID, entry.BenchmarkID = added.earlier, planned.BenchmarkID
	isRepeated := func(a *addition) bool { return repeats(entry, a.entry.Fingerprint, a.entry.Details) }
	repeated := slices.IndexFunc(planned.additions, isRepeated)
	importedBefore := planned.Once && added.earlier != ""
	listed := slices.ContainsFunc(planned.onBoard, hasID(added.earlier))
	replaces := slices.ContainsFunc(planned.onBoard, added.replaces)
	if repeated >= 0 {
		entry.ID = planned.additions[repeated].entry.ID
	} else if !importedBefore && (!listed || replaces) {
		isNew = true
		entry.ID = benchmark.NewID()
		planned.additions = append(planned.additions, added)
	}
	*added.outcome = Added{ID: entry.ID, Details: entry.Details, New: isNew}
	return isNew, nil
}

func fingerprint(entry *store.NewEntry, reported []benchmark.Score) (string, error) {
	digest, details := sha256.New(), entry.Details
	for _, file := range entry.Media {
		_, _ = digest.Write([]byte(file.Hash)) // a hash never fails
	}
	identity := struct {
		Model, Variant, Judge string
		Reported              []benchmark.Score
	}{text.LooseKey(details.Model), text.LooseKey(details.Variant), text.LooseKey(details.Judge), reported}
	if err := json.NewEncoder(digest).Encode(identity); err != nil {
		return "", err
	}
	if err := benchmark.WriteResults(digest, entry.Samples); err != nil {
		return "", err
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}
