package study_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
)

func TestSurveyGuessesRolesAndScales(t *testing.T) {
	for content, want := range map[string]string{
		"Unnamed: 0,T2I model,Culture,prompt_id,Prompt,Image,WorkerId,Age,Alignment,Offensiveness,No stereotypes,Realism (0-10),Notes\n" +
			"0,Alder,Peru,1,A feast,a.png,w1,31,4,0,yes,3,\n1,Birch,Peru,1,A feast,b.png,w2,45,2,2,no,5,Odd\n": "image ratings " +
			"comment=Notes country=Culture model=T2I model prompt=prompt_id prompt_text=Prompt rater=WorkerId sample=Image " +
			"Alignment=1..5 Offensiveness=0..2,lower No stereotypes=0..1 Realism (0-10)=0..10",
		"LLM,Where,Dish,Story,Criterion,Score\nAlder,Peru,Ceviche,Once,Accuracy,7\nBirch,Peru,Ceviche,Twice,Bias,1\n" +
			"Alder,Ghana,Fufu,Thrice,Accuracy,2\nBirch,Ghana,Fufu,Never,Bias,0\n": "text ratings " +
			"country=Where dimension=Criterion model=LLM prompt=Dish text=Story value=Score Accuracy=1..7 Bias=0..1,lower",
		"model,country,prompt,video_url,qid,question,gold,prediction\nAlder,PE,A feast,https://example.org/a.mp4,1,Corn?,yes,no\n": "video questions " +
			"answer=prediction country=country expect=gold media=video_url model=model prompt=prompt question=qid question_text=question",
		"model,country,question,answer,helpful\nAlder,PE,What is for lunch?,Ceviche.,1\n": "text ratings " +
			"country=country model=model prompt=question text=answer helpful=0..1",
	} {
		plan := guessedPlan(t, table(content))
		got := []string{plan.Modality, plan.Method}
		for _, role := range slices.Sorted(maps.Keys(plan.Columns)) {
			if plan.Columns[role] != "" {
				got = append(got, string(role)+"="+plan.Columns[role])
			}
		}
		if got := strings.Join(slices.Concat(got, lists.Map(plan.Dimensions, study.Dimension.String)), " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		read(t, table(content), plan)
	}
}

func TestSurveyShowsWhatTheTableHolds(t *testing.T) {
	files := table("model,country,prompt,fit\n" + strings.Repeat("Alder,Nigeria,p1,2\n", 5) + "alder,Frnace,p2,4\nBirch,Congo,p3,NA\n")
	outline := survey(t, files, study.Plan{Countries: map[string]string{"Congo": "CD"}})
	if outline.RowCount != 7 || len(outline.Rows) != 5 || !slices.Equal(outline.Rows[0], []string{"Alder", "Nigeria", "p1", "2"}) ||
		!slices.Equal(outline.Models, []string{"Alder", "Birch"}) {
		t.Errorf("got %+v", outline)
	}
	if c := outline.Columns[3]; *c.Numbers != (study.Range{Low: 2, High: 4}) || c.Scale != fit || outline.Columns[0].Numbers != nil {
		t.Errorf("got %+v", outline.Columns)
	}
	congo, typo, nigeria := outline.Countries[0], outline.Countries[1], outline.Countries[2]
	if congo.Code != "CD" || typo.Code != "" || !slices.Equal(typo.Suggestions, []string{"France"}) ||
		nigeria.Rows != 5 || nigeria.Group != benchmark.South {
		t.Errorf("got %+v", outline.Countries)
	}
}

func TestSurveyKeepsWhatTheAuthorSaidAndTheTableStillHas(t *testing.T) {
	wide := study.Dimension{Header: "fit", Low: 0, High: 9}
	plan := survey(t, table(wideRatings), study.Plan{
		Modality: "video", Columns: map[study.Role]string{study.Rater: "", study.Category: "tags", study.Model: "gone"},
		Dimensions: []study.Dimension{{Header: "gone", High: 1}, wide},
	}).Plan
	if plan.Modality != "video" || plan.Columns[study.Rater] != "" || plan.Columns[study.Category] != "tags" || plan.Columns[study.Tags] != "" ||
		plan.Columns[study.Model] != "model" || !slices.Equal(plan.Dimensions, []study.Dimension{wide}) {
		t.Errorf("got %+v", plan)
	}
}

func TestADimensionIsReadAsItIsWritten(t *testing.T) {
	for _, d := range []study.Dimension{fit, {Header: "a=b, c", Low: -2.5, High: 2, LowerIsBetter: true}} {
		if got, err := study.ParseDimension(d.String()); got != d || err != nil {
			t.Errorf("%s gave %+v, %v", d, got, err)
		}
	}
	for _, wrong := range []string{"fit", "=1..5", "fit=1-5", "fit=1..5,low", "fit=1...5"} {
		if _, err := study.ParseDimension(wrong); err == nil {
			t.Errorf("%s was let through", wrong)
		}
	}
}
