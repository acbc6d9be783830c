package evaluate

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cultureboard/internal/intake"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// evidenceFields are those that a results file has and a manifest does not need.
var evidenceFields = []string{
	"judge", "descriptors", "stereotypes", "excess", "answers", "ratings", "facets",
	"align_per_descriptor_by_dimension", "hal_per_descriptor_by_dimension", "exag_per_descriptor",
}

// manifestReader reads records that are those of a results file, with or without the evidence.
type manifestReader struct {
	*run
	folder  string
	prompts record.Choices
	lines   map[sampleKey]int
	samples []*sample
	// judged counts the records that have evidence already, and bare lists the lines of those that have nothing to judge again.
	judged int
	bare   []string
}

func (r *run) readManifest(path string) ([]*sample, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := &manifestReader{run: r, folder: filepath.Dir(path), prompts: promptChoices(r.Benchmark), lines: map[sampleKey]int{}}
	file := intake.Bytes(path, content)
	file.Encoding = r.Encoding
	warnings, err := intake.ReadRecords(file, []string{"prompt"}, r.Limits, m.readRecord)
	for _, warning := range warnings {
		r.session.Note("warning: %s: %s", path, warning)
	}
	if err != nil {
		return nil, err
	}
	if len(m.samples) == 0 {
		return nil, fmt.Errorf("%s: no record has `%s`, so there is nothing to judge; ask the entry's makers for its %ss",
			path, m.contentField(), r.Benchmark.Modality)
	}
	if m.judged > 0 {
		r.session.Note("%s holds results already. Only its samples are used, and not what was said of them.", path)
	}
	if len(m.bare) > 0 {
		r.session.Note("warning: %s: passing over %s with no `%s` to judge (line %s)",
			path, text.Count(len(m.bare), "record"), m.contentField(), text.JoinSome(m.bare, maxPromptsNamed))
	}
	return m.samples, nil
}

// contentField is the field that holds or names what the model made.
func (m *manifestReader) contentField() string {
	if m.Benchmark.Modality == textModality {
		return "text"
	}
	return "media"
}

func (m *manifestReader) readRecord(rec *record.Value) {
	at, known := m.prompts.Pick(rec.Field("prompt"))
	s, judged := m.readSample(rec), hasEvidence(rec)
	if judged {
		m.judged++
	}
	// In a plain manifest these may be anything, and a rating sheet has no columns for them. Unread, they get a warning.
	if (judged || s.refused) && m.Benchmark.Method != "ratings" {
		s.human, s.external = intake.ReadMeasures(rec)
	}
	switch content := rec.Field(m.contentField()); {
	case s.refused, strings.TrimSpace(content.Raw()) != "":
	case judged:
		// An archive leaves out what was hidden or never sent, which is no reason to refuse the rest.
		m.bare = append(m.bare, strconv.Itoa(rec.Line()))
		return
	default:
		content.Fail("is required, unless the sample is marked as refused")
	}
	if !known {
		return
	}
	s.prompt = &m.Benchmark.Prompts[at]
	s.name = cmp.Or(s.path, s.link, nameOf(s.prompt, s.id))
	if first, repeated := m.lines[keyOf(s.prompt, s.id)]; repeated {
		rec.Field("sample").Fail("%s is already on line %d; give each sample of a prompt its own `sample`", nameOf(s.prompt, s.id), first)
		return
	}
	m.lines[keyOf(s.prompt, s.id)] = rec.Line()
	m.samples = append(m.samples, s)
}

// hasEvidence asks for every field, so that none is warned of as unknown.
func hasEvidence(rec *record.Value) bool {
	found := false
	for _, name := range evidenceFields {
		if rec.Field(name).Present() {
			found = true
		}
	}
	return found
}

func (m *manifestReader) readSample(rec *record.Value) *sample {
	s := &sample{
		id:   cmp.Or(rec.Field("sample").Label(record.MaxIDLength), "0"),
		text: rec.Field("text").Prose(), refused: rec.Field("refused").Bool(),
	}
	media := rec.Field("media")
	file := strings.ReplaceAll(strings.TrimSpace(media.Text()), `\`, "/")
	switch {
	case s.refused:
	case m.Benchmark.Modality == textModality:
		s.err = checkText(s.text)
	case file == "":
	case strings.Contains(file, "://"):
		s.link = intake.ReadMediaURL(media)
	case filepath.IsAbs(file):
		s.path = filepath.Clean(file)
	default:
		s.path = filepath.Join(m.folder, file)
	}
	return s
}
