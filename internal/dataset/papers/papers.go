// Package papers holds what a new database starts with: the benchmarks known from their papers, and their figures.
package papers

import (
	"embed"
	"encoding/json"
)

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
		benchmarks[i] = Benchmark(id)
	}
	return benchmarks
}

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

// IDs lists the ids of the papers' benchmarks.
func IDs() (ids []string, err error) {
	for _, file := range Benchmarks() {
		var named struct {
			ID string `json:"id"`
		}
		if err := json.Unmarshal(file.Content, &named); err != nil {
			return nil, err
		}
		ids = append(ids, named.ID)
	}
	return ids, nil
}
