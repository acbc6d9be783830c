package intake_test

import (
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

func TestDetails(t *testing.T) {
	got, err := intake.CheckDetails(benchmark.Details{Model: "  Made-up\tA ", Relationship: "First Party", Notes: " one\r\ntwo "})
	if want := (benchmark.Details{Model: "Made-up A", Relationship: benchmark.FirstParty, Notes: "one\ntwo"}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	_, err = intake.CheckDetails(benchmark.Details{Model: "--", Variant: strings.Repeat("x", 201), URL: "example.org", Relationship: "thrid-party"})
	hasProblems(t, err, "model: …letter or digit", "variant: …the limit is 200", "url: must be an http", `relationship: …nearest valid value: "third-party"`)
}
