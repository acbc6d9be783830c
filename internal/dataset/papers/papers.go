// Package papers holds what a new database starts with: the benchmarks known from their papers, and their figures.
package papers

import "embed"

//go:embed benchmarks/*.json figures.csv
var files embed.FS

// File is a named file in one of the formats that intake reads.
type File struct {
	Name    string
	Content []byte
}

// Benchmarks lists the benchmark files, in the order in which readers see them.
func Benchmarks() []File {
	ids := []string{"cultivate", "culturescore", "culturalframes", "cultural-authenticity", "culturevidbench", "dishes-images"}
	benchmarks := make([]File, len(ids))
	for i, id := range ids {
		benchmarks[i] = embedded("benchmarks/" + id + ".json")
	}
	return benchmarks
}

// Figures is the table of reported figures for all of the Benchmarks.
func Figures() File { return embedded("figures.csv") }

func embedded(name string) File {
	content, err := files.ReadFile(name)
	if err != nil {
		panic(err) // The files are fixed at compile time.
	}
	return File{Name: name, Content: content}
}
