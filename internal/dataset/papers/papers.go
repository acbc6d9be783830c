// Package papers holds what every site is given: the benchmarks known from their papers, and their figures.
package papers

import (
	"bytes"
	"embed"
	"regexp"
	"slices"

	"cultureboard/internal/lists"
)

//go:embed benchmarks/*.json figures.csv
var files embed.FS

// File is a named file in one of the formats that intake reads.
type File struct {
	Name    string
	Content []byte
}

// IDs lists the benchmarks, in the order in which readers see them. Each names its file.
func IDs() []string {
	return []string{"cultivate", "culturescore", "culturalframes", "cultural-authenticity", "culturevidbench", "dishes-images"}
}

// Benchmarks lists their files.
func Benchmarks() []File { return lists.Map(IDs(), Benchmark) }

// Benchmark is the file of one of the Benchmarks.
func Benchmark(id string) File { return embedded("benchmarks/" + id + ".json") }

var label = regexp.MustCompile(`^paper(-\d+)?$`)

// IsLabel reports whether a version's label is of the kind that the Benchmarks have: "paper" or, once a release has
// changed the file, "paper-2" and so on.
func IsLabel(version string) bool { return label.MatchString(version) }

// Figures is the table of reported figures for all of the Benchmarks. Rows are only ever added, at its end.
func Figures() File { return embedded("figures.csv") }

// EarlierFigures is the table as each earlier release shipped it. By these a site tells the figures that it was given,
// which fuller ones replace, from those that a maintainer put in.
func EarlierFigures() []File {
	linesShipped := []int{171}
	table := Figures()
	lines := slices.Collect(bytes.Lines(table.Content))
	return lists.Map(linesShipped, func(count int) File {
		return File{Name: table.Name, Content: slices.Concat(lines[:count]...)}
	})
}

func embedded(name string) File {
	content, err := files.ReadFile(name)
	if err != nil {
		panic(err) // The files are fixed at compile time.
	}
	return File{Name: name, Content: content}
}
