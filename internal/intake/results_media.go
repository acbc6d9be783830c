package intake

import (
	"cmp"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// namedFile is one media file on its way through the checks. failure says what is wrong with it.
type namedFile struct {
	media.Surveyed
	failure error
}

// checkMedia checks every file that was named. All are measured before any is decoded, which is the slow part.
func (r *resultsReader) checkMedia(results *Results) error {
	paths := slices.Sorted(maps.Keys(r.media.lines))
	if len(paths) == 0 {
		return nil
	}
	files := make([]namedFile, len(paths))
	for i, path := range paths {
		files[i].Path = path
	}
	if err := r.eachAtOnce(files, r.survey); err != nil {
		return err
	}
	if err := r.checkPixels(files); err != nil {
		return err
	}
	if err := r.eachAtOnce(files, r.decode); err != nil {
		return err
	}
	var found []benchmark.Problem
	for i, file := range files {
		results.Media = append(results.Media, file.Media)
		if file.failure != nil {
			found = append(found, benchmark.Problem{Line: r.media.lines[paths[i]], Field: "media", Cause: file.failure.Error()})
		}
	}
	slices.SortStableFunc(found, func(a, b benchmark.Problem) int { return cmp.Compare(a.Line, b.Line) })
	for _, problem := range found {
		r.problems.Add(problem)
	}
	r.warnOfPlayback(files)
	results.MediaFiles = media.Files{FS: r.media.files, Thumbnails: r.Thumbnails}
	return r.checkThumbnails()
}

// warnOfPlayback warns once of each codec that readers' browsers may lack, at the first line that has it.
func (r *resultsReader) warnOfPlayback(files []namedFile) {
	videos := lists.Filter(files, func(file namedFile) bool { return file.PlaybackFault() != "" })
	slices.SortStableFunc(videos, func(a, b namedFile) int {
		return cmp.Compare(r.media.lines[a.Path], r.media.lines[b.Path])
	})
	counts := map[string]int{}
	for _, video := range videos {
		counts[video.PlaybackFault()]++
	}
	for _, video := range videos {
		fault := video.PlaybackFault()
		count := counts[fault]
		if count == 0 {
			continue
		}
		delete(counts, fault)
		if count > 1 {
			fault = "the first of " + text.Count(count, "video") + " " + fault
		}
		r.problems.Warnf(r.media.lines[video.Path], "video "+text.Quote(video.Path), "is %s; %s",
			fault, media.PlaybackCure)
	}
}

// eachAtOnce works on every core, on the files in which nothing is wrong so far.
func (r *resultsReader) eachAtOnce(files []namedFile, work func(*namedFile) error) error {
	group, working := errgroup.WithContext(r.ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		if files[i].failure == nil && working.Err() == nil {
			group.Go(func() error { return work(&files[i]) })
		}
	}
	return cmp.Or(group.Wait(), r.ctx.Err())
}

func (r *resultsReader) survey(file *namedFile) error {
	if r.media.files == nil {
		file.failure = benchmark.Errorf(benchmark.Invalid,
			"%s is missing: no media came with this file; send both in one zip, or give an https URL", text.Quote(file.Path))
	} else {
		file.Surveyed, file.failure = media.Survey(r.media.files, file.Path, r.limits.Media)
	}
	return nil
}

func (r *resultsReader) checkPixels(files []namedFile) error {
	var pixels int64
	var anyHuge bool
	for _, file := range files {
		pixels += file.Pixels()
		anyHuge = anyHuge || file.IsHuge()
	}
	if limit := r.limits.entry().Pixels; pixels > limit {
		const megapixel = 1_000_000
		return fileformat.Stop(r.problems, 0, "its images come to more than %s megapixels, which is the limit; scale them down",
			text.Number(int(limit/megapixel)))
	}
	return r.growIf(pixels > smallPixels || anyHuge)
}

// decode makes a thumbnail too, if one is wanted and the results can still pass.
func (r *resultsReader) decode(file *namedFile) (err error) {
	if r.Thumbnails == nil || r.problems.Count > 0 || file.IsVideo() {
		file.failure = file.Decode(r.ctx, r.media.files)
		return nil
	}
	if r.Thumbnails.Size() > r.limits.UnpackedBytes {
		return nil // checkThumbnails reports it
	}
	var thumbnail []byte
	if thumbnail, file.failure = file.MakeThumbnail(r.ctx, r.media.files); file.failure == nil {
		file.Thumbnail, err = r.Thumbnails.Add(thumbnail)
	}
	return err
}

// checkThumbnails bounds the disk that they take, since a picture of a few bytes can have a large one.
func (r *resultsReader) checkThumbnails() error {
	if r.Thumbnails == nil || r.Thumbnails.Size() <= r.limits.UnpackedBytes {
		return nil
	}
	return fileformat.Stop(r.problems, 0, "its images' thumbnails come to more than %s, which is the limit on unpacking",
		text.Bytes(r.limits.UnpackedBytes))
}
