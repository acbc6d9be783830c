package evaluate

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/text"
)

// writeSheet writes the table that people fill in where they are the judges: for the samples, or else for each prompt.
func (r *run) writeSheet(ctx context.Context) error {
	r.session.Note("%s is rated by people, so no judge is asked.", r.Benchmark.ID)
	_, statErr := os.Stat(r.Out)
	switch {
	case !strings.EqualFold(filepath.Ext(r.Out), ".csv"):
		return fmt.Errorf("--out: the blank rating sheet for them is a table; give a name that ends in .csv, not %s", r.Out)
	case statErr == nil:
		return fmt.Errorf("--out: %s exists and may hold ratings; give another name for the blank sheet", r.Out)
	case r.Samples != "":
		return r.writeSheetOfSamples(ctx)
	case r.Calls.DryRun:
		return nil
	}
	if err := r.writeOut(func(w io.Writer) error { return intake.WriteTemplate(w, r.Benchmark, "csv") }); err != nil {
		return err
	}
	r.session.Note("Wrote a blank rating sheet to %s, with a row for each prompt; with --samples, it would name each sample. "+
		"Copy a row for each further sample and rater, and have the raters fill it in.", r.Out)
	return nil
}

func (r *run) writeSheetOfSamples(ctx context.Context) (err error) {
	if r.found, err = r.find("--samples", r.Samples, extensions[r.Benchmark.Modality]); err != nil {
		return err
	}
	r.session.Note("%s.", r.coverage())
	r.warnOfMissingPrompts()
	r.choose()
	if err := r.checkFiles(ctx, r.chosen); err != nil {
		return err
	}
	rows, err := r.sheetRows()
	if err != nil || r.Calls.DryRun {
		return err
	}
	if err := r.writeOut(func(w io.Writer) error { return intake.WriteSheet(w, r.Benchmark, rows) }); err != nil {
		return err
	}
	r.session.Note("Wrote a blank rating sheet to %s, with a row for each of %s. "+
		"Copy a row for each further rater, and have the raters fill it in.", r.Out, text.Count(len(rows), "sample"))
	return nil
}

// sheetRows fails for any file that `score` would refuse, since mending a sheet is harder once people have filled it in.
func (r *run) sheetRows() ([]benchmark.Sample, error) {
	var rows []benchmark.Sample
	for _, s := range r.chosen {
		if s.err != nil {
			return nil, fmt.Errorf("%s cannot be rated: %w. No sheet was written; mend or remove each such sample", s.name, s.err)
		}
		row := s.record()
		if s.path != "" && r.Benchmark.Modality != textModality {
			var err error
			if row.Media, err = r.pathFromSheet(s.path); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// pathFromSheet names a file as results must: from their own folder, and without leaving it.
func (r *run) pathFromSheet(file string) (string, error) {
	folder, err := filepath.Abs(filepath.Dir(r.Out))
	if err != nil {
		return "", err
	}
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(folder, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("--out: a sheet can name only files in its own folder or below, and %s is not in %s; "+
			"write the sheet in a folder that holds the samples", file, folder)
	}
	return filepath.ToSlash(relative), nil
}
