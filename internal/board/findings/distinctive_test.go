package findings_test

import (
	"fmt"
	"slices"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
)

func TestDistinctiveDemotesWhatIsCommonEverywhereAndWhatIsRare(t *testing.T) {
	t.Parallel()
	_, index := kitchen(t, func(country string, n int) (added []string) {
		for text, has := range map[string]bool{"water": true, "salt": n < 90, "yam": country == "NG" && n < 40, "fluke": country == "NG" && n == 0, "butter": country == "FR" && n < 60 || n < 5} {
			if has {
				added = append(added, text)
			}
		}
		return added
	})
	nigeria := findings.Filter{Filter: board.Filter{Country: "NG"}}
	if got := texts(index.List(nigeria, findings.ByCount, 0, 3).Rows); !slices.Equal(got, []string{"water", "salt", "yam"}) {
		t.Errorf("by count: %q", got)
	}
	rows := index.List(nigeria, findings.Distinctive, 0, everything).Rows
	if got := texts(rows); !slices.Equal(got[:2], []string{"yam", "fluke"}) || got[4] != "butter" || rows[1].Contrast.Z > 1.96 {
		t.Errorf("distinctive: %q, the second with %+v", got, rows[1].Contrast)
	}
	// With the prior, the table is 46⅔, 103⅓ against 6⅔, 243⅓: ln 16.484 / √0.18522.
	if yam := rows[0].Contrast; fmt.Sprintf("%.3f %g %d %g", yam.Z, yam.Here.Value, yam.SamplesHere, yam.Elsewhere.Value) != "6.512 0.4 100 0" {
		t.Errorf("yam has %+v", yam)
	}
	rows = index.List(findings.Filter{}, findings.Distinctive, 0, 2).Rows
	if got := []string{rows[0].Text, rows[0].Contrast.Country.Code, rows[1].Text, rows[1].Contrast.Country.Code}; !slices.Equal(got, []string{"butter", "FR", "yam", "NG"}) {
		t.Errorf("with no filter: %q", got)
	}
}
