package benchmark

import (
	"crypto/rand"
	"io/fs"
	"strings"
	"time"

	"cultureboard/internal/text"
)

// EvidenceKind says how far an entry's figures were worked out here.
type EvidenceKind string

// The kinds of evidence.
const (
	Recomputed EvidenceKind = "recomputed" // scored here from the samples
	Supplied   EvidenceKind = "supplied"   // scored here from the submitter's own similarities
	Reported   EvidenceKind = "reported"   // figures from a paper
)

// Details is what a submitter says about an entry.
type Details struct {
	Model        string `json:"model"`
	Variant      string `json:"variant,omitempty"`
	Organisation string `json:"organisation,omitempty"`
	URL          string `json:"url,omitempty"`
	Judge        string `json:"judge,omitempty"`
	Notes        string `json:"notes,omitempty"`
	Relationship string `json:"relationship,omitempty"`
	// Contact is private, so no encoding of Details can leak it.
	Contact string `json:"-"`
}

// The submitter's relationship to the model.
const (
	FirstParty = "first-party"
	ThirdParty = "third-party"
)

// Entry is one model, under one variant, on one benchmark.
type Entry struct {
	ID          string
	BenchmarkID string
	Details
	Evidence  EvidenceKind
	CreatedAt time.Time
}

// IsReported reports whether the entry's figures come from a paper, and not from samples.
func (e Entry) IsReported() bool { return e.Evidence == Reported }

// Name is the model with its variant, if it has one.
func (d Details) Name() string {
	if d.Variant == "" {
		return d.Model
	}
	return d.Model + " (" + d.Variant + ")"
}

// SameRow reports whether two entries are of the same model and variant.
func (d Details) SameRow(other Details) bool {
	return text.NameKey(d.Model) == text.NameKey(other.Model) && text.NameKey(d.Variant) == text.NameKey(other.Variant)
}

// Run is an entry before it is stored: its details and its samples.
type Run struct {
	Details Details
	Samples []Sample
	// Media holds the files that the samples' Media paths name. It is nil where none does.
	Media fs.FS
}

// Bundle is a benchmark version with the runs that come with it, as an import or the demo makes them.
type Bundle struct {
	Benchmark *Benchmark
	Runs      []Run
}

// ReportedEntry is what a paper says of one model and variant.
type ReportedEntry struct {
	BenchmarkID string
	Details     Details
	Scores      []Score
}

// NewID makes a public id that tells nothing of how many others there are.
func NewID() string { return strings.ToLower(rand.Text()[:idLength]) }

const idLength = 12

// IsID reports whether a text could have come from NewID.
func IsID(text string) bool {
	return len(text) == idLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}
