package record_test

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

func TestABlankOrMissingCellIsAbsent(t *testing.T) {
	row := record.NewRow(1, []string{" Refused", "blank", "missing"}, []string{"1.0", " "}, &benchmark.Problems{})
	if !row.Field("refused").Bool() || row.Field("blank").Present() || row.Field("missing").Present() {
		t.Error("want true, absent and absent")
	}
}
