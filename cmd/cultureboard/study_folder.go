package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/tempfile"
)

// checkOutFolder lets nothing be overwritten, and no earlier run's entries be mixed with this one's.
func checkOutFolder(folder string) error {
	held, err := os.ReadDir(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("--out: %w", err)
	case len(held) > 0:
		return fmt.Errorf("--out: %s is not empty; name a new folder, or delete that one", folder)
	}
	return nil
}

// writeFolder gives a folder its name only once all of it is written.
func writeFolder(folder string, write func(draft string) error) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(folder), "."+filepath.Base(folder)+"."+rand.Text()[:10])
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	defer func() { _ = os.RemoveAll(draft) }() // after the renaming there is none
	if err := write(draft); err != nil {
		return err
	}
	if err := os.Remove(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--out: %w", err)
	}
	return os.Rename(draft, folder)
}

func writeStudy(ctx context.Context, folder string, made *study.Study) error {
	// hashes is by the folded path, since some systems do not tell names apart by their case.
	hashes := map[string]string{}
	for _, entry := range made.Entries {
		paths := map[string]string{}
		for _, file := range entry.Results.Media {
			to := file.Path
			if hash, taken := hashes[strings.ToLower(to)]; taken && hash != file.Hash {
				to = path.Join(file.Hash[:12], to)
			}
			hashes[strings.ToLower(to)], paths[file.Path] = file.Hash, to
			err := copyMedia(entry.Results.MediaFiles, file.Path, filepath.Join(folder, filepath.FromSlash(to)))
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
		samples := slices.Clone(entry.Results.Samples)
		for i, sample := range samples {
			samples[i].Media = cmp.Or(paths[sample.Media], sample.Media)
			// With the judge in the records, `entry add` needs no flag for it.
			if entry.Details.Judge != entry.Results.Judge {
				samples[i].Judge = entry.Details.Judge
			}
		}
		err := tempfile.Write(filepath.Join(folder, study.FileName(entry.Details)), 0o666, func(to io.Writer) error {
			return benchmark.WriteResults(to, samples)
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return tempfile.Write(filepath.Join(folder, study.BenchmarkFile), 0o666, func(to io.Writer) error {
		out := json.NewEncoder(to)
		out.SetIndent("", " ")
		out.SetEscapeHTML(false)
		return out.Encode(made.Benchmark)
	})
}

func copyMedia(files fs.FS, name, to string) error {
	from, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }() // it was only read
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return tempfile.Write(to, 0o666, func(w io.Writer) error {
		_, err := io.Copy(w, from)
		return err
	})
}
