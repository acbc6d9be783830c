// Package studytest gives tests a real study, as its authors might have kept it.
package studytest

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/dishes"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
	"cultureboard/internal/geo"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/method/ratings"
)

// DishesImages is what the importer makes of the ratings of dishes-images. It skips the test without the open data.
func DishesImages(tb testing.TB) benchmark.Bundle {
	tb.Helper()
	bundles, err := dishes.Build(upstream.NewFolder(datatest.Files(tb, "world-wide-dishes"), dishes.Files()))
	if err != nil {
		tb.Fatal(err)
	}
	return bundles[0]
}

// DishesWorkbook is DishesImages as one long table in xlsx, under headers of its own, and the plan that reads it.
// The plan's dimensions are the importer's, in the same order and with the same titles, but with other ids.
func DishesWorkbook(tb testing.TB) ([]byte, study.Plan) {
	tb.Helper()
	bundle := DishesImages(tb)
	b := bundle.Benchmark
	plan := study.Plan{
		ID: "dishes-again", Title: "Dishes, from a workbook", Modality: b.Modality, Method: b.Method,
		Judge: b.Protocol.Judge, ReadsAs: b.ReadsAs,
		Columns: map[study.Role]string{
			study.Model: "Generator", study.Country: "Country of origin", study.Prompt: "Dish ID",
			study.PromptText: "Dish name", study.Sample: "Image no.", study.Rater: "Annotator",
			study.Tags: "Issues", study.Comment: "Explanation",
		},
	}
	header := []any{
		"Annotator", "Generator", "Country of origin", "Dish ID", "Dish name", "Image no.", "Issues", "Explanation",
	}
	for _, d := range b.Dimensions {
		header = append(header, d.Title)
		plan.Dimensions = append(plan.Dimensions,
			study.Dimension{Header: d.Title, High: 1, LowerIsBetter: d.Better == "lower"})
	}
	rows := [][]any{header}
	for _, run := range bundle.Runs {
		for _, sample := range run.Samples {
			at, _ := b.PromptIndex(sample.Prompt)
			evidence, err := benchmark.EvidenceOf[ratings.Evidence](sample)
			if err != nil {
				tb.Fatal(err)
			}
			for _, rating := range evidence.Ratings {
				row := []any{rating.Rater, run.Details.Model, geo.Name(b.Prompts[at].Country), sample.Prompt,
					b.Prompts[at].Text,
					sample.ID, strings.Join(rating.Tags, "|"), rating.Comment}
				for _, d := range b.Dimensions {
					row = append(row, rating.Scores[d.ID])
				}
				rows = append(rows, row)
			}
		}
	}
	return Workbook(tb, rows), plan
}

// Workbook saves rows as the one sheet of an xlsx file.
func Workbook(tb testing.TB, rows [][]any) []byte {
	tb.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		cell, err := excelize.CoordinatesToCellName(1, i+1)
		if err == nil {
			err = book.SetSheetRow("Sheet1", cell, &row)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		tb.Fatal(err)
	}
	return saved.Bytes()
}
