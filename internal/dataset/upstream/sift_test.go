package upstream

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/record"
)

func sift(content string) (said []string, err error) {
	folder := NewFolder(fstest.MapFS{"lines": {Data: []byte(content)}}, []File{{Path: "lines", Rows: 3}})
	err = folder.Sift("lines", "en", func(rec *record.Value) { said = append(said, rec.Field("said").Text()) })
	return said, err
}

const twoWanted = `{"lang": "en", "said": "it's"}` + "\r\n\n" + `{'lang': 'en', 'said': 'a "b"'}` + "\n"

func TestSiftGivesTheWantedLines(t *testing.T) {
	for _, other := range []string{`{"lang": "fr", "said": "then"}`, `{'lang': 'fr'}`, `{"lang": NaN}`} {
		if said, err := sift(twoWanted + other); err != nil || !slices.Equal(said, []string{"it's", `a "b"`}) {
			t.Errorf("with %s: %q, %v", other, said, err)
		}
	}
}

func TestSiftChecksTheOtherLinesToo(t *testing.T) {
	for _, other := range []string{`{"lang": "f`, `{'lang': 'f`, `{'lang': None}`, `{'lang': 'f' 'r'}`, `["fr"]`, `null`, `lang=fr`} {
		if _, err := sift(twoWanted + other); err == nil || !strings.Contains(err.Error(), "line 4") {
			t.Errorf("with %s: %v", other, err)
		}
	}
	if _, err := sift(twoWanted); err == nil || !strings.Contains(err.Error(), "ends after 2 rows") {
		t.Errorf("cut at a line's end: %v", err)
	}
}
