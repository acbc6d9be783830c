// Package papers holds what a new database starts with: the benchmarks known from their papers, and their figures.
package papers

import (
	"embed"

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

// Figures is the table of reported figures for all of the Benchmarks.
func Figures() File { return embedded("figures.csv") }

func embedded(name string) File {
	content, err := files.ReadFile(name)
	if err != nil {
		panic(err) // The files are fixed at compile time.
	}
	return File{Name: name, Content: content}
}
