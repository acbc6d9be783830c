package benchmark

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"cultureboard/internal/text"
)

// Subject is what a correction is about.
type Subject string

// The subjects. A remark is a finding that does not come from the benchmark's own lists, such as a rater's tag.
const (
	AboutReference  Subject = "reference"
	AboutStereotype Subject = "stereotype"
	AboutQuestion   Subject = "question"
	AboutRemark     Subject = "remark"
	AboutSample     Subject = "sample"
)

// Verdict is what a reader says of the subject.
type Verdict string

// The verdicts. Same is only for a reference or descriptor, and holds for the whole benchmark.
const (
	Belongs   Verdict = "belongs"
	Wrong     Verdict = "wrong"
	Offensive Verdict = "offensive"
	Same      Verdict = "same"
)

// CorrectionStatus is where a correction stands.
type CorrectionStatus string

// An accepted correction is Released with the next version. A report on a sample, once dealt with, is Accepted or Declined.
const (
	Open     CorrectionStatus = "open"
	Accepted CorrectionStatus = "accepted"
	Declined CorrectionStatus = "declined"
	Released CorrectionStatus = "released"
)

// Correction is a reader's verdict on part of a benchmark, or a report on a sample. Only maintainers see it.
type Correction struct {
	ID          string
	BenchmarkID string
	Status      CorrectionStatus
	Verdict     Verdict
	Subject     Subject
	// A stereotype is that of the prompt's country. The verdict Same needs no prompt.
	Prompt, Dimension, Text string
	// SameAs is the wording that Text is said to be the same as.
	SameAs string
	// EntryID and Sample are set in a report.
	EntryID, Sample string
	Reason, Source  string
	// Tie is the reader's tie to the culture, and Credit the name under which they want to be thanked, if any.
	Tie, Credit string
	// Version is the one that released it.
	Version   string
	CreatedAt time.Time
}

// HiddenPart is something of one sample that a maintainer has hidden from the public.
type HiddenPart struct {
	EntryID string
	// Prompt is folded.
	Prompt, Sample string
	// Part is ContentPart or a CommentPart.
	Part string
}

// Place names the part's sample in the log.
func (h HiddenPart) Place() string { return "prompt " + h.Prompt + ", sample " + h.Sample }

// ReadPlace is the reverse of Place.
func ReadPlace(place string) (prompt, sample string, ok bool) {
	rest, hasPrompt := strings.CutPrefix(place, "prompt ")
	prompt, sample, hasSample := strings.Cut(rest, ", sample ")
	return prompt, sample, hasPrompt && hasSample
}

// ContentPart is all that a sample shows and says: its media, its text, and the words in its evidence.
const ContentPart = "content"

// CommentPart names a comment without repeating it.
func CommentPart(comment string) string {
	digest := sha256.Sum256([]byte(comment))
	return hex.EncodeToString(digest[:12])
}

// Hidden is the set of hidden parts.
type Hidden map[HiddenPart]bool

// Has reports whether a part of a sample is hidden.
func (h Hidden) Has(entryID, prompt, sample, part string) bool {
	return len(h) > 0 && h[HiddenPart{entryID, text.Fold(prompt), sample, part}]
}
