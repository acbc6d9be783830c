package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/llm/evaluate/frames"
	"cultureboard/internal/text"
)

const (
	// maxTextLength leaves room in a record for the evidence, even if JSON has to escape every character.
	maxTextLength = 128 << 10
	// manyFiles take long enough to check that the user is told.
	manyFiles = 200
)

// inspect makes samples ready for the judge.
func (r *run) inspect(ctx context.Context, samples []*sample) error {
	if err := r.fetchLinks(ctx, samples); err != nil {
		return err
	}
	if err := r.checkFiles(ctx, samples); err != nil {
		return err
	}
	if slices.ContainsFunc(samples, func(s *sample) bool { return s.path != "" && r.isVideo(s) }) {
		return frames.CheckFFmpeg()
	}
	return nil
}

// checkFiles checks files as the board will, and warns at once of the samples that cannot be used.
func (r *run) checkFiles(ctx context.Context, samples []*sample) error {
	files := slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return s.path == "" })
	if len(files) > manyFiles {
		r.session.Note("Checking %s.", text.Count(len(files), "file"))
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, s := range files {
		group.Go(func() error {
			if ctx.Err() == nil {
				s.err = r.inspectFile(s)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	decoding := &benchmark.Problems{}
	for _, s := range samples {
		for _, warning := range s.warnings {
			decoding.Addf(0, "", "%s: %s", text.Quote(s.name), warning)
		}
	}
	for _, warning := range decoding.List {
		r.session.Note("warning: %s", warning)
	}
	for _, s := range samples {
		if s.err != nil {
			r.session.Note("warning: %s: %v", s.name, s.err)
		}
	}
	return nil
}

// isVideo reports whether a sample is to be cut into frames, by its content. Real photographs may stand beside a
// benchmark's videos.
func (r *run) isVideo(s *sample) bool {
	isStill := strings.HasPrefix(s.media.Type, "image/") && s.media.Type != "image/gif"
	return r.Benchmark.Modality == "video" && !isStill
}

func (r *run) inspectFile(s *sample) (err error) {
	if r.Benchmark.Modality == textModality {
		if s.text, err = r.readText(s); err != nil {
			return err
		}
		return checkText(s.text)
	}
	if s.media, err = inspectMedia(s.path, r.Limits.Media); err != nil {
		return err
	}
	if s.media.IsVideo() && !r.isVideo(s) {
		return errors.New("it is a video, where an image is expected")
	}
	return nil
}

// inspectMedia says "it" in place of the file's name, since every message starts with the sample's.
func inspectMedia(path string, limits media.Limits) (benchmark.Media, error) {
	name := filepath.Base(path)
	found, err := media.Inspect(os.DirFS(filepath.Dir(path)), name, limits)
	if err != nil {
		return found, errors.New("it" + strings.TrimPrefix(err.Error(), text.Quote(name)))
	}
	return found, nil
}

func (r *run) readText(s *sample) (string, error) {
	info, err := os.Stat(s.path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > 2*maxTextLength) {
		return "", fmt.Errorf("it is not a text of at most %s", text.Bytes(maxTextLength))
	}
	content, err := os.ReadFile(s.path)
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return "", fmt.Errorf("it cannot be read: %w", failure.Err)
	}
	file := intake.Bytes(s.path, content)
	file.Encoding = r.Encoding
	text, warnings, err := intake.ReadText(file)
	s.warnings = warnings
	if err != nil {
		return "", fmt.Errorf("it %w", err)
	}
	text = strings.TrimSpace(text)
	if text == "" {
		return "", errors.New("it is empty; if the model would not answer, mark the sample as refused in a manifest")
	}
	return text, nil
}

func checkText(s string) error {
	switch {
	case len(s) > maxTextLength:
		return fmt.Errorf("the text is over %s", text.Bytes(maxTextLength))
	case strings.ContainsRune(s, 0):
		return errors.New("the text holds a NUL character")
	}
	return nil
}
