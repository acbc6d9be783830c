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

// inspect checks files as the board will, and warns at once of those that cannot be judged.
func (r *run) inspect(ctx context.Context, samples []*sample) error {
	files := slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return s.path == "" })
	if slices.ContainsFunc(files, func(s *sample) bool { return r.isVideo(s.path) }) {
		if err := frames.CheckFFmpeg(); err != nil {
			return err
		}
	}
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
	for _, s := range samples {
		if s.err != nil {
			r.session.Note("warning: %s: %v", s.name, s.err)
		}
	}
	return nil
}

// isVideo reports whether a file is to be cut into frames. Real photographs may stand beside a benchmark's videos.
func (r *run) isVideo(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return r.Benchmark.Modality == "video" && (extension == ".gif" || !slices.Contains(extensions["image"], extension))
}

func (r *run) inspectFile(s *sample) (err error) {
	if r.Benchmark.Modality == textModality {
		if s.text, err = readText(s.path); err != nil {
			return err
		}
		return checkText(s.text)
	}
	name := filepath.Base(s.path)
	if s.media, err = media.Inspect(os.DirFS(filepath.Dir(s.path)), name, r.Limits.Media); err != nil {
		return errors.New("it" + strings.TrimPrefix(err.Error(), text.Quote(name)))
	}
	if s.media.IsVideo() && !r.isVideo(s.path) {
		return errors.New("it is a video, where an image is expected")
	}
	return nil
}

func readText(path string) (string, error) {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > 2*maxTextLength) {
		return "", fmt.Errorf("it is not a text of at most %s", text.Bytes(maxTextLength))
	}
	content, err := os.ReadFile(path)
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return "", fmt.Errorf("it cannot be read: %w", failure.Err)
	}
	text, err := intake.ReadText(intake.Bytes(path, content))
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
