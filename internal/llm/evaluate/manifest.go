package evaluate

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"cultureboard/internal/intake"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// readManifest reads records that are those of a results file, but without the evidence.
func (r *run) readManifest(path string) (samples []*sample, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	prompts, lines := promptChoices(r.Benchmark), map[sampleKey]int{}
	warnings, err := intake.ReadRecords(intake.Bytes(path, content), []string{"prompt"}, r.Limits, func(record *record.Value) {
		at, known := prompts.Pick(record.Field("prompt"))
		s := r.readManifestRecord(record, filepath.Dir(path))
		if !known {
			return
		}
		s.prompt = &r.Benchmark.Prompts[at]
		s.name = cmp.Or(s.path, nameOf(s.prompt, s.id))
		if first, repeated := lines[keyOf(s.prompt, s.id)]; repeated {
			record.Field("sample").Fail("%s is already on line %d; give each sample of a prompt its own `sample`",
				nameOf(s.prompt, s.id), first)
			return
		}
		lines[keyOf(s.prompt, s.id)] = record.Line()
		samples = append(samples, s)
	})
	for _, warning := range warnings {
		r.session.Note("warning: %s: %s", path, warning)
	}
	return samples, err
}

func (r *run) readManifestRecord(rec *record.Value, folder string) *sample {
	textField, media := rec.Field("text"), rec.Field("media")
	s := &sample{
		id: cmp.Or(rec.Field("sample").Label(record.MaxIDLength), "0"), text: textField.Prose(), refused: rec.Field("refused").Bool(),
	}
	file := strings.ReplaceAll(strings.TrimSpace(media.Text()), `\`, "/")
	switch {
	case s.refused:
	case r.Benchmark.Modality == textModality:
		s.err = checkText(s.text)
		if s.text == "" {
			textField.Fail("is required, unless the sample is marked as refused")
		}
	case file == "":
		media.Fail("is required, unless the sample is marked as refused")
	case strings.Contains(file, "://"):
		media.Fail("must be a file on this computer; download %s first", text.Quote(file))
	case filepath.IsAbs(file):
		s.path = filepath.Clean(file)
	default:
		s.path = filepath.Join(folder, file)
	}
	return s
}
