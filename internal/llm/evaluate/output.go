package evaluate

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

// judgedSample is a record, and the file that it is about.
type judgedSample struct {
	record benchmark.Sample
	path   string
}

func (r *run) zipped() bool { return strings.EqualFold(filepath.Ext(r.Out), ".zip") }

// checkZipFits finds out before any call whether `score` would refuse the zip.
func (r *run) checkZipFits() error {
	files, size := 0, int64(0)
	for _, s := range r.chosen {
		if s.media.Size > 0 {
			files++
			size += s.media.Size
		}
	}
	if r.zipped() && (files >= r.Limits.Files || size >= r.Limits.UnpackedBytes) {
		return fmt.Errorf("--out: the zip would hold %s of %s, and the limits are %s and %s; "+
			"give a name that ends in .jsonl, which leaves the media out",
			text.Count(files, "file"), text.Bytes(size), text.Number(r.Limits.Files), text.Bytes(r.Limits.UnpackedBytes))
	}
	return nil
}

// write leaves media out of a file that is no zip, so that the file can be moved and sent alone.
func (r *run) write(judged []judgedSample) error {
	zipped := r.zipped()
	records := make([]benchmark.Sample, len(judged))
	hasMedia := false
	for i, s := range judged {
		records[i] = s.record
		if s.path == "" || r.Benchmark.Modality == textModality {
			continue
		}
		hasMedia = true
		if zipped {
			name := text.FileName(s.record.Prompt + "-" + s.record.ID)
			records[i].Media = fmt.Sprintf("media/%06d-%.100s%s", i+1, name, strings.ToLower(filepath.Ext(s.path)))
		}
	}
	if _, err := intake.CheckSamples("the results", records, r.Benchmark, r.Limits); err != nil {
		return err
	}
	err := r.writeOut(func(w io.Writer) error {
		if zipped {
			return writeZip(w, records, judged)
		}
		return benchmark.WriteResults(w, records)
	})
	if err != nil {
		return err
	}
	remark := ""
	if hasMedia && !zipped {
		remark = fmt.Sprintf(" It holds no %ss; an --out that ends in .zip would, at no further cost.", r.Benchmark.Modality)
	}
	r.session.Note("Wrote %s to %s, judged by %s.%s", text.Count(len(records), "sample"), r.Out, r.JudgeName, remark)
	return nil
}

func (r *run) writeOut(write func(io.Writer) error) error {
	if err := tempfile.Write(r.Out, 0o666, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", r.Out, err)
	}
	return nil
}

func writeZip(w io.Writer, records []benchmark.Sample, judged []judgedSample) error {
	archive := zip.NewWriter(w)
	// A fixed date makes the same results the same file.
	date := time.Date(1980, time.January, 2, 0, 0, 0, 0, time.UTC)
	create := func(name string, method uint16) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: date})
	}
	entry, err := create("results.jsonl", zip.Deflate)
	if err != nil {
		return err
	}
	if err := benchmark.WriteResults(entry, records); err != nil {
		return err
	}
	for i, record := range records {
		if record.Media == "" {
			continue
		}
		if entry, err = create(record.Media, zip.Store); err != nil {
			return err
		}
		if err := copyFile(entry, judged[i].path); err != nil {
			return err
		}
	}
	return archive.Close()
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // only read
	_, err = io.Copy(w, file)
	return err
}
