package upstream

import (
	"bytes"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/record"
)

// MaxTextLength bounds a name, phrase or prompt in a data set's JSON.
const MaxTextLength = 2000

const deepest = 32

// Object gives a JSON file's one object to read. Its error lists all that read found wrong with it.
func (f *Folder) Object(path string, read func(*record.Value)) error {
	text, err := f.text(path)
	if err != nil {
		return err
	}
	problems := &benchmark.Problems{File: path}
	readObject(text, 1, problems, read)
	return problems.Err()
}

// Lines gives each object of a JSON Lines file to read. Its error lists all that read found wrong with them.
func (f *Folder) Lines(path string, read func(*record.Value)) error {
	text, err := f.text(path)
	if err != nil {
		return err
	}
	problems := &benchmark.Problems{File: path}
	var lines []int
	for i, line := range bytes.Split(text, []byte("\n")) {
		if len(bytes.TrimSpace(line)) > 0 {
			lines = append(lines, i+1)
			readObject(line, i+1, problems, read)
		}
	}
	if err := problems.Err(); err != nil {
		return err
	}
	return f.checkLength(path, lines)
}

func readObject(source []byte, line int, problems *benchmark.Problems, read func(*record.Value)) {
	if object, ok := record.ParseJSON(source, line, deepest, problems); ok && object.Require() && object.IsObject() {
		read(object)
	}
}

// Country reads a country's name as its code, or gives "" where that is reported as wrong.
func Country(given *record.Value) string {
	spelling := given.RequiredLabel(MaxTextLength)
	if spelling == "" {
		return ""
	}
	code, err := geo.Lookup(spelling)
	if err != nil {
		given.Fail("%v", err)
	}
	return code
}
