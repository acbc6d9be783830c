package intake

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// sampleRows is one sample's part of a table. Since its rows may be anywhere, all are held to the end, packed to save memory.
type sampleRows struct {
	line           int
	prompt, sample string
	shared         []sharedCell
	// rows is each row's line and then the method's cells, each after its length.
	rows []byte
	size int64
	// cells counts those in rows, the blank ones too.
	cells int
}

// sharedCell is the first value given in a column that describes the whole sample.
type sharedCell struct {
	name, text string
	line       int
}

// longTable gathers a table's rows by sample.
type longTable struct {
	*fileformat.Table
	layout
	reader  *resultsReader
	byKey   map[sampleKey]*sampleRows
	samples []*sampleRows
	// held is the size of all samples' rows.
	held, maxHeld int64
	// last is the sample of the row before, which most rows share.
	last *sampleRows
	// benchmarkWords keeps the answers of isBenchmarkWord.
	benchmarkWords map[string]bool
}

func (r *resultsReader) readTable(t *fileformat.Table) error {
	columns, err := readLayout(t, r.tabular.Columns())
	if err != nil {
		return err
	}
	long := &longTable{
		Table: t, layout: columns, reader: r, byKey: map[sampleKey]*sampleRows{}, benchmarkWords: map[string]bool{},
	}
	long.maxHeld = rowsPerEntry * r.limits.entry().Bytes
	if err := t.EachRow(long.addRow); err != nil {
		return err
	}
	long.checkBlankSamples()
	for _, s := range long.samples {
		if s.cells > maxCells(r.limits) {
			t.Problems.Addf(s.line, "", "the rows of this sample have more than %s cells, which is the limit", text.Number(maxCells(r.limits)))
		} else if s.size > r.limits.RecordBytes {
			t.Problems.Addf(s.line, "", "the rows of this sample are over the limit of %s for a record", text.Bytes(r.limits.RecordBytes))
		} else if err := r.readRecord(long.record(s)); err != nil {
			return err
		}
		*s = sampleRows{}
	}
	return nil
}

// maxCells bounds a sample's rows, since each cell takes a hundred bytes while its record is checked.
func maxCells(limits Limits) int {
	return int(max(limits.RecordBytes, DefaultLimits().RecordBytes) / 4)
}

// cell is a row's text in a column, without its padding.
func (c column) cell(cells []string) string {
	if c.at < 0 || c.at >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[c.at])
}

// value is cell, but blank for the marks that programs write where there is nothing.
func (t *longTable) value(c column, line int, cells []string) string {
	cell := c.cell(cells)
	if !record.IsBlankMark(cell) || c.Need == method.Required && t.isBenchmarkWord(cell) {
		return cell
	}
	t.Problems.Warnf(line, c.Name, "%s was read as a blank cell", cell)
	return ""
}

// isBenchmarkWord knows a mark that means something here: nan is a bread, and a facet may be called none.
func (t *longTable) isBenchmarkWord(mark string) bool {
	if known, asked := t.benchmarkWords[mark]; asked {
		return known
	}
	b := t.reader.benchmark
	has := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, mark) })
	}
	known := has(b.DimensionIDs())
	for _, prompt := range b.Prompts {
		known = known || has(prompt.QuestionIDs())
		for _, references := range prompt.References {
			known = known || has(references)
		}
	}
	t.benchmarkWords[mark] = known
	return known
}

func (t *longTable) addRow(line int, cells []string) error {
	for _, c := range t.models {
		if err := t.reader.checkOneModel(c.Name, c.cell(cells), line); err != nil {
			return err
		}
	}
	prompt, sample := t.prompt.cell(cells), record.WholeID(t.value(t.sample, line, cells))
	if prompt == "" {
		holds := func(c column) bool { return c.cell(cells) != "" }
		if sample != "" || slices.ContainsFunc(t.own, holds) || slices.ContainsFunc(t.shared, holds) {
			t.Problems.Addf(line, t.prompt.Name, "is required in every row")
		}
		return nil
	}
	s := t.rowsOf(line, prompt, sample)
	if len(t.samples) > t.reader.limits.Samples {
		return t.reader.failTooMany(line)
	}
	if s.size > t.reader.limits.RecordBytes {
		return nil
	}
	sizeBefore := s.size
	for _, c := range t.shared {
		if text := t.value(c, line, cells); text != "" {
			t.share(s, sharedCell{c.Name, text, line})
		}
	}
	before := len(s.rows)
	s.rows = binary.AppendUvarint(s.rows, uint64(line))
	for _, c := range t.own {
		text := t.value(c, line, cells)
		s.rows = append(binary.AppendUvarint(s.rows, uint64(len(text))), text...)
	}
	s.size += int64(len(s.rows) - before)
	s.cells += len(t.own)
	t.held += s.size - sizeBefore
	if t.held > t.maxHeld {
		return t.reader.failTooLarge(line)
	}
	return t.reader.growIf(len(t.samples) > smallSamples)
}

// rowsOf finds a sample's rows, or starts them.
func (t *longTable) rowsOf(line int, prompt, sample string) *sampleRows {
	if t.last != nil && t.last.prompt == prompt && t.last.sample == sample {
		return t.last
	}
	t.last = t.byKey[t.keyOf(prompt, sample)]
	if t.last == nil {
		// The copies let go of the row that the cells are part of.
		t.last = &sampleRows{line: line, prompt: strings.Clone(prompt), sample: strings.Clone(sample)}
		t.byKey[t.keyOf(t.last.prompt, t.last.sample)] = t.last
		t.samples = append(t.samples, t.last)
		t.held += int64(2 * (len(prompt) + len(sample)))
	}
	return t.last
}

func (t *longTable) keyOf(prompt, sample string) sampleKey {
	if at, known := t.reader.prompts.Find(prompt); known {
		prompt = t.reader.benchmark.Prompts[at].ID
	}
	return sampleKey{prompt, text.Fold(sample)}
}

// share keeps what a row says of the whole sample. Other rows may repeat it or leave it blank.
func (t *longTable) share(s *sampleRows, cell sharedCell) {
	at := slices.IndexFunc(s.shared, func(first sharedCell) bool { return first.name == cell.name })
	if at < 0 {
		cell.text = strings.Clone(cell.text)
		s.shared = append(s.shared, cell)
		s.size += int64(len(cell.text))
		t.held += 2 * metricOverhead
		return
	}
	if first := s.shared[at]; first.text != cell.text && (cell.name == "media" || !record.SameMeaning(first.text, cell.text)) {
		t.Problems.Addf(cell.line, cell.name,
			"is %s, but line %d has %s for the same sample; if these are two samples, give each its own `sample`",
			text.Quote(cell.text), first.line, text.Quote(first.text))
	}
}

// checkBlankSamples refuses to choose whether a blank among a prompt's sample ids means 0 or "as above".
func (t *longTable) checkBlankSamples() {
	for _, s := range t.samples {
		key := t.keyOf(s.prompt, "")
		if blank := t.byKey[key]; blank != nil && blank != s {
			t.Problems.Addf(blank.line, t.sample.Name,
				"is blank, but line %d names a sample of the same prompt; name it in every row", s.line)
			blank.sample = "blank on line " + text.Number(blank.line) // so that it is not also reported as a repeat of 0
			delete(t.byKey, key)
		}
	}
}

// record makes a sample's rows into what a JSON record would have been.
func (t *longTable) record(s *sampleRows) *record.Value {
	cell := func(line int, name, text string) *record.Value {
		return t.Row(line, []string{name}, []string{text}).Field(name)
	}
	record := t.Row(s.line, nil, nil)
	record.Put(t.prompt.Name, cell(s.line, t.prompt.Name, s.prompt))
	record.Put(t.sample.Name, cell(s.line, t.sample.Name, cmp.Or(s.sample, "0")))
	external := record.PutObject("external", cell(s.line, "external", ""))
	for _, shared := range s.shared {
		if metric, ok := strings.CutPrefix(shared.name, method.ExternalPrefix); ok {
			external.Put(metric, cell(shared.line, shared.name, shared.text))
		} else {
			record.Put(shared.name, cell(shared.line, shared.name, shared.text))
		}
	}
	t.reader.tabular.FromRows(t.unpack(s.rows), record)
	return record
}

func (t *longTable) unpack(packed []byte) []*record.Value {
	number := func() int {
		value, length := binary.Uvarint(packed)
		packed = packed[length:]
		return int(value)
	}
	names, cells := make([]string, len(t.own)), make([]string, len(t.own))
	var rows []*record.Value
	for len(packed) > 0 {
		line := number()
		for i, c := range t.own {
			length := number()
			names[i], cells[i] = c.Name, string(packed[:length])
			packed = packed[length:]
		}
		rows = append(rows, t.Row(line, names, cells))
	}
	return rows
}
