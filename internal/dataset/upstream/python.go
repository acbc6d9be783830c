package upstream

import (
	"bufio"
	"io"
	"regexp"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/record"
)

var (
	// pythonString matches strings in either kind of quotes, so that a quote inside one starts no other.
	pythonString = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`)
	// jsonEscapes passes over \\ and \" as pairs, so that their second halves are not read again.
	jsonEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, `\x`, `\u00`)
)

// PythonToJSON rewrites the strings of Python's lists and dictionaries as JSON's, on the same lines. What else JSON lacks,
// such as None or a tuple, stays as it is, for the JSON parser to refuse.
func PythonToJSON(source string) string {
	return pythonString.ReplaceAllStringFunc(source, func(literal string) string {
		return `"` + jsonEscapes.Replace(literal[1:len(literal)-1]) + `"`
	})
}

// PythonLines is Lines for a file whose lines may also be dictionaries of strings and numbers, as Python prints them.
func (f *Folder) PythonLines(path string, read func(*record.Value)) error {
	parse := func(format fileformat.Reader, in *bufio.Reader) error {
		source, err := io.ReadAll(in)
		if err != nil {
			return err
		}
		return format.ReadLines(bufio.NewReader(strings.NewReader(PythonToJSON(string(source)))))
	}
	return f.readRecords(path, parse, read)
}
