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
	"cultureboard/internal/export"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/lists"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

func (r *run) zipped() bool { return strings.EqualFold(filepath.Ext(r.Out), ".zip") }

// checkZipFits finds out before any call whether `score` would refuse the zip.
func (r *run) checkZipFits() error {
	files, size := 0, int64(0)
	for _, s := range r.chosen {
		if s.media.Size > 0 && s.link == "" {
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

// write takes each record's sample in judged. Only a zip gets the media, so that any other file can be moved and sent
// alone.
func (r *run) write(records []benchmark.Sample, judged []*sample) error {
	zipped, hasMedia := r.zipped(), false
	for i, s := range judged {
		if s.path == "" || records[i].IsRemote() || r.Benchmark.Modality == textModality {
			continue
		}
		hasMedia = true
		if zipped {
			name := text.FileName(records[i].Prompt + "-" + records[i].ID)
			records[i].Media = fmt.Sprintf("media/%06d-%.100s%s", i+1, name, media.Extension(s.media.Type))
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
	// A refusal counts against the model, and may be a gateway's doing.
	if refused := lists.Filter(records, func(s benchmark.Sample) bool { return s.Refused }); len(refused) > 0 {
		r.session.Note("Recorded as refused by the model: %s of %s. The first is for the prompt %s.",
			text.Number(len(refused)), text.Number(len(records)), text.Quote(refused[0].Prompt))
	}
	return nil
}

func (r *run) writeOut(write func(io.Writer) error) error {
	if err := tempfile.Write(r.Out, 0o666, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", r.Out, err)
	}
	return nil
}

func writeZip(w io.Writer, records []benchmark.Sample, judged []*sample) error {
	archive := export.Zip{Writer: zip.NewWriter(w), Date: time.Date(1980, time.January, 2, 0, 0, 0, 0, time.UTC)}
	if err := archive.Add("results.jsonl", func(w io.Writer) error { return benchmark.WriteResults(w, records) }); err != nil {
		return err
	}
	for i, record := range records {
		if record.Media == "" || record.IsRemote() {
			continue
		}
		file, err := os.Open(judged[i].path)
		if err != nil {
			return err
		}
		if err := archive.AddMedia(record.Media, file); err != nil {
			return err
		}
	}
	return archive.Close()
}
