package benchmark

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// Sample is one generated image, video or text, with the evidence about it. It marshals to one results record.
type Sample struct {
	Prompt   string             `json:"prompt"`
	ID       string             `json:"sample"`
	Media    string             `json:"media,omitempty"`
	Text     string             `json:"text,omitempty"`
	Human    *float64           `json:"human,omitempty"`
	External map[string]float64 `json:"external,omitempty"`
	Judge    string             `json:"judge,omitempty"`
	Refused  bool               `json:"refused,omitempty"`
	// Evidence is a JSON object of the record's remaining fields. Only the benchmark's method looks inside.
	Evidence json.RawMessage `json:"-"`
}

// WithEvidence returns the sample holding a method's evidence, such as a descriptors.Evidence.
func WithEvidence[E any](sample Sample, evidence E) (Sample, error) {
	encoded, err := json.Marshal(evidence)
	if err != nil {
		return sample, fmt.Errorf("prompt %q, sample %q: %w", sample.Prompt, sample.ID, err)
	}
	sample.Evidence = encoded
	return sample, nil
}

// EvidenceOf decodes a sample's evidence. A sample without any gives the zero value.
func EvidenceOf[E any](sample Sample) (E, error) {
	var evidence E
	if len(sample.Evidence) == 0 {
		return evidence, nil
	}
	if err := json.Unmarshal(sample.Evidence, &evidence); err != nil {
		return evidence, fmt.Errorf("prompt %q, sample %q: %w", sample.Prompt, sample.ID, err)
	}
	return evidence, nil
}

// MarshalJSON writes the common fields and the evidence as one flat object.
func (s Sample) MarshalJSON() ([]byte, error) {
	type commonFields Sample
	record, err := json.Marshal(commonFields(s))
	if err != nil || len(s.Evidence) <= len("{}") {
		return record, err
	}
	record[len(record)-1] = ','
	return append(record, s.Evidence[1:]...), nil
}

// WriteResults writes samples as a JSON Lines results file.
func WriteResults(w io.Writer, samples []Sample) error {
	out := bufio.NewWriter(w)
	for _, sample := range samples {
		record, err := sample.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := out.Write(append(record, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// CompareSamples orders samples by prompt, then by id, shorter first so that 2 comes before 10.
func CompareSamples(a, b Sample) int {
	return cmp.Or(strings.Compare(a.Prompt, b.Prompt), cmp.Compare(len(a.ID), len(b.ID)), strings.Compare(a.ID, b.ID))
}

// Media is a file that an entry's samples name, and where its content is stored.
type Media struct {
	// Path is the samples' Media.
	Path string
	// Hash is the content's SHA-256 in hex, and Thumbnail that of a small JPEG of an image.
	Hash      string
	Thumbnail string
	// Type is a media type from the allow-list, detected from the content.
	Type          string
	Size          int64
	Width, Height int
}

// IsVideo tells a video from an image.
func (m Media) IsVideo() bool { return strings.HasPrefix(m.Type, "video/") }

// IsRemote reports whether the sample's media is an https URL, and so a link to another host.
func (s Sample) IsRemote() bool { return strings.HasPrefix(s.Media, "https://") }
