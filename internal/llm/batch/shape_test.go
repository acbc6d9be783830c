package batch

import (
	"encoding/json"
	"testing"

	"cultureboard/internal/benchmark"
)

func TestOnlyBoundsAreTakenOutOfASchema(t *testing.T) {
	names := []string{`a,"maximum":1`, "minimum"}
	bounded, err := json.Marshal(Each(names, List(Number(benchmark.Scale{-1e-7, 1e21}), 1, 3)).schema)
	if err != nil {
		t.Fatal(err)
	}
	list := schema{Type: "array", Items: &schema{Type: "number"}}
	want, err := json.Marshal(objectOf(names, []schema{list, list}))
	if got := withoutBounds(bounded); string(got) != string(want) || err != nil {
		t.Errorf("got %s, want %s (%v)", got, want, err)
	}
}
