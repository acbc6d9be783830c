package heavy

import (
	"bufio"
	"errors"
	"maps"
	"slices"

	"github.com/xuri/excelize/v2"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
)

// Lines is samples of the synthetic benchmark as JSON Lines.
func Lines(samples []benchmark.Sample) Upload {
	write := func(out *bufio.Writer) error { return benchmark.WriteResults(out, samples) }
	return Upload{Name: "JSON Lines", Benchmark: Descriptors, write: write}
}

// Workbook is the same as xlsx, with a row for each descriptor and stereotype, and texts shared as a spreadsheet shares them.
func Workbook(samples []benchmark.Sample) Upload {
	write := func(out *bufio.Writer) error {
		rows := [][]any{{"prompt", "sample", "dimension", "descriptor", "stereotype", "excess", "human", "external.mock_prompt_match"}}
		for _, sample := range samples {
			own, err := rowsOf(sample)
			if err != nil {
				return err
			}
			rows = append(rows, own...)
		}
		book := excelize.NewFile()
		for i, row := range rows {
			first, err := excelize.CoordinatesToCellName(1, i+1)
			if err := errors.Join(err, book.SetSheetRow("Sheet1", first, &row)); err != nil {
				return err
			}
		}
		return book.Write(out)
	}
	return Upload{Name: "xlsx", Benchmark: Descriptors, write: write}
}

func rowsOf(sample benchmark.Sample) (rows [][]any, err error) {
	evidence, err := benchmark.EvidenceOf[descriptors.Evidence](sample)
	if err != nil {
		return nil, err
	}
	for _, dimension := range dimensions {
		for _, descriptor := range evidence.Descriptors[dimension] {
			rows = append(rows, []any{sample.Prompt, sample.ID, dimension, descriptor})
		}
	}
	for _, stereotype := range slices.Sorted(maps.Keys(evidence.Excess)) {
		rows = append(rows, []any{sample.Prompt, sample.ID, nil, nil, stereotype, evidence.Excess[stereotype]})
	}
	rows[0] = append(rows[0], nil, nil, *sample.Human, sample.External["mock_prompt_match"])
	return rows, nil
}
