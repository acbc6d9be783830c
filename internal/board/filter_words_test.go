package board_test

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

func TestASubsetIsNamedForWhatItIs(t *testing.T) {
	type names struct{ scope, where string }
	for filter, want := range map[board.Filter]names{
		{Country: "NG", Region: "africa"}:        {"NG", " for Nigeria"},
		{Country: "DE,GH,US"}:                    {"DE,GH,US", " for Germany, Ghana and the United States"},
		{Country: "BJ,DZ,EG,GH,NG"}:              {"BJ,DZ,EG,GH,NG", " for Algeria, Benin, Egypt and 2 other countries"},
		{Region: "caribbean"}:                    {"caribbean", " for countries in the Caribbean"},
		{Region: "asia", Group: benchmark.North}: {"asia/north", " for countries of the North in Asia"},
		{Country: "FR,NG", Region: "africa"}:     {"FR,NG/africa", " for those of France and Nigeria that are in Africa"},
		{Attribute: "time_of_day:7:30"}:          {"all", " with the time of day “7:30”"},
	} {
		if got := (names{filter.Scope(), filter.Where()}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
