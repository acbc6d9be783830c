package intake

import (
	"encoding/csv"
	"io"
	"maps"
	"regexp"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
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
		return writeBlankRows(w, b, bound, oneOfEachPrompt(b))
	}
	return benchmark.Errorf(benchmark.Invalid, "unknown template format %s (valid: jsonl and csv)", text.Quote(format))
}

// WriteSheet writes the table of WriteTemplate for the given samples of a benchmark's prompts, with their media or texts filled in.
func WriteSheet(w io.Writer, b *benchmark.Benchmark, samples []benchmark.Sample) error {
	bound, err := registry.For(b)
	if err != nil {
		return err
	}
	return writeBlankRows(w, b, bound, samples)
}

func oneOfEachPrompt(b *benchmark.Benchmark) []benchmark.Sample {
	return lists.Map(b.PromptIDs(), func(id string) benchmark.Sample { return benchmark.Sample{Prompt: id, ID: "0"} })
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

func sheetColumns(b *benchmark.Benchmark, tabular method.Tabular, samples []benchmark.Sample) []string {
	anyRefused := slices.ContainsFunc(samples, func(sample benchmark.Sample) bool { return sample.Refused })
	unused := "text"
	if b.Modality == "text" {
		unused = "media"
	}
	var names []string
	for _, c := range slices.Concat(method.SampleColumns(), tabular.Columns()) {
		if c.Need != method.Rare && c.Name != unused || c.Name == "refused" && anyRefused {
			names = append(names, c.Name)
		}
	}
	return names
}

func writeBlankRows(w io.Writer, b *benchmark.Benchmark, tabular method.Tabular, samples []benchmark.Sample) error {
	names := sheetColumns(b, tabular, samples)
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
	byPrompt := map[string][]benchmark.Sample{}
	for _, sample := range samples {
		byPrompt[sample.Prompt] = append(byPrompt[sample.Prompt], sample)
	}
	for _, prompt := range b.Prompts {
		for _, sample := range byPrompt[prompt.ID] {
			for _, row := range tabular.BlankRows(&prompt) {
				maps.Copy(row, sampleCells(&prompt, sample))
				write(func(name string) string { return row[name] })
			}
		}
	}
	out.Flush()
	return out.Error()
}

func sampleCells(prompt *benchmark.Prompt, sample benchmark.Sample) map[string]string {
	cells := map[string]string{
		"prompt": prompt.ID, "sample": sample.ID, method.PromptText: prompt.Text, "media": sample.Media, "text": sample.Text,
	}
	if text.Defuse(sample.Media) != sample.Media {
		// The apostrophe that keeps a cell from being a formula would make this the name of another file.
		cells["media"] = "./" + sample.Media
	}
	if sample.Refused {
		cells["refused"] = "yes"
	}
	return cells
}

// keyOrBlank matches all of the evidence of a sample in which nothing is filled in.
var keyOrBlank = regexp.MustCompile(`"(?:[^"\\]|\\.)*":|null|[\[\]{},]`)

// isBlankTemplate reports whether every prompt has a sample, and none says anything. Blank evidence beside a text or a
// picture means that nothing was seen in it, except on a rating sheet, which comes with them.
func isBlankTemplate(b *benchmark.Benchmark, samples []benchmark.Sample) bool {
	prompts := map[string]bool{}
	for _, sample := range samples {
		isShown := b.Method != "ratings" && (sample.Media != "" || sample.Text != "")
		isMeasured := sample.Human != nil || len(sample.External) > 0
		if isShown || isMeasured || sample.Refused || len(keyOrBlank.ReplaceAll(sample.Evidence, nil)) > 0 {
			return false
		}
		prompts[sample.Prompt] = true
	}
	return len(prompts) == len(b.Prompts)
}
