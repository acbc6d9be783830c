package intake

import (
	"cmp"
	"io/fs"
	"maps"
	"net/url"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/intake/media"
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
	named := strings.TrimSpace(given.Text())
	switch {
	case len(named) > maxURLLength:
		given.Fail("is over %d characters long", maxURLLength)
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

func readMediaURL(given *record.Value, named string) string {
	address, err := url.Parse(named)
	if err != nil || address.Scheme != "https" || address.Hostname() == "" || address.User != nil {
		given.Fail("must be a path or an https URL without a password, not %s", text.Quote(named))
		return ""
	}
	return address.String()
}

// inspect checks every file that was named, and gives them with where they are.
func (n *namedMedia) inspect(limits media.Limits, problems *benchmark.Problems) ([]benchmark.Media, fs.FS) {
	if len(n.lines) == 0 {
		return nil, nil
	}
	paths := slices.Sorted(maps.Keys(n.lines))
	items, failures := make([]benchmark.Media, len(paths)), make([]error, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		if n.files == nil {
			failures[i] = benchmark.Errorf(benchmark.Invalid,
				"%s is missing: no media came with this file; send both in one zip, or give an https URL", text.Quote(path))
			continue
		}
		group.Go(func() error {
			items[i], failures[i] = media.Inspect(n.files, path, limits)
			return nil
		})
	}
	_ = group.Wait() // every failure is wanted, not only the first
	var found []benchmark.Problem
	for i, failure := range failures {
		if failure != nil {
			found = append(found, benchmark.Problem{Line: n.lines[paths[i]], Field: "media", Cause: failure.Error()})
		}
	}
	slices.SortFunc(found, func(a, b benchmark.Problem) int { return cmp.Compare(a.Line, b.Line) })
	for _, problem := range found {
		problems.Add(problem)
	}
	return items, n.files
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
