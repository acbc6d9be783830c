package web

import (
	"cultureboard/internal/board"
)

// valueOf is null in JSON, and a blank cell in CSV, where the figure does not exist.
func valueOf(e board.Estimate) *float64 { return orNull(e.Value, e.Exists) }

func intervalOf(e board.Estimate) (low, high *float64) {
	return orNull(e.Low, e.HasInterval), orNull(e.High, e.HasInterval)
}

func verdictOf(verdict board.Verdict) *board.Verdict {
	return orNull(verdict, verdict != board.NoVerdict)
}

func orNull[T any](value T, exists bool) *T {
	if !exists {
		return nil
	}
	return &value
}

// entryColumns names the entry that a row is about.
type entryColumns struct {
	Entry    string `json:"entry"`
	Model    string `json:"model"`
	Variant  string `json:"variant"`
	Evidence string `json:"evidence"`
}

func entryColumnsOf(entry *board.Entry) entryColumns {
	return entryColumns{Entry: entry.ID, Model: entry.Model, Variant: entry.Variant, Evidence: string(entry.Evidence)}
}

// figureColumns is a figure with its interval.
type figureColumns struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

func figureColumnsOf(e board.Estimate) figureColumns {
	low, high := intervalOf(e)
	return figureColumns{Value: valueOf(e), Low: low, High: high}
}

// besideOf names the figure without which a table's own would mislead.
func besideOf(t *board.Table, e board.Estimate) map[string]float64 {
	if !e.Exists {
		return nil
	}
	return map[string]float64{t.Beside.Metric.ID: e.Value}
}
