package upstream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

// Sift is Lines for a large file of which little is wanted. It gives read only the lines that hold the wanted string as a
// whole key or value. The others are only checked and counted, which is much quicker. A line may also be a dictionary as
// Python prints it, within the limits of PythonToJSON.
func (f *Folder) Sift(path, wanted string, read func(*record.Value)) error {
	quoted := []byte(`"` + wanted + `"`)
	return f.readText(path, func(in *bufio.Reader, problems *benchmark.Problems) (lines []int, err error) {
		content, err := io.ReadAll(in)
		line := 0
		for source := range bytes.Lines(content) {
			line++
			source = bytes.TrimSpace(source)
			if len(source) == 0 {
				continue
			}
			lines = append(lines, line)
			if bytes.HasPrefix(source, []byte("{'")) {
				source = []byte(PythonToJSON(string(source)))
			}
			isWanted := bytes.Contains(source, quoted)
			if !isWanted && source[0] == '{' && json.Valid(source) {
				continue
			}
			if source[0] == '{' && !bytes.HasSuffix(source, []byte("}")) {
				problems.Addf(line, "", "the record has no end; the file is cut short")
				continue
			}
			// The full parser says what is wrong with a line, and takes Python's NaN.
			rec, ok := record.ParseJSON(source, line, maxDepth, problems)
			if ok && rec.Require() && rec.IsObject() && isWanted {
				read(rec)
			}
		}
		return lines, err
	})
}
