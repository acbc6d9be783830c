package geo

import (
	"slices"
	"testing"
)

func TestSearch(t *testing.T) {
	for query, want := range map[string][]string{
		"niger":    {"NE", "NG"},
		"GUINEA":   {"GN", "GW", "GQ", "PG"},
		"sudan":    {"SD", "SS"},
		"korea":    {"KP", "KR"},
		"cote d'i": {"CI"},
		"türk":     {"TR", "TM", "TC"},
		"swazi":    {"SZ"},
		"st. kit":  {"KN"},
		"NGA":      {"NG", "HU", "SG", "TO"},
		"atlantis": nil,
		" ":        Codes(),
	} {
		if got := Search(query); !slices.Equal(got, want) {
			t.Errorf("Search(%q) = %v, want %v", query, got, want)
		}
	}
}
