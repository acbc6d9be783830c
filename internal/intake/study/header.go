package study

import (
	"slices"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/lists"
)

// chooseHeader gives names by which the header is found: those of the row with the most known or usual headers.
// Where no row has two, it is the widest of the rows that open a table.
func chooseHeader(openings []fileformat.Opening, known []string) []string {
	const enoughNames = 12
	keys := map[string]bool{}
	for _, header := range known {
		keys[headerKey(header)] = header != ""
	}
	var header []string
	most := 1
	for _, opening := range openings {
		for _, row := range opening {
			if count := countHeaders(row, keys); count > most {
				header, most = named(row), count
			}
		}
	}
	if header == nil {
		for _, opening := range openings {
			if row := firstWideRow(opening); len(row) > len(header) {
				header = row
			}
		}
	}
	return header[:min(len(header), enoughNames)]
}

func countHeaders(row []string, known map[string]bool) int {
	found := map[string]bool{}
	for _, cell := range row {
		if key := headerKey(cell); known[key] || usualHeaders()[key] {
			found[key] = true
		}
	}
	return len(found)
}

func named(row []string) []string {
	return lists.Filter(row, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// firstWideRow passes over titles, which fill one cell or two.
func firstWideRow(opening fileformat.Opening) []string {
	for _, width := range []int{3, 2} {
		if at := slices.IndexFunc(opening, func(row []string) bool { return len(named(row)) >= width }); at >= 0 {
			return named(opening[at])
		}
	}
	return nil
}
