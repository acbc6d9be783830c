package benchmark_test

import (
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
)

func TestAChangeToAReplacedVersionDoesNotMoveTheHead(t *testing.T) {
	history := benchmark.History{{ID: 1, VersionID: 1, Default: true}, {ID: 2, VersionID: 2, Default: true}, {ID: 3, VersionID: 1}}
	if history.Head().ID != 2 || !slices.Equal(history.Versions(), benchmark.History{history[2], history[1]}) {
		t.Error(history.Head(), history.Versions())
	}
}
