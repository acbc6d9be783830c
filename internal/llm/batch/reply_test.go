package batch

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOnlyWhatFollowsTheReasoningIsTheAnswer(t *testing.T) {
	for reply, want := range map[string]string{
		" Bread. ":                             "Bread.",
		"Hm.\n</think>\n\nBread.":              "Bread.",
		"<think>Hm.</think>Bread.":             "Bread.",
		"<think>Hm.</think>Or?</think>Bread.":  "Bread.",
		"[THINK]Hm.[/THINK]Bread.":             "Bread.",
		"<thought>Hm.</thought>Bread.":         "Bread.",
		"◁think▷Hm.◁/think▷Bread.":             "Bread.",
		"```json\n[\"</think>\"]\n```":         "```json\n[\"</think>\"]\n```",
		"Hm.</think>":                          "",
		"\n<think>Hm, and on it goes":          "",
		`{"objects": ["a sign: </think> it"]}`: `{"objects": ["a sign: </think> it"]}`,
	} {
		if got := withoutReasoning(reply); got != want {
			t.Errorf("%q gave %q", reply, got)
		}
	}
}

func TestAnObjectIsFoundInAnyProseAndNeverGuessedAt(t *testing.T) {
	shape := Verdict(Choice("a } b", `{"c": 1}`, "d"))
	prose := rapid.StringMatching("([a-z \n.:`\"}\\[\\]]|\\{x|\\{12:30\\}|\\{color: red\\})*")
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SampledFrom([]string{"a } b", `{"c": 1}`}).Draw(t, "answer")
		quoted, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		object := `{"can_judge": true, "answer": ` + string(quoted) + "}"
		const other = `{"can_judge": true, "answer": "d"}`
		before, after := prose.Draw(t, "before"), prose.Draw(t, "after")
		for _, reply := range []string{
			before + object + after, object + before + strings.Replace(object, " ", "\n", 1), other + "</think>" + before + object,
			`$\frac{1}{\text{two}}$` + before + object,
		} {
			if got, err := shape.parse(withoutReasoning(reply)); got != want || err != nil {
				t.Fatalf("%q gave %q, %v", reply, got, err)
			}
		}
		broken := object[:rapid.IntRange(2, len(object)-1).Draw(t, "cut")]
		for _, reply := range []string{
			other + before + object, before + broken, other + before + broken, `{"draft": ` + object,
			strings.TrimSuffix(object, "}") + ",}" + before + other, other + before + strings.ReplaceAll(object, `"`, "'"),
			other + before + `{can_judge: true, answer: "a } b"}`, other + before + strings.TrimSuffix(object, "}") + ", ...}",
			other + before + strings.ReplaceAll(object, `"`, "“"), other + before + strings.ReplaceAll(object, `"`, `\"`),
			other + before + "{\n// corrected\n" + object[1:], other + before + `{can_judge = true, answer = "a } b"}`,
			other + before + "{Answer: no}", other + before + `$\boxed{\text{ANSWER: no}}$`,
		} {
			if got, err := shape.parse(reply); err == nil {
				t.Fatalf("%q gave %q", reply, got)
			}
		}
	})
}

func TestADraftIsNotTakenWhereALooseCorrectionFollowsIt(t *testing.T) {
	shape := Verdict(Object([]string{"1", "cuisine"}, func(int) Shape[[]map[string]float64] {
		return List(Each([]string{"shown"}, YesNo()), 0, 1)
	}))
	const draft = `{"can_judge": true, "answer": {"1": [], "cuisine": [{"shown": "yes"}]}}`
	for after, taken := range map[string]bool{
		`So $\frac{1}{2}$ is {cuisine}.`:      true,
		"Corrected: {cuisine: []}":            false,
		"{\n// corrected\n1 = []}":            false,
		"Rather {**Shown**: no}":              false,
		"{can_judge：false}":                   false,
		"Of {cuisine, attire}, on {0, 1, 2}.": true,
		`$\text{Final answer above}$`:         true,
		"{can_judge false}":                   false,
		"{answer is no}":                      false,
		"{canJudge: false}":                   false,
	} {
		if _, err := shape.parse(draft + after); (err == nil) != taken {
			t.Errorf("with %q after the verdict: %v", after, err)
		}
	}
}
