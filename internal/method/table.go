package method

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

// Tabular is the long form of a method's results, in which a sample takes several rows of a table.
type Tabular interface {
	// Columns lists the method's own columns.
	Columns() []Column
	// FromRows puts the evidence in one sample's rows on its record, for a Reader to check.
	// There is at least one row, and each has every column, blank where the table lacks it.
	FromRows(rows []*record.Value, record *record.Value)
	// BlankRows is the rows that a template has for one sample of a prompt, each keyed by column.
	BlankRows(prompt *benchmark.Prompt) []map[string]string
	// BlankEvidence is the evidence that a JSON template has for one sample of a prompt.
	BlankEvidence(prompt *benchmark.Prompt) any
}

// Column is one column of a results table.
type Column struct {
	Name string
	Need Need
}

// Need says whether a table must have a column.
type Need int

const (
	// Required columns are those by which the header is found.
	Required Need = iota
	// Expected columns get a warning where they are absent. A table needs one of a method's, if it has any.
	Expected
	// Optional columns are in the template.
	Optional
	// Rare columns are optional, and not in the template.
	Rare
	// Guide columns help whoever fills in the template, and are not read.
	Guide
)

// SampleColumns is the columns that every method's table shares. Those that start with ExternalPrefix are shared too.
func SampleColumns() []Column {
	return []Column{
		{"prompt", Required}, {"sample", Expected}, {PromptText, Guide},
		{"media", Optional}, {"text", Optional}, {"refused", Rare}, {"human", Rare}, {"judge", Rare},
	}
}

// PromptText is the column that shows the prompt, and ExternalPrefix starts the name of an external metric's column.
const (
	PromptText     = "prompt_text"
	ExternalPrefix = "external."
)
