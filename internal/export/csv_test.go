package export_test

import (
	"strings"
	"testing"

	"cultureboard/internal/export"
)

func TestWriteCSV(t *testing.T) {
	type row struct {
		Model   string             `json:"model"`
		Gap     *float64           `json:"gap,omitempty"`
		Sources []string           `json:"sources"`
		By      map[string]float64 `json:"by"`
		Contact string             `json:"-"`
	}
	var got strings.Builder
	err := export.WriteCSV(&got, []row{
		{Model: "Made-up, \"A\"", Gap: new(-1.0 / 3), Sources: []string{"x", "y"}, By: map[string]float64{"b": 0}, Contact: "private"},
		{Model: "=1+1", By: map[string]float64{"a": 0.5}},
	}, "Made up")
	const want = `model,gap,sources,by.a,by.b,notice
"Made-up, ""A""",-0.3333333333333333,x|y,,0,Made up
'=1+1,,,0.5,,Made up
`
	if err != nil || got.String() != want {
		t.Errorf("%s%v", got.String(), err)
	}
}
