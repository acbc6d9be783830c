package fileformat

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
)

// merge is a cell that spans rows. Its column counts from 0.
type merge struct{ column, top, bottom int }

// mayHaveMerges spares most sheets a second parsing. It is true wherever it cannot tell.
func mayHaveMerges(part *zip.File) bool {
	content, err := part.Open()
	if err != nil {
		return true
	}
	defer func() { _ = content.Close() }() // only read
	for tags := bufio.NewReaderSize(content, windowSize); err == nil; {
		var tag []byte
		if tag, err = tags.ReadSlice('>'); bytes.Contains(tag, []byte("mergeCell")) {
			return true
		}
	}
	return !errors.Is(err, io.EOF)
}

func parseMerge(reference string) (found merge, spansRows bool) {
	from, to, _ := strings.Cut(reference, ":")
	column, top := parseReference(from)
	_, bottom := parseReference(to)
	return merge{column - 1, top, bottom}, column > 0 && top > 0 && bottom > top
}

// mergedCells gives each row that a cell spans its value, which a sheet holds only in the first.
type mergedCells struct {
	starting map[int][]merge
	open     map[int]openMerge
}

type openMerge struct {
	bottom int
	text   string
}

func newMergedCells(merges []merge) *mergedCells {
	m := &mergedCells{starting: map[int][]merge{}, open: map[int]openMerge{}}
	for _, each := range merges {
		m.starting[each.top] = append(m.starting[each.top], each)
	}
	return m
}

// fill must be given the rows in order, and every one while a merge is open.
func (m *mergedCells) fill(line int, cells []string) []string {
	for column, open := range m.open {
		if line > open.bottom {
			delete(m.open, column)
			continue
		}
		cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
		cells[column] = open.text
	}
	for _, each := range m.starting[line] {
		if each.column < len(cells) {
			m.open[each.column] = openMerge{each.bottom, cells[each.column]}
		}
	}
	return cells
}
