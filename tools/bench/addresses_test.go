//go:build linux

package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/text"
)

func TestALongBoardIsAskedForEveryKindOfPageAndNeverTwiceForOne(t *testing.T) {
	for _, method := range synthetic.Methods {
		frame, err := board.NewFrame(synthetic.BenchmarkOf(method))
		if err != nil {
			t.Fatal(err)
		}
		a := &addresses{random: rand.New(rand.NewPCG(1, 2)), frame: frame, given: map[string]bool{}}
		a.entries = []listedRow{{Entry: "one", Model: "Synthetic 01"}, {Entry: "two", Model: "Synthetic 02"}}
		kinds := strings.Fields("/gap /robustness /validity /gallery /compare /prompts/ /sample /models/ /countries/ /cards/ /facets")
		if len(frame.Kinds) > 0 {
			a.findings = []listedRow{{Kind: frame.Kinds[0].ID, Descriptor: "made up"}}
			kinds[len(kinds)-1] = "/failures"
		}
		paths := a.ofEveryKind(200)
		if distinct := len(text.Distinct(paths)); distinct != 200 {
			t.Errorf("%s: %d distinct addresses", method, distinct)
		}
		for _, kind := range kinds {
			if !slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(path, kind) }) {
				t.Errorf("%s: no address has %s", method, kind)
			}
		}
	}
}
