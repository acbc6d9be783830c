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

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/text"
)

// readFile takes a zip of results and media, or the results alone.
func (r *resultsReader) readFile(file File) error {
	if !fileformat.IsZip(file) {
		return r.readAlone(file)
	}
	files, err := fileformat.OpenArchive(file, r.limits.format(), r.problems)
	if err != nil {
		return err
	}
	if files.IsWorkbook() {
		return r.readWorkbook(files)
	}
	if files["mimetype"] != nil && files["content.xml"] != nil {
		return fileformat.Stop(r.problems, 0, "is an OpenDocument file; save it as xlsx or CSV")
	}
	name, err := r.findResults(files)
	if err != nil {
		return err
	}
	r.problems.File, r.media.files = text.Quote(name)+" in "+file.Name, files.Around(name)
	return fileformat.WithUnpacked(files[name].Open, r.limits.format(), r.problems, r.readAlone)
}

// readAlone takes JSON, a table or a workbook, gzipped or not.
func (r *resultsReader) readAlone(file File) error {
	return fileformat.WithoutGzip(file, r.limits.format(), r.problems, func(file File) error {
		if !fileformat.IsZip(file) {
			return r.readText(file)
		}
		files, err := fileformat.OpenArchive(file, r.limits.format(), r.problems)
		if err != nil {
			return err
		}
		return r.readWorkbook(files)
	})
}

func (r *resultsReader) readWorkbook(files fileformat.Archive) error {
	return fileformat.ReadWorkbook(files, r.requiredColumns(), r.limits.format(), r.problems, r.readTable)
}

var (
	startsAsJSON   = regexp.MustCompile(`^(\[\s*)*($|\]|\{)`)
	hasPromptField = regexp.MustCompile(`(?i)"\s*prompt\s*"\s*:`)
)

func (r *resultsReader) readText(file File) error {
	in, err := fileformat.OpenText(file, r.problems)
	if in == nil {
		return err
	}
	head := fileformat.Peek(in)
	isJSON := startsAsJSON.Match(head)
	if !isJSON && hasPromptField.Match(head) {
		_, isTable := fileformat.SeparatorOf(head, r.requiredColumns())
		isJSON = !isTable
	}
	if isJSON {
		return fileformat.ReadJSONRecords(in, r.limits.format(), r.problems, r.readRecord)
	}
	return fileformat.ReadCSV(in, r.requiredColumns(), r.limits.format(), r.problems, r.readTable)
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
func (r *resultsReader) findResults(files fileformat.Archive) (string, error) {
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
		return "", fileformat.Stop(r.problems, 0, "holds no results file: JSON whose records have a prompt, or a table whose header has %s", text.Join(r.requiredColumns()))
	}
	for i, name := range found {
		found[i] = text.Quote(name)
	}
	return "", fileformat.Stop(r.problems, 0, "holds %s results files (%s); it must hold exactly one", text.Number(len(found)), text.JoinSome(found, 5))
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
	if fileformat.IsGzip(buffer.Bytes()) {
		if content, err = gzip.NewReader(io.MultiReader(bytes.NewReader(bytes.Clone(buffer.Bytes())), io.LimitReader(opened, fileformat.WindowSize))); err != nil {
			return notText
		}
		buffer.Reset()
		_, _ = io.CopyN(buffer, content, magicLength)
	}
	head := buffer.Bytes()
	isUTF16 := bytes.HasPrefix(head, []byte{0xFF, 0xFE}) || bytes.HasPrefix(head, []byte{0xFE, 0xFF})
	isBinary := !isUTF16 && bytes.ContainsFunc(head, func(r rune) bool { return r > 0 && r < '\t' })
	if len(head) == 0 || isBinary && !fileformat.StartsAsZip(head) {
		return notText
	}
	_, _ = io.CopyN(buffer, content, fileformat.WindowSize)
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
		if len(cells) > 1 && len(fileformat.Lacking(cells, required)) == 0 {
			return likeResults
		}
	}
	return mentionsPrompts
}
