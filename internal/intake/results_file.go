package intake

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/text"
)

var hasPromptField = regexp.MustCompile(`(?i)"\s*prompt\s*"\s*:`)

// readFile takes a zip of results and media, or the results alone.
func (r *resultsReader) readFile(file File) error {
	format := fileformat.Reader{
		Limits: r.limits.format(), Problems: r.problems, Encoding: file.Encoding,
		Columns: r.requiredColumns(), Table: r.readTable, Record: r.readRecord, JSONHint: hasPromptField,
		Unpacking: func(size int64) error { return r.growIf(size > smallBytes) },
	}
	if err := r.growIf(file.Size > smallBytes); err != nil {
		return err
	}
	if !fileformat.IsZip(file.Reader()) {
		return format.Read(file.Reader())
	}
	files, err := format.OpenArchive(file.Reader())
	if err != nil {
		return err
	}
	if files.IsWorkbook() {
		return format.ReadWorkbook(files)
	}
	if files["mimetype"] != nil && files["content.xml"] != nil {
		return fileformat.Stop(r.problems, 0, "is an OpenDocument file; save it as xlsx or CSV")
	}
	if err := r.growIf(len(files) > smallFiles); err != nil {
		return err
	}
	name, err := r.findResults(files)
	if err != nil {
		return err
	}
	r.problems.File = text.Quote(name) + " in " + file.Name
	r.media.files, r.inArchive = files.Around(name), name
	r.namesEncoding = file.Encoding
	oddName := files.NameNotUTF8()
	err = format.WithUnpacked(files[name].Open, func(content fileformat.Content) error {
		// Windows zips UTF-8 files under names in its own code page, and then the encoding was named for the names alone.
		if oddName != "" {
			if isUTF8, _ := fileformat.IsUTF8(content); isUTF8 { // a file that fails here fails again when it is read
				format.Encoding = ""
			}
		}
		return format.Read(content)
	})
	if oddName != "" && r.lacksMedia() {
		r.problems.Addf(0, fileformat.EncodingField, "the zip's names are not UTF-8, and one was read as %s; "+
			"set `encoding` to theirs, such as shift_jis, gbk or ibm866, or make the zip with UTF-8 names", text.Quote(oddName))
	}
	return err
}

func (r *resultsReader) lacksMedia() bool {
	for path := range r.media.lines {
		if _, err := fs.Stat(r.media.files, path); errors.Is(err, fs.ErrNotExist) {
			return true
		}
	}
	return false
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
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if like := r.likenessOf(files[name]); like > best {
			found, best = []string{name}, like
		} else if like == best && like > notText {
			found = append(found, name)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case best < likeResults:
		return "", fileformat.Stop(r.problems, 0,
			"holds no results file: JSON whose records have a prompt, or a table whose header has %s", text.Join(r.requiredColumns()))
	}
	for i, name := range found {
		found[i] = text.Quote(name)
	}
	return "", fileformat.Stop(r.problems, 0, "holds %s results files (%s); it must hold exactly one",
		text.Number(len(found)), text.JoinSome(found, 5))
}

func (r *resultsReader) likenessOf(entry *zip.File) likeness {
	head, isWorkbook := fileformat.Sniff(entry)
	if isWorkbook {
		return likeResults
	} else if head == nil {
		return notText
	}
	// Only ASCII names are looked for, so dropping zero bytes does for every encoding.
	text := strings.ToLower(strings.TrimLeft(strings.ReplaceAll(string(head), "\x00", ""), "\uFEFF\uFFFD \t\r\n"))
	if !strings.Contains(text, "prompt") {
		return someText
	}
	if fileformat.StartsAsJSON([]byte(text)) {
		if hasPromptField.MatchString(text) {
			return likeResults
		}
		return someText
	}
	required := r.requiredColumns()
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t|\"", r) })
		if len(cells) > 1 && len(fileformat.Lacking(cells, required)) == 0 {
			return likeResults
		}
	}
	return mentionsPrompts
}
