package catalog

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
)

// A hidden sample counts in every figure and in no finding. Findings leaves it out before anything is indexed, so no list,
// search or label can hold a word that only hidden samples have, and none of them needs to know of hiding.

// hiddenSamples names the hidden samples of each entry that has any, in order.
type hiddenSamples map[string][]string

func hiddenSamplesOf(hidden benchmark.Hidden) hiddenSamples {
	byEntry := hiddenSamples{}
	for part := range hidden {
		if part.Part == benchmark.ContentPart {
			byEntry[part.EntryID] = append(byEntry[part.EntryID], fmt.Sprintf("%s %q %q", part.EntryID, part.Prompt, part.Sample))
		}
	}
	for _, names := range byEntry {
		slices.Sort(names)
	}
	return byEntry
}

// HasHidden reports whether any sample of some entries is hidden.
func (s *Snapshot) HasHidden(entries ...*board.Entry) bool {
	return slices.ContainsFunc(entries, func(entry *board.Entry) bool { return len(s.hiddenSamples[entry.ID]) > 0 })
}

// hiddenKey belongs in the key of whatever is made from some entries' Findings. It is "" where none of their samples is hidden.
func (s *Snapshot) hiddenKey(entries []*board.Entry) string {
	var names []string
	for _, entry := range entries {
		names = append(names, s.hiddenSamples[entry.ID]...)
	}
	if len(names) == 0 {
		return ""
	}
	digest := sha256.Sum256([]byte(strings.Join(names, "\n")))
	return hex.EncodeToString(digest[:12])
}

// Findings reads the packed findings of an entry's samples that are not hidden. The terms are those of all its samples, so
// only one that a block refers to may be shown.
func (s *Snapshot) Findings(ctx context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
	terms, blocks, err := s.Catalog.Findings(ctx, entry)
	if err != nil || !s.HasHidden(entry) {
		return terms, blocks, err
	}
	for i, block := range blocks {
		isHidden := func(sample string) bool { return s.Hidden.Has(entry.ID, block.Prompt, sample, benchmark.ContentPart) }
		if blocks[i], err = block.WithoutFindingsOf(terms, isHidden); err != nil {
			return nil, nil, err
		}
	}
	return terms, blocks, nil
}
