package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"strconv"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/registry"
)

func TestScoreGivesExactlyTheExpectedRows(t *testing.T) {
	for _, method := range registry.Names() {
		t.Run(method, func(t *testing.T) {
			scored := execute(t, "score", "--json", "--benchmark", example(method, "benchmark.json"), example(method, "results.jsonl")).ok(t)
			var got struct{ Scores []benchmark.Score }
			if err := json.Unmarshal([]byte(scored.out), &got); err != nil || scored.notes != "" {
				t.Fatal(err, scored.notes)
			}
			rows, err := csv.NewReader(bytes.NewReader(examples.For(method).Expected)).ReadAll()
			if err != nil || len(rows) < 2 {
				t.Fatal("no expected rows:", err)
			}
			want := map[[3]string]float64{}
			for _, row := range rows[1:] {
				if want[[3]string(row)], err = strconv.ParseFloat(row[3], 64); err != nil {
					t.Fatal(err)
				}
			}
			for _, score := range got.Scores {
				key := [3]string{score.Metric, score.Dimension, score.Scope}
				if value, expected := want[key]; !expected || math.Abs(value-score.Value) > 1e-9 {
					t.Errorf("%v = %.10f, want %.9f (expected at all: %v)", key, score.Value, value, expected)
				}
				delete(want, key)
			}
			if len(want) > 0 {
				t.Errorf("missing rows: %v", want)
			}
		})
	}
}

func TestScoreReportsFromStandardInput(t *testing.T) {
	const record = `{"prompt": "fr-dinner", "descriptors": {"objects": ["bread", "drum"]}, "seed": 7}`
	scored := executeWithInput(t, record, "score", "--benchmark", example("descriptors", "benchmark.json"), "-").ok(t)
	mustSay(t, scored.out, "1 sample on 1 of 4 prompts", "would not be ranked", "Iran and Nigeria", "Fidelity", "25.0%", "not in the reference list")
	mustSay(t, scored.notes, "warning", "seed")
}
