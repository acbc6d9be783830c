package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
)

type scoringRow struct {
	ID        int64
	EntryID   string
	VersionID int64
	Formula   int
	Unfit     string
	CreatedAt time.Time
	Raters    []byte
	Scores    []byte
	Tallies   []byte
	Terms     []byte
}

type blockRow struct {
	ScoringID int64
	Block     scoring.Block `gorm:"embedded"`
}

// AddScoring stores an entry's scoring on a version.
func (s *Store) AddScoring(ctx context.Context, entryID string, versionID int64, scored *scoring.Scoring) (scoringID int64, err error) {
	raters, ratersErr := json.Marshal(scored.Raters)
	scores, scoresErr := json.Marshal(scored.Scores)
	if err := errors.Join(ratersErr, scoresErr); err != nil {
		return 0, err
	}
	row := scoringRow{
		EntryID: entryID, VersionID: versionID, Formula: scored.Formula, Unfit: scored.Unfit,
		Raters: raters, Scores: scores, Tallies: scored.Tallies.Encode(), Terms: scored.Terms.Encode(),
	}
	if err := s.table(ctx, "scorings").Create(&row).Error; err != nil {
		return 0, err
	}
	blocks := lists.Map(scored.Blocks, func(block scoring.Block) blockRow { return blockRow{ScoringID: row.ID, Block: block} })
	// A block holds all of a prompt's samples, and a statement is copied several times on its way, so few go in one.
	const blocksAtOnce = 16
	return row.ID, s.table(ctx, "blocks").CreateInBatches(blocks, blocksAtOnce).Error
}

func (s *Store) scoringColumns(ctx context.Context, scoringID int64, columns ...string) (scoringRow, error) {
	return take[scoringRow](s.table(ctx, "scorings").Select(columns).Where("id = ?", scoringID), "entry")
}

// Tallies reads the part of a scoring that tables are made from: Formula, Unfit, Tallies and Raters.
func (s *Store) Tallies(ctx context.Context, scoringID int64) (*scoring.Scoring, error) {
	row, err := s.scoringColumns(ctx, scoringID, "formula", "unfit", "raters", "tallies")
	if err != nil {
		return nil, err
	}
	scored := &scoring.Scoring{Formula: row.Formula, Unfit: row.Unfit}
	if scored.Tallies, err = scoring.DecodeTallies(row.Tallies); err != nil {
		return nil, err
	}
	return scored, json.Unmarshal(row.Raters, &scored.Raters)
}

// Scores reads a reported entry's figures. What earlier releases stored here for other entries has their intervals, and is not to be shown.
func (s *Store) Scores(ctx context.Context, scoringID int64) (scores []benchmark.Score, err error) {
	row, err := s.scoringColumns(ctx, scoringID, "scores")
	if err == nil {
		err = json.Unmarshal(row.Scores, &scores)
	}
	return scores, err
}

// Terms reads the texts that a scoring's findings refer to.
func (s *Store) Terms(ctx context.Context, scoringID int64) (scoring.Terms, error) {
	row, err := s.scoringColumns(ctx, scoringID, "terms")
	if err != nil {
		return nil, err
	}
	return scoring.DecodeTerms(row.Terms)
}

// BlockPart is which half of a scoring's blocks to read.
type BlockPart string

// The two halves.
const (
	Findings BlockPart = "findings"
	Measures BlockPart = "measures"
)

// Blocks reads one half of all of a scoring's blocks, in no set order.
func (s *Store) Blocks(ctx context.Context, scoringID int64, part BlockPart) ([]scoring.Block, error) {
	return find[scoring.Block](s.table(ctx, "blocks").Select("prompt", string(part)).Where("scoring_id = ?", scoringID))
}

// Block reads a scoring's block for one prompt.
func (s *Store) Block(ctx context.Context, scoringID int64, prompt string) (block scoring.Block, found bool, err error) {
	return first(find[scoring.Block](s.table(ctx, "blocks").Where("scoring_id = ? AND prompt = ?", scoringID, prompt)))
}

// ScoringID finds an entry's scoring on a version by a formula, and is 0 where there is none.
func (s *Store) ScoringID(ctx context.Context, entryID string, versionID int64, formula int) (id int64, err error) {
	return scan[int64](s.table(ctx, "scorings").Select("id").
		Where("entry_id = ? AND version_id = ? AND formula = ?", entryID, versionID, formula))
}

// ScoringBasis is the version and the formula that a scoring was made with.
type ScoringBasis struct {
	VersionID int64
	Formula   int
}

// ScoredOn reads a scoring's basis.
func (s *Store) ScoredOn(ctx context.Context, scoringID int64) (ScoringBasis, error) {
	row, err := s.scoringColumns(ctx, scoringID, "version_id", "formula")
	return ScoringBasis{row.VersionID, row.Formula}, err
}

// ScoringKey names one of an entry's scorings on a version.
type ScoringKey struct {
	ID      int64
	Formula int
}

// Scorings lists an entry's scorings on a version, the newest formula first.
func (s *Store) Scorings(ctx context.Context, entryID string, versionID int64) ([]ScoringKey, error) {
	return find[ScoringKey](s.table(ctx, "scorings").Where("entry_id = ? AND version_id = ?", entryID, versionID).Order("formula DESC"))
}
