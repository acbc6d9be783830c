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
	if r.Benchmark.Protocol.JudgedBy == benchmark.AModel {
		r.session.Note("%s is rated on scales, for which this command asks no judge: have yours fill in the sheet.",
			r.Benchmark.ID)
	} else {
		r.session.Note("%s is rated by people, so no judge is asked.", r.Benchmark.ID)
	}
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
	rows := r.sheetRows()
	if r.Calls.DryRun {
		return nil
	}
	if err := r.writeOut(func(w io.Writer) error { return intake.WriteSheet(w, r.Benchmark, rows) }); err != nil {
		return err
	}
	r.session.Note("Wrote a blank rating sheet to %s, with a row for each of %s. "+
		"Copy a row for each further rater, and have the raters fill it in.", r.Out, text.Count(len(rows), "sample"))
	return nil
}

// sheetRows names no file that `score` would refuse, since mending a sheet is harder once people have filled it in.
func (r *run) sheetRows() (rows []benchmark.Sample) {
	var unnamed []error
	for _, s := range r.chosen {
		row, err := s.record(), s.err
		if err == nil && s.path != "" && r.Benchmark.Modality != textModality {
			row.Media, err = r.pathFromSheet(s.path)
		}
		if err != nil {
			row.Media, row.Text = "", ""
		}
		// checkFiles has warned of the others.
		if err != nil && s.err == nil {
			unnamed = append(unnamed, fmt.Errorf("%s: %w", s.name, err))
		}
		rows = append(rows, row)
	}
	if len(unnamed) > 0 {
		r.session.Note("warning: `media` is blank for %s, so raters cannot tell what to rate there. The first is %v.", text.Count(len(unnamed), "sample"), unnamed[0])
	}
	return rows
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
		return "", fmt.Errorf("a sheet can name only files in its own folder or below, so write it in one that holds the samples, not in %s", folder)
	}
	return filepath.ToSlash(relative), nil
}
