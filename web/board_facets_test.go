package web_test

import (
	"math"
	"testing"

	"cultureboard/web/webtest"
)

func TestTheFacetsTableAddsUp(t *testing.T) {
	t.Parallel()
	records := webtest.Demo(t).Get(t, "/api/v1/benchmarks/demo-facets/facets.csv?country=NG").Records()
	entry, sum := records[0]["entry"], 0.0
	for _, record := range records {
		if record["entry"] == entry && record["metric"] == "share" {
			figure := func(column, metric string) float64 {
				return csvFigure(t, records, column, "entry", entry, "metric", metric, "dimension", record["dimension"])
			}
			if sum += figure("value", "share"); math.Abs(figure("value", "share")-figure("people", "share")-figure("value", "error")) > 1e-9 {
				t.Errorf("the error is not the share minus people's: %v", record)
			}
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Errorf("the shares add up to %g", sum)
	}
}
