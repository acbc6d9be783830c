package synthetic_test

import (
	"slices"
	"testing"

	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/text"
)

func TestBenchmarkHasThePapersShape(t *testing.T) {
	b := synthetic.Benchmark()
	categories := map[string]bool{}
	for i, p := range b.Prompts {
		categories[p.Category] = true
		if at, _ := b.PromptIndex(p.ID); at != i {
			t.Fatalf("%s is out of order", p.ID)
		}
		for _, dimension := range b.DimensionIDs() {
			if n := len(text.Distinct(p.References[dimension])); n != 10 {
				t.Fatalf("%s, %s: %d references", p.ID, dimension, n)
			}
		}
	}
	got := []int{len(b.Prompts), len(b.Countries), len(categories), len(b.Dimensions)}
	if want := []int{576, 16, 9, 5}; !slices.Equal(got, want) {
		t.Errorf("prompts, countries, categories and dimensions: %v, want %v", got, want)
	}
}
