package submission

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

// rival is an entry that a submission is held against.
type rival struct {
	id string
	// name has the id by which the maintainers' pages know it.
	name string
	// link is where a maintainer sees it.
	link string
	// isPeer marks one that says what is typical: it is on the submission's own board, or waits to be.
	isPeer bool
}

// rivals lists the benchmark's entries that are public or in review, whichever version they were sent for.
// Those that have left the board count too: their evidence is still to be had from cited revisions.
func (s *Service) rivals(ctx context.Context, private *catalog.Private) ([]rival, error) {
	published, err := s.Store.PublishedEntries(ctx, private.Entry.BenchmarkID)
	if err != nil {
		return nil, err
	}
	waiting, err := s.Store.Submissions(ctx, benchmark.InReview)
	if err != nil {
		return nil, err
	}
	var rivals []rival
	for _, entry := range published {
		if !entry.IsReported() {
			name := entry.Name() + " (entry " + entry.ID + ")"
			isPeer := private.Rivals.Entry(entry.ID) != nil
			rivals = append(rivals, rival{entry.ID, name, route.EntryPath(entry.ID), isPeer})
		}
	}
	for _, sub := range waiting {
		if sub.BenchmarkID == private.Entry.BenchmarkID {
			name := sub.Name() + " (submission " + sub.ID + ", in review)"
			isPeer := sub.VersionID == private.Rivals.Revision.VersionID
			rivals = append(rivals, rival{sub.EntryID, name, route.Review + route.SubmissionPath(sub.ID), isPeer})
		}
	}
	return slices.DeleteFunc(rivals, func(r rival) bool { return r.id == private.Entry.ID }), nil
}

// rivalTraits reads a rival as it is scored on a version. Where it is not, or no longer fits, it is read as it was sent.
func (s *Service) rivalTraits(ctx context.Context, other rival, versionID int64) (traits, error) {
	scorings, err := s.Store.Scorings(ctx, other.id, versionID)
	if err != nil {
		return traits{}, err
	}
	if len(scorings) > 0 {
		if read, err := s.readTraits(ctx, scorings[0].ID); err != nil || read.samples > 0 {
			return read, err
		}
	}
	first, err := s.Store.FirstScoring(ctx, other.id)
	if err != nil {
		return traits{}, err
	}
	return s.readTraits(ctx, first)
}
