package upstream

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// MaxTextLength bounds a name, phrase or prompt in a data set.
const MaxTextLength = 2000

const maxDepth = 32

// Table reads a CSV file whose header names at least the given columns, in any order and letter case. A row holds only
// those columns. What the caller then reports on the rows is in Err.
func (f *Folder) Table(path string, columns ...string) (rows []*record.Value, err error) {
	parse := func(format fileformat.Reader, in *bufio.Reader) error {
		format.Columns = columns
		// A file with no header is mostly an error page or a Git LFS pointer, which its start gives away.
		start, _ := in.Peek(60)
		hint := "; the file starts with " + text.Quote(string(start))
		format.Table = func(t *fileformat.Table) error {
			hint = ""
			return readRows(t, columns, format.Record)
		}
		err := format.ReadCSV(in)
		if format.Problems.Count > 0 {
			format.Problems.List[0].Cause += hint
		}
		return err
	}
	err = f.readRecords(path, parse, func(row *record.Value) { rows = append(rows, row) })
	return rows, err
}

func readRows(t *fileformat.Table, columns []string, each func(*record.Value) error) error {
	if t.Separator != ',' {
		return fileformat.Stop(t.Problems, t.Line, "expected a header of comma-separated columns, but found %q between them",
			t.Separator)
	}
	positions := make([]int, len(columns))
	for i, column := range columns {
		named := func(name string) bool { return text.Fold(name) == text.Fold(column) }
		positions[i] = slices.IndexFunc(t.Header, named)
		if slices.ContainsFunc(t.Header[positions[i]+1:], named) {
			return fileformat.Stop(t.Problems, t.Line, "the header has the column %s more than once", text.Quote(column))
		}
	}
	wanted := make([]string, len(columns))
	err := t.EachRow(func(line int, cells []string) error {
		if len(cells) != len(t.Header) {
			return fileformat.Stop(t.Problems, line, "the row has %s, but the header has %d",
				text.Count(len(cells), "cell"), len(t.Header))
		}
		for i, position := range positions {
			wanted[i] = cells[position]
		}
		return each(t.Row(line, columns, wanted))
	})
	if t.Problems.Count > 0 {
		t.Problems.List[0].Cause += "; the file is cut short or was changed"
	}
	return err
}

// Lines gives each object of a JSON Lines file to read. Its error lists all that read found wrong with them.
func (f *Folder) Lines(path string, read func(*record.Value)) error {
	return f.readRecords(path, fileformat.Reader.ReadLines, read)
}

// List is Lines for a JSON file that is one list. Both hold only one object in memory at a time.
func (f *Folder) List(path string, read func(*record.Value)) error {
	return f.readRecords(path, fileformat.Reader.ReadList, read)
}

// Object is Lines for a JSON file that is one object.
func (f *Folder) Object(path string, read func(*record.Value)) error {
	return f.readRecords(path, fileformat.Reader.ReadObject, read)
}

// readRecords gives each record of a file, in the format that parse reads, to read.
func (f *Folder) readRecords(path string, parse func(fileformat.Reader, *bufio.Reader) error, read func(*record.Value)) error {
	return f.readText(path, func(in *bufio.Reader, problems *benchmark.Problems) (lines []int, err error) {
		format := fileformat.Reader{Limits: fileformat.Limits{RecordBytes: MaxSize, Depth: maxDepth}, Problems: problems}
		format.Record = func(rec *record.Value) error {
			lines = append(lines, rec.Line())
			read(rec)
			return nil
		}
		err = parse(format, in)
		return lines, err
	})
}

// readText parses a file once its encoding is checked, and holds it to what is known of the pinned file.
// Its parse gives the lines on which the rows start.
func (f *Folder) readText(path string, parse func(*bufio.Reader, *benchmark.Problems) ([]int, error)) error {
	problems := &benchmark.Problems{File: path}
	f.problems = append(f.problems, problems)
	var lines []int
	return f.withFile(path, func(file *io.SectionReader) error {
		if file.Size() == 0 {
			return invalid(path, "the file is empty")
		}
		in, err := openUTF8(file, problems)
		if err == nil {
			f.remarkIfChanged(path, file)
			lines, err = parse(in, problems)
		}
		if err != nil && !errors.Is(err, fileformat.ErrStop) {
			return cannotRead(path, err)
		}
		// Where a row could not be read, the number of rows says nothing more.
		if problems.Count == 0 {
			checkLength(lines, f.pin(path).Rows, problems)
		}
		return f.Err()
	})
}

// openUTF8 takes no other encoding, since a copy that was saved in one may have lost characters.
func openUTF8(file *io.SectionReader, problems *benchmark.Problems) (*bufio.Reader, error) {
	in := bufio.NewReader(file)
	for line := 1; ; {
		switch r, size, err := in.ReadRune(); {
		case errors.Is(err, io.EOF):
			return fileformat.OpenText(file, problems)
		case err != nil:
			return nil, err
		case r == '\n':
			line++
		case r == 0, r == utf8.RuneError && size == 1:
			return nil, fileformat.Stop(problems, line, "this is not UTF-8 text; the file is cut short or was saved in another encoding")
		}
	}
}

// remarkIfChanged overlooks a byte-order mark and other line ends, which a checkout may add.
func (f *Folder) remarkIfChanged(path string, file *io.SectionReader) {
	want := f.pin(path).SHA256
	if want == "" || want == checksumOf(io.NewSectionReader(file, 0, file.Size())) {
		return
	}
	if plain, err := fileformat.OpenText(file, &benchmark.Problems{}); err != nil || want != checksumOf(plain) {
		f.changed = append(f.changed, path)
		f.Remarkf("%s is not the same as at the pinned revision, so the figures may differ from other people's.", path)
	}
}

// checkLength holds a file, whose rows start on the given lines, to its pinned number of rows, which may be 0 for unknown.
func checkLength(lines []int, want int, problems *benchmark.Problems) {
	rows := text.Count(len(lines), "row")
	switch {
	case len(lines) == 0:
		problems.Addf(0, "", "there are no rows; the file is cut short")
	case len(lines) < want:
		problems.Addf(lines[len(lines)-1], "", "the file is cut short: it ends after %s, and the pinned revision has %s",
			rows, text.Number(want))
	case want > 0 && len(lines) > want:
		problems.Addf(lines[want], "", "the file has %s, and the pinned revision has only %s", rows, text.Number(want))
	}
}
