package findings

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Format numbers the stored form of Contents. Raise it when that form changes, or when the same scorings would come to
// other contents, as with another way to fold, stem or match texts. What was stored is then read again from the scorings.
const Format = 2

// Stored contents are one zstd stream, with its checksum, of gob values: a storedTables and then each storedEntry.
type storedTables struct {
	Findings  []storedFinding
	Wordings  []storedWording
	Spellings []storedSpelling
	Witnesses []storedWitness
	Entries   int
}

type storedFinding struct {
	Wording  uint32
	Class    uint16
	IsListed bool
}

type storedWording struct {
	Spelling, Plain               string
	Key                           uint64
	FromBenchmark, MatchesNothing bool
}

type storedSpelling struct {
	Wording uint32
	Text    string
}

type storedWitness struct {
	Prompt          int32
	Dimension, Text string
}

type storedEntry struct {
	ScoringID int64
	Edition   string
	// Steps holds, per prompt, how far each posting is from the one before. Those numbers are small, and take less room.
	Steps                [][]uint32
	Eligible             [][]int32
	Comments             []storedComment
	Spellings, Witnesses []uint32
}

type storedComment struct {
	Prompt       int
	Sample, Text string
}

// Encode writes the contents for DecodeContents.
func (c *Contents) Encode(ctx context.Context, to io.Writer) error {
	compressor, err := zstd.NewWriter(to, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(compressor)
	err = encoder.Encode(c.storedTables())
	for _, entry := range c.entries {
		if err = errors.Join(err, ctx.Err()); err != nil {
			break
		}
		err = encoder.Encode(entry.stored())
	}
	return errors.Join(err, compressor.Close())
}

// ErrDamaged is what DecodeContents makes of anything that Encode did not write.
var ErrDamaged = errors.New("the stored index of findings is damaged")

// DecodeContents reads what Encode wrote.
func DecodeContents(ctx context.Context, from io.Reader) (*Contents, error) {
	c, err := decodeContents(ctx, from)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return c, err
}

func decodeContents(ctx context.Context, from io.Reader) (*Contents, error) {
	decompressor, err := zstd.NewReader(from, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decompressor.Close()
	decoder := gob.NewDecoder(decompressor)
	var tables storedTables
	if err := decoder.Decode(&tables); err != nil {
		return nil, err
	}
	c := tables.contents()
	for range tables.Entries {
		var entry storedEntry
		if err := errors.Join(ctx.Err(), decoder.Decode(&entry)); err != nil {
			return nil, err
		}
		c.entries = append(c.entries, entry.indexed())
	}
	// The checksum comes last, and no id can be followed until it has been seen.
	if _, err := io.Copy(io.Discard, decompressor); err != nil {
		return nil, err
	}
	c.linkFindings()
	return c, nil
}

func (c *Contents) storedTables() storedTables {
	return storedTables{
		Findings: lists.Map(c.findings, func(f finding) storedFinding { return storedFinding{f.wording, f.class, f.isListed} }),
		Wordings: lists.Map(c.wordings, func(w wording) storedWording {
			return storedWording{w.spelling, w.plain, w.key, w.fromBenchmark, w.matchesNothing}
		}),
		Spellings: lists.Map(c.spellings, func(s spelling) storedSpelling { return storedSpelling{s.wording, s.text} }),
		Witnesses: lists.Map(c.witnesses, func(w witness) storedWitness { return storedWitness{w.prompt, w.dimension, w.text} }),
		Entries:   len(c.entries),
	}
}

func (t storedTables) contents() *Contents {
	return &Contents{
		findings: lists.Map(t.Findings, func(f storedFinding) finding {
			return finding{wording: f.Wording, class: f.Class, isListed: f.IsListed}
		}),
		wordings: lists.Map(t.Wordings, func(w storedWording) wording {
			return wording{spelling: w.Spelling, plain: w.Plain, key: w.Key, fromBenchmark: w.FromBenchmark, matchesNothing: w.MatchesNothing}
		}),
		spellings: lists.Map(t.Spellings, func(s storedSpelling) spelling { return spelling{s.Wording, s.Text} }),
		witnesses: lists.Map(t.Witnesses, func(w storedWitness) witness { return witness{w.Prompt, w.Dimension, w.Text} }),
	}
}

func (e *entryIndex) stored() storedEntry {
	return storedEntry{
		ScoringID: e.key.scoringID, Edition: e.key.edition, Steps: lists.Map(e.postings, stepsOf), Eligible: e.eligible,
		Comments:  lists.Map(e.comments, func(c Comment) storedComment { return storedComment{c.prompt, c.Sample, c.Text} }),
		Spellings: e.spellings, Witnesses: e.witnesses,
	}
}

func (e storedEntry) indexed() *entryIndex {
	return &entryIndex{
		key: entryKey{e.ScoringID, e.Edition}, postings: lists.Map(e.Steps, postingsOf), eligible: e.Eligible,
		comments: lists.Map(e.Comments, func(c storedComment) Comment {
			return Comment{Sample: c.Sample, Text: c.Text, prompt: c.Prompt, plain: text.Plain(c.Text)}
		}),
		spellings: e.Spellings, witnesses: e.Witnesses,
	}
}

func stepsOf(postings []posting) []uint32 {
	steps, before := make([]uint32, len(postings)), posting(0)
	for i, p := range postings {
		// The count is left as it is, since it is nearly always 1.
		steps[i] = uint32(p - before)
		before = firstPosting(p.id())
	}
	return steps
}

func postingsOf(steps []uint32) []posting {
	postings, before := make([]posting, len(steps)), posting(0)
	for i, step := range steps {
		postings[i] = before + posting(step)
		before = firstPosting(postings[i].id())
	}
	return postings
}
