package study_test

import (
	"fmt"
	"strings"
	"testing"

	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
)

func TestASmallTableCannotMakeAHugeBoard(t *testing.T) {
	sparse := func(prompts int) study.Files {
		var rows strings.Builder
		rows.WriteString("model,country,prompt,fit,look\n")
		for i := range prompts {
			fmt.Fprintf(&rows, "Made-up %dx,FR,p%d,3,3\n", i%study.MaxEntries, i)
		}
		return table(rows.String())
	}
	plan := planOf("ratings", fit, study.Dimension{Header: "look", Low: 1, High: 5})
	refused(t, sparse(20_001), plan, intake.DefaultLimits(), "20,001 prompts")
	refused(t, sparse(10_001), plan, intake.DefaultLimits(), "100 entries, 10,001 prompts and 2 dimensions")
	read(t, sparse(200), plan)
}
