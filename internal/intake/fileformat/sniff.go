package fileformat

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
)

// namesWorkbookPart tells a workbook from the documents, slides and arrays that are zips too.
var namesWorkbookPart = regexp.MustCompile(`xl/(_rels|drawings|media|sharedStrings|styles|theme|workbook|worksheets)`)

// Sniff gives the start of a text in an archive, gzipped or not, or else says whether the file is a workbook.
// It passes over a file that cannot be read, which fails again if it is needed.
func Sniff(entry *zip.File) (text []byte, isWorkbook bool) {
	const magicLength = 512
	opened, err := entry.Open()
	if err != nil {
		return nil, false
	}
	defer func() { _ = opened.Close() }() // only read
	content := io.Reader(opened)
	head, _ := io.ReadAll(io.LimitReader(content, magicLength))
	if isGzip(head) {
		packed := io.MultiReader(bytes.NewReader(head), io.LimitReader(opened, windowSize))
		if content, err = gzip.NewReader(packed); err != nil {
			return nil, false
		}
		head, _ = io.ReadAll(io.LimitReader(content, magicLength))
	}
	isUTF16 := bytes.HasPrefix(head, []byte{0xFF, 0xFE}) || bytes.HasPrefix(head, []byte{0xFE, 0xFF})
	isBinary := !isUTF16 && bytes.ContainsFunc(head, func(r rune) bool { return r > 0 && r < '\t' })
	if len(head) == 0 || isBinary && !startsAsZip(head) {
		return nil, false
	}
	rest, _ := io.ReadAll(io.LimitReader(content, windowSize))
	head = append(head, rest...)
	if isBinary {
		return nil, namesWorkbookPart.Match(head)
	}
	return head, false
}
