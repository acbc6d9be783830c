package submission

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

func filesOf(byPart map[benchmark.StudyPart]intake.File) study.Files {
	files := study.Files{Table: byPart[benchmark.TablePart]}
	if file, isGiven := byPart[benchmark.ReferencesPart]; isGiven {
		files.References = &file
	}
	if file, isGiven := byPart[benchmark.BenchmarkPart]; isGiven {
		files.Benchmark = &file
	}
	return files
}

// inLane does work on a study's files in its turn among the uploads that are being checked.
func (s *Service) inLane(ctx context.Context, address string, work func(intake.Check) error) error {
	turn := &turn{lanes: s.checking}
	defer turn.end()
	if err := turn.enter(ctx, turn.small); err != nil {
		return err
	}
	return work(intake.Check{OnLarge: func() error { return turn.moveToLarge(ctx, address) }})
}

// OutlineStudy says what a study's stored files hold under a plan, and guesses what the plan leaves open.
func (s *Service) OutlineStudy(ctx context.Context, sub benchmark.Submission, plan study.Plan,
	address string) (outline *study.Outline, err error) {
	stored, err := s.openStudy(ctx, sub.ID)
	if err != nil {
		return nil, err
	}
	defer stored.close()
	err = s.inLane(ctx, address, func(check intake.Check) error {
		outline, err = study.Survey(ctx, check, filesOf(stored.files), plan, s.Limits)
		return err
	})
	return outline, err
}

// checkUpload says what a study would be with some files. Without a plan, they need only be readable.
func (s *Service) checkUpload(ctx context.Context, sub benchmark.Submission,
	upload StudyUpload) (change studyChange, err error) {
	change = studyChange{before: sub, after: sub}
	if _, hasTable := upload.Files[benchmark.TablePart]; !hasTable {
		problems := &benchmark.Problems{File: "the study"}
		problems.Addf(0, string(benchmark.TablePart), "is required: choose the file that holds the results")
		return change, problems
	}
	if upload.Plan != nil || upload.Contact != "" {
		change.after.Contact, err = intake.CheckContact(upload.Contact)
		if err != nil {
			return change, err
		}
	}
	change.earlierFiles, err = s.Store.StudyFiles(ctx, sub.ID)
	if err != nil {
		return change, err
	}
	change.after.StoredBytes += upload.size()
	for _, file := range change.earlierFiles {
		change.after.StoredBytes -= file.Size
	}
	err = s.inLane(ctx, upload.Address, func(check intake.Check) error {
		switch {
		case upload.Plan != nil:
			return s.checkPlan(ctx, check, upload, &change)
		case sub.Plan != "":
			return s.carryPlanOver(ctx, check, upload, &change)
		}
		_, err := study.Survey(ctx, check, filesOf(upload.Files), study.Plan{}, s.Limits)
		return err
	})
	return change, err
}

// carryPlanOver fits what the author has said of a study's stored files to the upload.
func (s *Service) carryPlanOver(ctx context.Context, check intake.Check, upload StudyUpload,
	change *studyChange) error {
	plan, err := PlanOf(change.before)
	if err != nil {
		return err
	}
	earlier := study.Files{Table: intake.Bytes("", nil)}
	// To replace the table is the way out when it has gone missing.
	if stored, err := s.openStudy(ctx, change.before.ID); err == nil {
		defer stored.close()
		earlier = filesOf(stored.files)
	}
	plan, err = study.CarryOver(ctx, check, earlier, filesOf(upload.Files), plan, s.Limits)
	if err != nil {
		return err
	}
	change.after, err = withPlan(change.after, plan)
	return err
}

// checkPlan reads the whole study, and notes in the change what it comes to.
func (s *Service) checkPlan(ctx context.Context, check intake.Check, upload StudyUpload, change *studyChange) error {
	read, err := study.Read(ctx, check, filesOf(upload.Files), *upload.Plan, s.Limits)
	if err != nil {
		return err
	}
	b, problems := read.Benchmark, &benchmark.Problems{File: "the study"}
	if taken, err := s.isIDTaken(ctx, b.ID); err != nil {
		return err
	} else if taken {
		problems.Addf(0, "id",
			"%s is another benchmark's, or is kept for one; choose another. To add results to a benchmark, submit them to it",
			text.Quote(b.ID))
	}
	var queues []store.Queue
	bytes := studyFileBytes(upload.size(), 0, read)
	for _, entry := range read.Entries {
		queue, err := queueFor(ctx, b, entry.Results)
		if err != nil {
			return err
		}
		queues = append(queues, queue)
		bytes += entry.Results.Bytes + store.RowBytes*int64(len(entry.Results.Samples)+len(entry.Results.Media))
	}
	change.queue = slices.MaxFunc(queues, slowerQueue)
	if change.queue == store.NetworkQueue && !s.Tools.CanEmbed(b) {
		problems.Addf(0, "", "its descriptors are matched with the embedding model %s, and this site does not have it; "+
			"ask the site's operator for the model, or use the lexical matcher", text.Quote(b.Protocol.EmbeddingModel))
	}
	if err := problems.Err(); err != nil {
		return err
	}
	// An earlier board keeps its room until the new one takes its place.
	change.after.StoredBytes = max(change.after.StoredBytes, bytes)
	change.after.Title = b.Title
	change.after, err = withPlan(change.after, *upload.Plan)
	return err
}

func slowerQueue(a, b store.Queue) int {
	order := []store.Queue{store.SmallQueue, store.LargeQueue, store.NetworkQueue}
	return cmp.Compare(slices.Index(order, a), slices.Index(order, b))
}

// isIDTaken also holds for the benchmarks that the open data or the demo would bring, so that neither ever lands on a
// study.
func (s *Service) isIDTaken(ctx context.Context, id string) (bool, error) {
	if _, isImported := dataset.ThatMakes(id); isImported || strings.HasPrefix(id, "demo-") {
		return true, nil
	}
	return s.Store.IsBenchmarkIDTaken(ctx, id)
}

func mediaOf(read *study.Study) (media []benchmark.Media) {
	for _, entry := range read.Entries {
		media = append(media, entry.Results.Media...)
	}
	return media
}

func studyFileBytes(uploadSize, thumbnailsSize int64, read *study.Study) int64 {
	return fileBytes(uploadSize, thumbnailsSize, &intake.Results{Media: mediaOf(read)})
}
