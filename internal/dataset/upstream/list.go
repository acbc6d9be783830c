package upstream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

// List streams a JSON file that is one list, and gives each object in it to read; only that one is held in memory.
// Its error lists all that read found wrong with them.
func (f *Folder) List(path string, read func(*record.Value)) error {
	file, err := f.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Nothing was written to it.
	capped, problems := &io.LimitedReader{R: file, N: MaxSize + 1}, &benchmark.Problems{File: path}
	err = newListReader(path, capped).each(func(source []byte, line int) { readObject(source, line, problems, read) })
	switch {
	case capped.N == 0:
		return tooLarge(path)
	case err != nil:
		return err
	}
	return problems.Err()
}

type listReader struct {
	path    string
	decoder *json.Decoder
	// uncounted holds what the decoder has taken in beyond the offset counted, which is on the given line.
	uncounted *bytes.Buffer
	counted   int64
	line      int
}

func newListReader(path string, file io.Reader) *listReader {
	in, uncounted := bufio.NewReader(file), new(bytes.Buffer)
	// A file that fails here fails again when it is decoded.
	if start, _ := in.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
		_, _ = in.Discard(len(start))
	}
	return &listReader{path: path, decoder: json.NewDecoder(io.TeeReader(in, uncounted)), uncounted: uncounted, line: 1}
}

func (r *listReader) each(read func(source []byte, line int)) error {
	first, err := r.decoder.Token()
	switch {
	case errors.Is(err, io.EOF):
		return invalid(r.path, "the file is empty")
	case err != nil:
		return r.explain(err)
	case first != json.Delim('['):
		return invalid(r.place(), "the file must be one list in [ ]")
	}
	for r.decoder.More() {
		var source json.RawMessage
		if err := r.decoder.Decode(&source); err != nil {
			return r.explain(err)
		}
		start := r.currentLine() - bytes.Count(source, []byte("\n"))
		if err := checkEncoding(r.path, start, source); err != nil {
			return err
		}
		read(source, start)
	}
	if _, err := r.decoder.Token(); err != nil {
		return r.explain(err)
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return invalid(r.place(), "there is more after the end of the list")
	}
	return nil
}

func (r *listReader) currentLine() int {
	offset := r.decoder.InputOffset()
	r.line += bytes.Count(r.uncounted.Next(int(offset-r.counted)), []byte("\n"))
	r.counted = offset
	return r.line
}

// place is the line on which the decoder's next item starts.
func (r *listReader) place() string {
	line, rest := r.currentLine(), r.uncounted.String()
	gap := rest[:len(rest)-len(strings.TrimLeft(rest, ", \t\r\n"))]
	return place(r.path, line+strings.Count(gap, "\n"))
}

func (r *listReader) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return invalid(r.place(), "the file is cut short: the list does not end")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return invalid(r.place(), "the item that starts here is not valid JSON in UTF-8: %v", err)
	}
	return cannotRead(r.path, err)
}
