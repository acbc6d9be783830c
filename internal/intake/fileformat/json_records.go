package fileformat

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// jsonRecords cuts a text into records and parses each on its own, so that one bad record does not hide the next.
type jsonRecords struct {
	in       *bufio.Reader
	limits   Limits
	problems *benchmark.Problems
	each     func(*record.Value) error
	line     int
	record   []byte
}

// ReadJSONRecords reads JSON Lines, a JSON array, or indented objects one after another.
func ReadJSONRecords(in *bufio.Reader, limits Limits, problems *benchmark.Problems, each func(*record.Value) error) error {
	r := &jsonRecords{in: in, limits: limits, problems: problems, each: each, line: 1}
	head := Peek(in)
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	if bytes.HasPrefix(head, []byte("[")) || string(bytes.TrimSpace(firstLine)) == "{" {
		return r.readNested()
	}
	return r.readLines()
}

// Peek is the start of a text, from its first character that is not white space.
func Peek(in *bufio.Reader) []byte {
	head, _ := in.Peek(WindowSize) // a short text is no error, and a failing one fails again when it is read
	return bytes.TrimSpace(head)
}

func (r *jsonRecords) readLines() error {
	for {
		part, err := r.in.ReadSlice('\n')
		if int64(len(r.record)) <= r.limits.RecordBytes {
			r.record = append(r.record, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if stopped := r.emit(r.line); stopped != nil || err != nil {
			return stopped
		}
		r.line++
	}
}

// readNested follows brackets and strings just far enough to see where each record ends.
func (r *jsonRecords) readNested() error {
	var inArray, inString, escaped, closed bool
	depth, start := 0, 0
	for {
		b, err := r.in.ReadByte()
		if errors.Is(err, io.EOF) {
			if inArray && len(r.record) == 0 {
				r.problems.Addf(r.line, "", "is cut short: the array has no closing ]")
			}
			return r.emit(start)
		} else if err != nil {
			return err
		}
		if b == '\n' {
			r.line++
		}
		if len(r.record) == 0 {
			switch start = r.line; {
			case b == ' ' || b == '\t' || b == '\n' || b == ',':
				continue
			case b == '[' && !inArray && !closed:
				inArray = true
				continue
			case b == ']' && inArray:
				inArray, closed = false, true
				continue
			case b != '{' || closed:
				r.problems.Addf(r.line, "", "is not valid JSON: a record in { } was expected here")
				return ErrStop
			}
		}
		if int64(len(r.record)) <= r.limits.RecordBytes {
			r.record = append(r.record, b)
		}
		switch {
		case escaped:
			escaped = false
		case inString:
			escaped, inString = b == '\\', b != '"'
		case b == '"':
			inString = true
		case b == '{':
			depth++
		case b == '}':
			if depth--; depth == 0 {
				if err := r.emit(start); err != nil {
					return err
				}
			}
		}
	}
}

func (r *jsonRecords) emit(line int) error {
	source := r.record
	r.record = r.record[:0]
	if int64(len(bytes.TrimSuffix(source, []byte("\n")))) > r.limits.RecordBytes {
		r.problems.Addf(line, "", "the record is over the limit of %s", text.Bytes(r.limits.RecordBytes))
		return nil
	}
	// Files joined end to end carry a byte-order mark in the middle.
	source = bytes.TrimSpace(bytes.TrimPrefix(source, []byte("\uFEFF")))
	if len(source) == 0 {
		return nil
	}
	record, ok := record.ParseJSON(source, line, r.limits.Depth, r.problems)
	if !ok || !record.Require() || !record.IsObject() {
		return nil
	}
	return r.each(record)
}
