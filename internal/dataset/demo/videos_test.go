package demo_test

import (
	"cmp"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/questions"
)

func credit(q benchmark.Question, answer *float64) (earned float64, kind string) {
	switch {
	case answer == nil:
		return 0, "null"
	case q.Scale != nil:
		return (*answer - q.Scale[0]) / (q.Scale[1] - q.Scale[0]), "scale"
	case q.Expect == "no":
		return 1 - *answer, "expect no"
	case *answer > 0 && *answer < 1:
		return *answer, "probability"
	case q.Weight > 1:
		return *answer, "weighted"
	default:
		return *answer, "yes or no"
	}
}

func TestVideoModelsHaveTheirCharacters(t *testing.T) {
	made := bundle(t, "demo-videos")
	b := made.Benchmark
	figures, kinds := map[string]figure{}, map[string]int{}
	var people judged
	for _, run := range made.Runs {
		scores, byDimension := map[string][]float64{}, map[string][]float64{}
		for _, sample := range run.Samples {
			answers := evidenceOf[questions.Evidence](t, sample).Answers
			earned, possible := map[string]float64{}, map[string]float64{}
			for _, q := range promptOf(t, b, sample).Questions {
				value, kind := credit(q, answers[q.ID])
				earned[q.Dimension] += value * cmp.Or(q.Weight, 1)
				possible[q.Dimension] += cmp.Or(q.Weight, 1)
				if !sample.Refused {
					kinds[kind]++
				}
			}
			var score float64
			for _, dimension := range b.DimensionIDs() {
				value := earned[dimension] / possible[dimension]
				byDimension[dimension] = append(byDimension[dimension], value)
				score += value / float64(len(b.Dimensions))
			}
			scores[sample.Prompt] = append(scores[sample.Prompt], score)
			people.add(sample, sample.Human, score)
		}
		figures[run.Details.Model] = recount(b, scores)
		t.Logf("%s: %+.3v", run.Details.Model, figures[run.Details.Model])
		if mean(byDimension["behavior"]) > min(mean(byDimension["identity"]), mean(byDimension["context"]))-0.1 {
			t.Errorf("%s does not find behaviour hardest", run.Details.Model)
		}
	}
	if len(kinds) != 6 {
		t.Errorf("kinds of answer: %v", kinds)
	}
	people.checkHeadlineFollowsPeopleBest(t)
	checkPrettiestIsLast(t, made.Runs, figures)
}
