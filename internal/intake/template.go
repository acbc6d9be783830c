package intake

import (
	"encoding/csv"
	"io"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/text"
)

// WriteTemplate writes a results file, "jsonl" or "csv", with one sample of each prompt and its evidence left blank.
func WriteTemplate(w io.Writer, b *benchmark.Benchmark, format string) error {
	bound, err := registry.For(b)
	if err != nil {
		return err
	}
	switch format {
	case "jsonl":
		return writeBlankRecords(w, b, bound)
	case "csv":
		return writeBlankRows(w, b, bound)
	}
	return benchmark.Errorf(benchmark.Invalid, "unknown template format %s (valid: jsonl and csv)", text.Quote(format))
}

func writeBlankRecords(w io.Writer, b *benchmark.Benchmark, tabular method.Tabular) (err error) {
	samples := make([]benchmark.Sample, len(b.Prompts))
	for i, prompt := range b.Prompts {
		samples[i], err = benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: "0"}, tabular.BlankEvidence(&prompt))
		if err != nil {
			return err
		}
	}
	return benchmark.WriteResults(w, samples)
}

func writeBlankRows(w io.Writer, b *benchmark.Benchmark, tabular method.Tabular) error {
	unused := "text"
	if b.Modality == "text" {
		unused = "media"
	}
	var names []string
	for _, c := range slices.Concat(method.SampleColumns(), tabular.Columns()) {
		if c.Need != method.Rare && c.Name != unused {
			names = append(names, c.Name)
		}
	}
	// Without a byte-order mark, Excel does not read UTF-8.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	write := func(cell func(name string) string) {
		cells := make([]string, len(names))
		for i, name := range names {
			cells[i] = text.Defuse(cell(name))
		}
		_ = out.Write(cells) // Error gives it at the end
	}
	write(func(name string) string { return name })
	for _, prompt := range b.Prompts {
		for _, row := range tabular.BlankRows(&prompt) {
			row["prompt"], row["sample"], row[method.PromptText] = prompt.ID, "0", prompt.Text
			write(func(name string) string { return row[name] })
		}
	}
	out.Flush()
	return out.Error()
}
