package geo_test

import (
	"os"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
)

func TestABenchmarkFileMayAbbreviateItsCountries(t *testing.T) {
	content, err := os.ReadFile("testdata/country-abbreviations/benchmark.json")
	if err != nil {
		t.Fatal(err)
	}
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark.json", content), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	codes := lists.Map(b.Prompts, func(p benchmark.Prompt) string { return p.Country })
	if slices.Sort(codes); !slices.Equal(codes, []string{"GQ", "GS", "SS", "VE"}) {
		t.Errorf("the countries are %q", codes)
	}
}
