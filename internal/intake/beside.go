package intake

import (
	"io/fs"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/record"
)

// MediaBeside lists the files beside a results file that its records name. It needs no benchmark, and checks nothing else.
func MediaBeside(file File) (files fs.FS, paths []string) {
	if file.Media == nil {
		return nil, nil
	}
	files = fileformat.EitherForm{Files: file.Media}
	limits := DefaultLimits()
	limits.Samples = 1 << 30 // a table has many rows to a sample
	_, _ = ReadRecords(file, []string{"prompt"}, limits, func(record *record.Value) {
		path, inside := fileformat.CleanPath(strings.TrimSpace(record.Field("media").Raw()))
		if !inside || path == "." || len(paths) > 0 && paths[len(paths)-1] == path {
			return
		}
		if info, err := fs.Stat(files, path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	})
	return files, paths
}
