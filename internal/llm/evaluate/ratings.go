package evaluate

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"cultureboard/internal/intake"
)

func (r *run) writeRatingSheet() error {
	r.session.Note("%s is rated by people, so no judge is asked.", r.Benchmark.ID)
	_, statErr := os.Stat(r.Out)
	switch {
	case !strings.EqualFold(filepath.Ext(r.Out), ".csv"):
		return fmt.Errorf("--out: the blank rating sheet for them is a table; give a name that ends in .csv, not %s", r.Out)
	case statErr == nil:
		return fmt.Errorf("--out: %s exists and may hold ratings; give another name for the blank sheet", r.Out)
	case r.Calls.DryRun:
		return nil
	}
	if err := r.writeOut(func(w io.Writer) error { return intake.WriteTemplate(w, r.Benchmark, "csv") }); err != nil {
		return err
	}
	r.session.Note("Wrote a blank rating sheet to %s, with a row for each prompt. "+
		"Copy a row for each further sample and rater, and have the raters fill it in.", r.Out)
	return nil
}
