package fileformat

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

var jsonStart = regexp.MustCompile(`^(\[\s*)*($|\]|\{)`)

// startsWithKey is stricter, for a text that is more likely a table.
var startsWithKey = regexp.MustCompile(`^(\[\s*)?\{\s*"`)

// StartsAsJSON reports whether a text, without the white space before it, opens JSON records or is empty.
func StartsAsJSON(head []byte) bool { return jsonStart.Match(head) }

// readJSON reads JSON Lines, a JSON array, or indented objects one after another.
func (r Reader) readJSON(in *bufio.Reader) error {
	head := peek(in)
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	if bytes.HasPrefix(head, []byte("[")) || string(bytes.TrimSpace(firstLine)) == "{" {
		return r.readNested(in, false)
	}
	return r.ReadLines(in)
}

// ReadList streams a text that must be one JSON array of records.
func (r Reader) ReadList(in *bufio.Reader) error {
	if !bytes.HasPrefix(peek(in), []byte("[")) {
		return Stop(r.Problems, 1, "must be one list in [ ]")
	}
	return r.readNested(in, true)
}

// ReadObject reads a text that is one JSON object.
func (r Reader) ReadObject(in *bufio.Reader) error {
	source, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(source)) == 0 {
		return Stop(r.Problems, 0, "is empty")
	}
	return r.parseRecord(source, 1)
}

func (r Reader) parseRecord(source []byte, line int) error {
	value, ok := record.ParseJSON(source, line, r.Limits.Depth, r.Problems)
	if !ok || !value.Require() || !value.IsObject() {
		return nil
	}
	return r.Record(value)
}

// ReadLines streams JSON Lines. Each is parsed on its own, so that one bad record does not hide the next.
func (r Reader) ReadLines(in *bufio.Reader) error {
	var source []byte
	for line := 1; ; {
		part, err := in.ReadSlice('\n')
		if int64(len(source)) <= r.Limits.RecordBytes {
			source = append(source, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if stopped := r.emit(source, line); stopped != nil || err != nil {
			return stopped
		}
		source = source[:0]
		line++
	}
}

// readNested follows brackets and strings just far enough to see where each record ends.
// With strict, the commas between records must be right, and an array that ends inside a record is reported as cut
// short, whatever that record's syntax says.
func (r Reader) readNested(in *bufio.Reader, strict bool) error {
	var source []byte
	var inArray, inString, escaped, closed bool
	var previous byte // the last bracket or comma between records, or { for a record
	line, start, depth := 1, 0, 0
	for {
		b, err := in.ReadByte()
		if errors.Is(err, io.EOF) {
			if inArray && (len(source) == 0 || strict) {
				r.Problems.Addf(line, "", "is cut short: the array has no closing ]")
			}
			return r.emit(source, start)
		} else if err != nil {
			return err
		}
		if b == '\n' {
			line++
		}
		if len(source) == 0 {
			start = line
			if b == ' ' || b == '\t' || b == '\n' {
				continue
			}
			if strict && isCommaWrong(previous, b) {
				return Stop(r.Problems, line, "is not valid JSON: a comma is missing or out of place")
			}
			previous = b
			switch {
			case b == ',':
				continue
			case b == '[' && !inArray && !closed:
				inArray = true
				continue
			case b == ']' && inArray:
				inArray, closed = false, true
				continue
			case b != '{' || closed:
				return Stop(r.Problems, line, "is not valid JSON: a record in { } was expected here")
			}
		}
		if int64(len(source)) <= r.Limits.RecordBytes {
			source = append(source, b)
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
			depth--
		}
		if depth == 0 {
			if err := r.emit(source, start); err != nil {
				return err
			}
			source = source[:0]
		}
	}
}

func isCommaWrong(previous, next byte) bool {
	return next == ',' && previous != '{' || next == '{' && previous == '{' || next == ']' && previous == ','
}

func (r Reader) emit(source []byte, line int) error {
	if err := checkNotHopeless(r.Problems); err != nil {
		return err
	}
	if int64(len(bytes.TrimSuffix(source, []byte("\n")))) > r.Limits.RecordBytes {
		r.Problems.Addf(line, "",
			"the record is over the limit of %s; if it holds all of the records, write one on each line",
			text.Bytes(r.Limits.RecordBytes))
		return nil
	}
	// Files joined end to end carry a byte-order mark in the middle.
	source = bytes.TrimSpace(bytes.TrimPrefix(source, []byte("\uFEFF")))
	if len(source) == 0 {
		return nil
	}
	return r.parseRecord(source, line)
}
