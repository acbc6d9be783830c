package intake

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// evidenceColumns is the columns that hold a method's evidence in a table.
func evidenceColumns(tabular method.Tabular) []string {
	var names []string
	for _, c := range tabular.Columns() {
		if c.Need == method.Required || c.Need == method.Expected {
			names = append(names, c.Name)
		}
	}
	return names
}

// evidenceFields is the fields that hold it in a record, as the template has them.
func evidenceFields(tabular method.Tabular, b *benchmark.Benchmark) []string {
	var fields map[string]json.RawMessage
	blank, _ := json.Marshal(tabular.BlankEvidence(&b.Prompts[0])) // it is plain data
	_ = json.Unmarshal(blank, &fields)                             // and an object
	return slices.Collect(maps.Keys(fields))
}

func namesAny(names, wanted []string) bool {
	return len(fileformat.Lacking(names, wanted)) < len(wanted)
}

// areRows tells a table's rows, written as JSON, from records.
func (r *resultsReader) areRows(keys []string) bool {
	return namesAny(slices.Concat(keys, lists.Map(keys, withoutScores)), evidenceColumns(r.tabular)) &&
		!namesAny(outerKeys(keys), evidenceFields(r.tabular, r.benchmark))
}

// outerKeys gives answers for the column answers.q1.
func outerKeys(columns []string) []string {
	keys := make([]string, len(columns))
	for i, name := range columns {
		keys[i], _, _ = strings.Cut(name, ".")
	}
	return keys
}

// outline is what the start of a file shows of the benchmark that it was made for.
type outline struct{ prompts, fields []string }

// readOutline reads the start of a file again, asking for nothing but prompts.
func readOutline(format fileformat.Reader, read func(fileformat.Reader) error) outline {
	const maxRecords = 200
	var found outline
	fields := map[string]bool{}
	format.Problems, format.Columns, format.AreRows = &benchmark.Problems{}, []string{"prompt"}, nil
	format.Record = func(rec *record.Value) error {
		found.prompts = append(found.prompts, rec.Peek("prompt").Raw())
		for _, member := range rec.Members() {
			if len(fields) < maxRecords {
				fields[member.Key().Raw()] = true
			}
		}
		if len(found.prompts) == maxRecords {
			return fileformat.ErrStop
		}
		return nil
	}
	format.Table = func(t *fileformat.Table) error {
		if err := t.EachRecord(format.Record); err != nil {
			return err
		}
		return fileformat.ErrStop // other sheets are not wanted
	}
	_ = read(format) // what is wrong with the file has been said
	found.prompts, found.fields = text.Distinct(found.prompts), slices.Collect(maps.Keys(fields))
	return found
}

// fits reports whether a benchmark has the prompts, and takes the kind of evidence.
func (o outline) fits(b *benchmark.Benchmark) bool {
	bound, err := registry.For(b)
	if err != nil || len(b.Prompts) == 0 ||
		!namesAny(o.fields, slices.Concat(evidenceColumns(bound), evidenceFields(bound, b))) {
		return false
	}
	known := record.NewPromptChoices(b.PromptIDs()...)
	return !slices.ContainsFunc(o.prompts, func(id string) bool {
		_, found := known.Find(id)
		return !found
	})
}

// readOrSuggest reads a file and, if it is wrong here, says which other benchmarks it fits.
func (r *resultsReader) readOrSuggest(format fileformat.Reader, read func(fileformat.Reader) error) error {
	readErr := read(format)
	if r.Others == nil || r.problems.Count == 0 || failed(readErr) {
		return readErr
	}
	found := readOutline(format, read)
	if len(found.prompts) == 0 || found.fits(r.benchmark) {
		return readErr
	}
	others, err := r.Others()
	if err != nil {
		return err
	}
	var fitting []string
	for _, id := range slices.Sorted(maps.Keys(others)) {
		if found.fits(others[id]) {
			fitting = append(fitting, id)
		}
	}
	if len(fitting) > 0 {
		r.problems.Notef("Its prompts and its kind of evidence fit %s. Was it meant to go there?",
			text.JoinSome(fitting, 3))
	}
	return readErr
}
