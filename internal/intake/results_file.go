package intake

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/text"
)

// readFile takes a zip of results and media, or the results alone.
func (r *resultsReader) readFile(file File) error {
	if !isZip(file) {
		return r.readAlone(file)
	}
	files, err := openArchive(file, r.limits, r.problems)
	if err != nil {
		return err
	}
	if files.isWorkbook() {
		return r.readWorkbook(files)
	}
	if files["mimetype"] != nil && files["content.xml"] != nil {
		return stop(r.problems, 0, "is an OpenDocument file; save it as xlsx or CSV")
	}
	name, err := r.findResults(files)
	if err != nil {
		return err
	}
	r.problems.File, r.media.files = text.Quote(name)+" in "+file.Name, files.around(name)
	return withUnpacked(files[name].Open, r.limits, r.problems, r.readAlone)
}

// readAlone takes JSON, a table or a workbook, gzipped or not.
func (r *resultsReader) readAlone(file File) error {
	return withoutGzip(file, r.limits, r.problems, func(file File) error {
		if !isZip(file) {
			return r.readText(file)
		}
		files, err := openArchive(file, r.limits, r.problems)
		if err != nil {
			return err
		}
		return r.readWorkbook(files)
	})
}

func (r *resultsReader) readWorkbook(files archive) error {
	return readWorkbook(files, r.requiredColumns(), r.limits, r.problems, r.readTable)
}

var (
	startsAsJSON   = regexp.MustCompile(`^(\[\s*)*($|\]|\{)`)
	hasPromptField = regexp.MustCompile(`(?i)"\s*prompt\s*"\s*:`)
)

func (r *resultsReader) readText(file File) error {
	in, err := openText(file, r.problems)
	if in == nil {
		return err
	}
	head := peek(in)
	isJSON := startsAsJSON.Match(head)
	if !isJSON && hasPromptField.Match(head) {
		_, isTable := separatorOf(head, r.requiredColumns())
		isJSON = !isTable
	}
	if isJSON {
		return readJSONRecords(in, r.limits, r.problems, r.readRecord)
	}
	return readCSV(in, r.requiredColumns(), r.limits, r.problems, r.readTable)
}

// likeness is how far a file in an archive looks like results.
type likeness int

const (
	notText likeness = iota
	someText
	mentionsPrompts
	likeResults
)

// findResults picks the one file that looks most like results, so that a README or settings may lie beside it.
func (r *resultsReader) findResults(files archive) (string, error) {
	var found []string
	var best likeness
	var buffer bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if like := r.likenessOf(files[name], &buffer); like > best {
			found, best = []string{name}, like
		} else if like == best && like > notText {
			found = append(found, name)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case best < likeResults:
		return "", stop(r.problems, 0, "holds no results file: JSON whose records have a prompt, or a table whose header has %s", text.Join(r.requiredColumns()))
	}
	for i, name := range found {
		found[i] = text.Quote(name)
	}
	return "", stop(r.problems, 0, "holds %s results files (%s); it must hold exactly one", text.Number(len(found)), text.JoinSome(found, 5))
}

// likenessOf reads the start of a file. What cannot be read is passed over here, and reported if a record names it.
func (r *resultsReader) likenessOf(entry *zip.File, buffer *bytes.Buffer) likeness {
	const magicLength = 512
	opened, err := entry.Open()
	if err != nil {
		return notText
	}
	defer func() { _ = opened.Close() }() // only read
	content := io.Reader(opened)
	buffer.Reset()
	_, _ = io.CopyN(buffer, content, magicLength)
	if isGzip(buffer.Bytes()) {
		if content, err = gzip.NewReader(io.MultiReader(bytes.NewReader(bytes.Clone(buffer.Bytes())), io.LimitReader(opened, windowSize))); err != nil {
			return notText
		}
		buffer.Reset()
		_, _ = io.CopyN(buffer, content, magicLength)
	}
	head := buffer.Bytes()
	isUTF16 := bytes.HasPrefix(head, []byte{0xFF, 0xFE}) || bytes.HasPrefix(head, []byte{0xFE, 0xFF})
	isBinary := !isUTF16 && bytes.ContainsFunc(head, func(r rune) bool { return r > 0 && r < '\t' })
	if len(head) == 0 || isBinary && !startsAsZip(head) {
		return notText
	}
	_, _ = io.CopyN(buffer, content, windowSize)
	switch head = buffer.Bytes(); {
	case !isBinary:
		return likenessOfText(head, r.requiredColumns())
	case namesWorkbookPart.Match(head):
		return likeResults
	}
	return notText
}

// namesWorkbookPart tells a workbook from the documents, slides and arrays that are zips too.
var namesWorkbookPart = regexp.MustCompile(`xl/(_rels|drawings|media|sharedStrings|styles|theme|workbook|worksheets)`)

// likenessOfText looks only for ASCII names, so dropping zero bytes does for every encoding.
func likenessOfText(head []byte, required []string) likeness {
	text := strings.ToLower(strings.TrimLeft(strings.ReplaceAll(string(head), "\x00", ""), "\uFEFF\uFFFD \t\r\n"))
	if !strings.Contains(text, "prompt") {
		return someText
	}
	if startsAsJSON.MatchString(text) {
		if hasPromptField.MatchString(text) {
			return likeResults
		}
		return someText
	}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t|\"", r) })
		if len(cells) > 1 && len(lacking(cells, required)) == 0 {
			return likeResults
		}
	}
	return mentionsPrompts
}
