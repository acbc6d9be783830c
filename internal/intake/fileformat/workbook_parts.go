package fileformat

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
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
	// maxRowBytes bounds the widest row were each cell the longest shared text.
	maxRowBytes = 128 << 20
)

var (
	sheetPart     = regexp.MustCompile(`^xl/worksheets/sheet[^/]*\.xml$`)
	structurePart = regexp.MustCompile(`^(\[content_types\]\.xml|_rels/\.rels|xl/workbook\.xml|xl/_rels/workbook\.xml\.rels)$`)
)

// copyCells writes a workbook of only the parts that hold cells, and checks each. Excelize would hold every other part
// in memory, has no bound on a row, and takes a damaged sheet for a short one. It gives each sheet's shape by its name.
func (r Reader) copyCells(files Archive, path string) (shapes map[string]partShape, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	out := zip.NewWriter(file)
	defer func() {
		if failure := errors.Join(out.Close(), file.Close()); err == nil {
			err = failure
		}
	}()
	sheets := map[string]partShape{}
	var maxValues, merges int
	var texts partShape
	for name, entry := range files {
		name = strings.ToLower(name)
		switch {
		case sheetPart.MatchString(name):
			sheets[name], err = r.measurePart(entry, 2)
			maxValues = max(maxValues, sheets[name].maxValues)
			merges += len(sheets[name].merges)
			if len(sheets) > maxSheets || merges > maxMerges {
				return nil, Stop(r.Problems, 0, "has more than %d sheets or %s merged cells; save the table as CSV",
					maxSheets, text.Number(maxMerges))
			}
		case name == "xl/sharedstrings.xml":
			texts, err = r.measurePart(entry, 1)
		case structurePart.MatchString(name):
			_, err = r.measurePart(entry, 0)
		default:
			continue
		}
		if errors.Is(err, errRowTooLong) {
			return nil, Stop(r.Problems, 0, "has a row over the limit of %s", text.Bytes(r.Limits.RecordBytes))
		} else if err != nil {
			return nil, r.failDamaged(fmt.Errorf("%s: %w", text.Quote(name), err))
		}
		if err := out.Copy(entry); err != nil {
			return nil, r.failDamaged(err)
		}
	}
	if texts.pieces > maxSharedTexts || int64(maxValues)*texts.maxLength > maxRowBytes {
		return nil, Stop(r.Problems, 0, "holds too much text to be read as a workbook; save it as CSV")
	}
	if shapes, err = bySheetName(files, sheets); err != nil {
		return nil, r.failDamaged(err)
	}
	return shapes, nil
}

// bySheetName follows the workbook's links from its sheets' names to their parts.
func bySheetName(files Archive, parts map[string]partShape) (map[string]partShape, error) {
	var index struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			Link string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
		Links []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	for _, name := range []string{"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} {
		content, err := fs.ReadFile(files.Around("."), name)
		if err == nil {
			err = xml.Unmarshal(content, &index)
		}
		if err != nil {
			return nil, errors.New("its list of sheets cannot be read")
		}
	}
	targets, shapes := map[string]string{}, map[string]partShape{}
	for _, link := range index.Links {
		targets[link.ID] = "xl/worksheets/" + strings.ToLower(link.Target[strings.LastIndexAny(link.Target, `/\`)+1:])
	}
	for _, sheet := range index.Sheets {
		shapes[sheet.Name] = parts[targets[sheet.Link]]
	}
	return shapes, nil
}

// partShape describes the pieces of a part: a sheet's rows, or the texts that sheets share.
type partShape struct {
	pieces    int
	maxLength int64
	maxValues int
	merges    []merge
	// uncalculated is a cell with a formula and no result, as scripts write them.
	uncalculated string
}

// measurePart reads a part to its end, and fails where it is not XML or a piece is too long.
// A piece is an element that has `within` others around it.
func (r Reader) measurePart(entry *zip.File, within int) (shape partShape, err error) {
	content, err := entry.Open()
	if err != nil {
		return shape, err
	}
	defer func() { _ = content.Close() }() // only read
	allowance := markupFactor*r.Limits.RecordBytes + windowSize
	bounded := &io.LimitedReader{R: content, N: allowance}
	decoder := xml.NewDecoder(bufio.NewReader(bounded))
	var depth, values int
	var start int64
	var cell xml.StartElement
	var inValue, awaitsResult bool
	for {
		token, err := decoder.Token()
		switch {
		case bounded.N == 0:
			return shape, errRowTooLong
		case errors.Is(err, io.EOF):
			return shape, nil
		case err != nil:
			return shape, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			switch token.Name.Local {
			case "c":
				cell = token
			case "f":
				awaitsResult = cell.Name.Local != "" && attribute(cell, "t") != "str" // whose result may be ""
			case "v":
				values++
				inValue = true
			case "mergeCell":
				if m, ok := parseMerge(attribute(token, "ref")); ok && len(shape.merges) <= maxMerges {
					shape.merges = append(shape.merges, m)
				}
			}
		case xml.CharData:
			awaitsResult = awaitsResult && !inValue
		case xml.EndElement:
			inValue = false
			if token.Name.Local == "c" {
				if awaitsResult {
					shape.uncalculated = cmp.Or(shape.uncalculated, attribute(cell, "r"))
				}
				cell, awaitsResult = xml.StartElement{}, false
			}
			depth--
			if depth == within {
				shape.pieces++
				shape.maxLength = max(shape.maxLength, decoder.InputOffset()-start)
				shape.maxValues = max(shape.maxValues, values)
			}
		}
		if depth <= within && within > 0 {
			bounded.N = allowance
			start, values = decoder.InputOffset(), 0
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
