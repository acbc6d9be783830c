package fileformat

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cultureboard/internal/text"
)

// What a workbook may hold, so that reading it takes little memory.
const (
	maxSheets      = 100
	maxMerges      = 500_000
	maxSharedTexts = 2_000_000
	// markupFactor is how many times the limit of a record a row may take as XML.
	markupFactor = 4
)

// IsWorkbook reports whether the zip is an xlsx file.
func (a Archive) IsWorkbook() bool { return a["xl/workbook.xml"] != nil }

type workbook struct {
	Reader
	// parts is keyed by paths in lower case.
	parts Archive
	texts sharedTexts
	// awaitsCalculation is the workbook's fullCalcOnLoad.
	awaitsCalculation bool
	// unpacked is the size of the parts that have been opened. cellBytes is what their cells have come to, which can be
	// far more: a few bytes can name a long text, or the ten-thousandth column.
	unpacked, cellBytes int64
	// read is the sheet that has been handed over. Until one is, the closest row to a header is kept.
	read         string
	closestLine  int
	closestLacks []string
}

// ReadWorkbook hands over the first sheet that has the header. Hidden sheets come last. It reads from the zip as it
// goes, and holds only the texts that sheets share.
func (r Reader) ReadWorkbook(files Archive) error {
	if !files.IsWorkbook() {
		return Stop(r.Problems, 0,
			"holds a zip where a table was expected; unpack it, since a zip of results and media must not be packed again")
	}
	w := &workbook{Reader: r, parts: Archive{}, closestLine: 1, closestLacks: r.Columns}
	for name, part := range files {
		w.parts[strings.ToLower(name)] = part
	}
	sheets, err := w.listSheets()
	if err != nil {
		return r.failDamaged(err)
	}
	if len(sheets) > maxSheets {
		return w.failTooIntricate()
	}
	if err := w.readTexts(); err != nil {
		return err
	}
	for _, sheet := range sheets {
		if err := w.readSheet(sheet); err != nil {
			return err
		}
	}
	if w.read == "" {
		return r.failHeader(w.closestLine, w.closestLacks)
	}
	return nil
}

func (w *workbook) allowance() int64 { return markupFactor*w.Limits.RecordBytes + windowSize }

type namedSheet struct {
	name string
	part *zip.File
}

// listSheets follows the workbook's links from its sheets' names to their parts. Charts are left out.
func (w *workbook) listSheets() ([]namedSheet, error) {
	var index struct {
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Links []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	for _, name := range []string{"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} {
		content, err := w.parts.Around(".").Open(name)
		if err == nil {
			err = errors.Join(xml.NewDecoder(io.LimitReader(content, w.allowance())).Decode(&index), content.Close())
		}
		if err != nil {
			return nil, errors.New("its list of sheets cannot be read")
		}
	}
	w.awaitsCalculation = index.Calculation.OnLoad
	parts := Archive{}
	for _, link := range index.Links {
		target := "/" + strings.ToLower(strings.ReplaceAll(link.Target, `\`, "/"))
		if _, name, isSheet := strings.Cut(target, "/worksheets/"); isSheet {
			parts[link.ID] = w.parts["xl/worksheets/"+name]
		}
	}
	var shown, hidden []namedSheet
	for _, sheet := range index.Sheets {
		part, isWorksheet := parts[sheet.Link]
		switch named := (namedSheet{sheet.Name, part}); {
		case !isWorksheet:
		case part == nil:
			return nil, fmt.Errorf("its sheet %s is missing", text.Quote(sheet.Name))
		case sheet.State == "" || sheet.State == "visible":
			shown = append(shown, named)
		default:
			hidden = append(hidden, named)
		}
	}
	return slices.Concat(shown, hidden), nil
}

// admit counts a part towards the limit on unpacked text, before any of it is read.
func (w *workbook) admit(part *zip.File) error {
	w.unpacked += int64(part.UncompressedSize64)
	return w.checkText(w.unpacked)
}

// withMarkup opens a part for the length of some work.
func (w *workbook) withMarkup(part *zip.File, work func(*markup) error) error {
	content, err := part.Open()
	if err != nil {
		return w.failPart(part, err)
	}
	defer func() { _ = content.Close() }() // only read
	m := newMarkup(content, w.allowance())
	if err := work(m); err != nil || m.err == nil {
		return err
	}
	return w.failPart(part, m.err)
}

func (w *workbook) failPart(part *zip.File, cause error) error {
	if errors.Is(cause, errRowTooLong) {
		return Stop(w.Problems, 0, "has a row over the limit of %s", text.Bytes(w.Limits.RecordBytes))
	}
	return w.failDamaged(fmt.Errorf("%s: %w", text.Quote(part.Name), cause))
}

func (w *workbook) failTooIntricate() error {
	return Stop(w.Problems, 0, "has more than %d sheets or %s merged cells; save the table as CSV", maxSheets, text.Number(maxMerges))
}

func (w *workbook) readTexts() error {
	part := w.parts["xl/sharedstrings.xml"]
	if part == nil {
		return nil
	}
	if err := w.admit(part); err != nil {
		return err
	}
	return w.withMarkup(part, func(m *markup) error {
		var fits bool
		if w.texts, fits = readSharedTexts(m, w.Limits.SharedTextBytes); !fits {
			return Stop(w.Problems, 0, "has more than %s distinct texts or %s of them, which is the limit for a workbook; save it as CSV",
				text.Number(maxSharedTexts), text.Bytes(w.Limits.SharedTextBytes))
		}
		return nil
	})
}

// readMerges is a pass of its own, since a sheet lists its merged cells after its rows.
func (w *workbook) readMerges(part *zip.File) (merges []merge, err error) {
	if !mayHaveMerges(part) {
		return nil, nil
	}
	err = w.withMarkup(part, func(m *markup) error {
		for m.find("mergeCell") {
			if found, spansRows := parseMerge(m.attribute("ref")); spansRows {
				merges = append(merges, found)
			}
			if len(merges) > maxMerges {
				return w.failTooIntricate()
			}
		}
		return nil
	})
	return merges, err
}

func (w *workbook) readSheet(named namedSheet) error {
	if err := w.admit(named.part); err != nil {
		return err
	}
	merges, err := w.readMerges(named.part)
	if err != nil {
		return err
	}
	return w.withMarkup(named.part, func(m *markup) error {
		s := &sheet{markup: m, texts: w.texts, merged: newMergedCells(merges), awaitsCalculation: w.awaitsCalculation}
		t := &Table{next: w.rowsOf(s, named.part), Problems: w.Problems}
		lacks, err := t.findHeader(w.Columns)
		switch {
		case err != nil:
			return err
		case len(lacks) == 0 && w.read == "":
			w.read = named.name
			defer w.reportFaults(s)
			return w.Table(t)
		case len(lacks) == 0:
			w.Problems.Warnf(0, "sheet "+text.Quote(named.name), "was ignored; only the sheet %s was read", text.Quote(w.read))
		case len(lacks) < len(w.closestLacks):
			w.closestLine, w.closestLacks = t.Line, lacks
		}
		return nil
	})
}

func (w *workbook) rowsOf(s *sheet, part *zip.File) rowSource {
	return func() (int, []string, error) {
		line, cells, err := s.nextRow()
		if err == io.EOF { //nolint:errorlint // only the sheet's own marks its end
			return 0, nil, err
		} else if err != nil {
			return 0, nil, w.failPart(part, err)
		}
		w.cellBytes += int64(len(cells))
		for _, cell := range cells {
			w.cellBytes += int64(len(cell))
		}
		return line, cells, w.checkText(w.cellBytes)
	}
}

// reportFaults only warns of an error in a cell, since that may be in a column which is not read.
func (w *workbook) reportFaults(s *sheet) {
	if s.uncalculated != "" {
		w.Problems.Addf(0, "cell "+text.Quote(s.uncalculated), "has a formula but no value; open the workbook in a spreadsheet and save it again")
	}
	if s.failed != "" {
		w.Problems.Warnf(0, "cell "+text.Quote(s.failed), "holds a formula's error, such as #DIV/0!, which was read as text; mend it or empty it")
	}
}
