package upstream

import (
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

func TestPictureURL(t *testing.T) {
	for given, want := range map[string]string{
		"https://pictures.test/a b/é.png":        "https://pictures.test/a%20b/%C3%A9.png",
		"https://pictures.test/e\u0301.png":      "https://pictures.test/%C3%A9.png",
		"https://pictures.test/%C3%A9.png":       "https://pictures.test/%C3%A9.png",
		"http://pictures.test/a.png":             "",
		"https://pictures.test.other.test/a.png": "",
		"https://me@pictures.test/a.png":         "",
		"a.png":                                  "",
		"":                                       "",
	} {
		problems := &benchmark.Problems{}
		cell := record.NewRow(2, []string{"url"}, []string{given}, problems).Field("url")
		if got := PictureURL(cell, "pictures.test").String(); got != want || (problems.Count == 1) != (want == "") {
			t.Errorf("%q gave %q and %v", given, got, problems.Err())
		}
	}
}
