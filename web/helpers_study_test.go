package web_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/url"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/intake/study"
	"cultureboard/web/webtest"
)

// What the hushed study says. All its words have zq, which nothing else on a site has.
const hushedID, hushedTitle, hushedModel, hushedComment = "zq-study", "Zq weddings", "Made-up Zqmodel", "zqcomment"

func csvOf(t *testing.T, rows ...list) []byte {
	t.Helper()
	var table bytes.Buffer
	if err := csv.NewWriter(&table).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	return table.Bytes()
}

// hushedFiles is a zip of ratings of two models, with a picture. The first model has the given score on every prompt.
func hushedFiles(t *testing.T, score, pictureWidth int) webtest.Files {
	rows := []list{{"model", "country", "prompt", "prompt_text", "media", "rater", "score", "comment", "tags"}}
	for _, prompt := range []list{{"France", "fr-dinner"}, {"Nigeria", "ng-dinner"}} {
		rows = append(rows,
			list{hushedModel, prompt[0], prompt[1], "zqprompt", "a.png", "zqrater", fmt.Sprint(score), hushedComment, "zqtag"},
			list{"Made-up Zqother", prompt[0], prompt[1], "zqprompt", "a.png", "zqrater", "1", "", ""})
	}
	return webtest.Files{"table": withPictures(t, string(csvOf(t, rows...)), map[string]int{"a.png": pictureWidth})}
}

func hushedPlan(t *testing.T, change func(*study.Plan)) string {
	t.Helper()
	plan := study.Plan{
		ID: hushedID, Title: hushedTitle, Modality: "image", Method: "ratings", Caveats: list{"zqcaveat"},
		Dimensions: []study.Dimension{{Header: "score", Low: 1, High: 5}},
	}
	if change != nil {
		change(&plan)
	}
	encoded, err := json.Marshal(plan)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func exampleFiles(method string) webtest.Files {
	example := examples.StudyFor(method)
	files := webtest.Files{"table": example.Table}
	if example.References != nil {
		files["references"] = example.References
	}
	return files
}

// formOf is what a browser would send of a page's form as it stands.
func formOf(page *webtest.Response, selector string) url.Values {
	form := url.Values{}
	for _, field := range page.Page().Find(selector).Find("input[name], select[name], textarea[name]").EachIter() {
		value := field.AttrOr("value", field.Text())
		if field.Is("select") {
			value = field.Find("option[selected]").AttrOr("value", field.Find("option").AttrOr("value", ""))
		}
		if !field.Is("[type=radio], [type=checkbox]") || field.Is("[checked]") {
			form.Add(field.AttrOr("name", ""), value)
		}
	}
	return form
}
