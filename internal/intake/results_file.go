package intake

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

var (
	hasPromptField = regexp.MustCompile(`(?i)"\s*prompt\s*"\s*:`)
	jsonKey        = regexp.MustCompile(`"[^"]*"\s*:`)
	metadataName   = regexp.MustCompile(`(?i)(^|/)metadata\.\w+(\.gz)?$`)
)

// readFile takes a zip of results and media, or the results alone.
func (r *resultsReader) readFile(file File) error {
	format := fileformat.Reader{
		Limits: r.limits.format(), Problems: r.problems, Encoding: file.Encoding, MayBeUTF8: file.MayBeUTF8,
		Columns: r.requiredColumns(), Table: r.readTable, Record: r.readJSONRecord, AreRows: r.areRows,
		JSONHint: hasPromptField, Unpacking: func(size int64) error { return r.growIf(size > smallBytes) },
	}
	if err := r.growIf(file.Size > smallBytes); err != nil {
		return err
	}
	if !fileformat.IsZip(file.Reader()) {
		return r.readContent(format, file.Reader())
	}
	files, err := format.OpenArchive(file.Reader())
	if err != nil {
		return err
	}
	if files.IsWorkbook() {
		return r.readOrSuggest(format, func(format fileformat.Reader) error { return format.ReadWorkbook(files) })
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
	// Windows zips UTF-8 files under names in its own code page, and then the encoding was named for the names alone.
	format.MayBeUTF8 = file.MayBeUTF8 || files.NameNotUTF8() != ""
	err = format.WithUnpacked(files[name].Open, func(content fileformat.Content) error {
		return r.readContent(format, content)
	})
	r.checkNames(files)
	return err
}

// checkNames says why media are missing, where the cause may be the encoding of the zip's names.
func (r *resultsReader) checkNames(files fileformat.Archive) {
	if odd := files.NameNotUTF8(); odd != "" && r.lacksMedia() {
		r.problems.Addf(0, fileformat.EncodingField, "must be that of the zip's names, which are not UTF-8: "+
			"one was read as %s; give theirs, such as shift_jis, gbk or ibm866, or make the zip with UTF-8 names",
			text.Quote(odd))
	}
}

func (r *resultsReader) readContent(format fileformat.Reader, content fileformat.Content) error {
	return r.readOrSuggest(format, func(format fileformat.Reader) error { return format.Read(content) })
}

// lacksMedia reports whether a file is missing whose name an encoding could have changed.
func (r *resultsReader) lacksMedia() bool {
	for path := range r.media.lines {
		if utf8.RuneCountInString(path) == len(path) {
			continue
		}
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
	holdsEvidence
)

// findResults picks the one file that looks most like results, so that a README, settings or a list of the pictures
// and their prompts may lie beside it.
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
	if best >= likeResults {
		found = WithoutMetadata(found)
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

// WithoutMetadata leaves out an image folder's own list of its files, unless there is nothing else.
func WithoutMetadata(names []string) []string {
	others := lists.Filter(names, func(name string) bool { return !metadataName.MatchString(name) })
	if len(others) > 0 {
		return others
	}
	return names
}

func (r *resultsReader) likenessOf(entry *zip.File) likeness {
	head, isWorkbook := fileformat.Sniff(entry)
	if isWorkbook {
		return holdsEvidence
	} else if head == nil {
		return notText
	}
	// Only ASCII names are looked for, so dropping zero bytes does for every encoding.
	text := strings.ToLower(strings.TrimLeft(strings.ReplaceAll(string(head), "\x00", ""), "\uFEFF\uFFFD \t\r\n"))
	if !strings.Contains(text, "prompt") {
		return someText
	}
	// A record's field has its column's name in it, as answers has answer, or else holds that name as a key.
	evidence := append(evidenceColumns(r.tabular), "refused", r.benchmark.Method)
	namesEvidence := func(key string) bool {
		return slices.ContainsFunc(evidence, func(name string) bool {
			return strings.Contains(key, strings.ToLower(name))
		})
	}
	if fileformat.StartsAsJSON([]byte(text)) {
		if !hasPromptField.MatchString(text) {
			return someText
		}
		if slices.ContainsFunc(jsonKey.FindAllString(text, -1), namesEvidence) {
			return holdsEvidence
		}
		return likeResults
	}
	required := r.requiredColumns()
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t|\"", r) })
		if len(cells) < 2 || len(fileformat.Lacking(cells, required)) > 0 {
			continue
		}
		if slices.ContainsFunc(cells, namesEvidence) {
			return holdsEvidence
		}
		return likeResults
	}
	return mentionsPrompts
}
