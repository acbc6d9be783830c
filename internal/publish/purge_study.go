package publish

import (
	"context"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
)

// PurgeableStudy is what goes with a study: the benchmark that it became, or its holder, with all entries of that.
type PurgeableStudy struct {
	BenchmarkID string
	Entries     []benchmark.Entry
}

func findPurgeableStudy(ctx context.Context, s *store.Store, sub benchmark.Submission) (target Purgeable, err error) {
	study := &PurgeableStudy{}
	target = Purgeable{Submission: sub, Study: study}
	study.BenchmarkID, err = s.BenchmarkOfStudy(ctx, sub)
	if err != nil {
		return target, err
	}
	study.Entries, err = s.EntriesOf(ctx, study.BenchmarkID)
	if err != nil {
		return target, err
	}
	target.Stood, err = s.History(ctx, study.BenchmarkID)
	return target, err
}

// inputPreviews lists the keys of the previews that the prompts of some revisions may have.
func (p *Publisher) inputPreviews(ctx context.Context, history benchmark.History) (keys []string, err error) {
	for _, revision := range history.Versions() {
		b, err := p.Store.Version(ctx, revision.VersionID)
		if err != nil {
			return nil, err
		}
		for _, prompt := range b.Prompts {
			if prompt.Input != nil {
				keys = append(keys, benchmark.PreviewKey(prompt.Input.URL))
			}
		}
	}
	return keys, nil
}

// eraseStudy stores the note of a study's purge, and deletes all else.
func (p Purgeable) eraseStudy(ctx context.Context, tx *store.Store, actor, reason string,
	previews []string) (benchmark.Purge, error) {
	purge := benchmark.Purge{
		BenchmarkID: p.Submission.BenchmarkID, SubmissionID: p.Submission.ID, Reason: reason,
		Revisions: lists.Map(p.Stood, func(revision benchmark.Revision) int { return revision.Number }),
	}
	if purge.WasPublic() {
		purge.WholeBenchmark = p.Study.BenchmarkID
	}
	files, err := tx.FilesOfStudy(ctx, p.Submission.ID, p.Study.BenchmarkID)
	if err != nil {
		return purge, err
	}
	if err := tx.ReleaseFiles(ctx, p.Submission.ID, files, time.Now()); err != nil {
		return purge, err
	}
	if err := tx.EraseStudy(ctx, purge); err != nil {
		return purge, err
	}
	purge, err = tx.AddPurge(ctx, purge, store.PurgedEntry{}, previews)
	if err != nil {
		return purge, err
	}
	if err := tx.Audit(ctx, actor, "purged a study", purge.SubmissionID, reason); err != nil {
		return purge, err
	}
	return purge, tx.Enqueue(ctx, purgeTask(purge.ID))
}

// forgetStudyTable lets go of the table that a purged entry came in, if it came with a study.
func forgetStudyTable(ctx context.Context, tx *store.Store, studyID string) error {
	if studyID == "" {
		return nil
	}
	files, err := tx.ForgetStudyTable(ctx, studyID)
	if err != nil {
		return err
	}
	return tx.ReleaseFiles(ctx, studyID, files, time.Now().Add(-time.Hour))
}
