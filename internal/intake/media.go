package intake

import (
	"cmp"
	"io/fs"
	"net/url"
	"regexp"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// pathHandling is what becomes of a record's media path.
type pathHandling int

const (
	checkPaths pathHandling = iota
	dropPaths
	trustPaths
)

// namedMedia gathers the files that records name, to check each once.
type namedMedia struct {
	paths pathHandling
	files fs.FS
	// lines is the first line that names each path.
	lines map[string]int
}

func newNamedMedia(file File) *namedMedia {
	named := &namedMedia{lines: map[string]int{}}
	if file.IgnoreMedia {
		named.paths = dropPaths
	}
	if file.Media != nil {
		named.files = fileformat.EitherForm{Files: file.Media}
	}
	return named
}

// hasScheme leaves out one-letter schemes, which are Windows drives.
var hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:`)

func (n *namedMedia) read(given *record.Value) string {
	named := strings.Clone(strings.TrimSpace(given.Text())) // the copy lets go of any padding
	switch {
	case !fitsMediaLength(given, named):
		return ""
	case hasScheme.MatchString(named):
		return readMediaURL(given, named)
	case named == "" || n.paths == dropPaths:
		return ""
	case n.paths == trustPaths:
		return named
	}
	path, inside := fileformat.CleanPath(named)
	if !inside || hasScheme.MatchString(path) {
		given.Fail("%s leads outside the results' folder; give a path within it, such as images/1.png", text.Quote(named))
		return ""
	}
	n.lines[path] = min(cmp.Or(n.lines[path], given.Line()), given.Line())
	return path
}

func fitsMediaLength(given *record.Value, named string) bool {
	if len(named) > maxURLLength {
		given.Fail("is over %d characters long", maxURLLength)
	}
	return len(named) <= maxURLLength
}

// ReadMediaURL reads a record's link to a picture or a video. It gives "" for one that it reports as wrong.
func ReadMediaURL(given *record.Value) string {
	named := strings.TrimSpace(given.Text())
	if !fitsMediaLength(given, named) {
		return ""
	}
	return readMediaURL(given, named)
}

func readMediaURL(given *record.Value, named string) string {
	address, err := url.Parse(named)
	if err != nil || address.Scheme != "https" || address.Hostname() == "" || address.User != nil {
		given.Fail("must be a path or an https URL without a password, not %s", text.Quote(named))
		return ""
	}
	return address.String()
}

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
