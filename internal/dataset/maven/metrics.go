package maven

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// aspect is one of the judge's questions. Its name is the one in the authors' columns.
type aspect struct {
	name      string
	dimension benchmark.Dimension
}

var aspects = []aspect{
	{"person", benchmark.Dimension{ID: "identity", Title: "Identity"}},
	{"location", benchmark.Dimension{ID: "context", Title: "Context"}},
	{"action", benchmark.Dimension{ID: "behavior", Title: "Behaviour"}},
}

func (a aspect) textColumn() string { return a.name + "_cultural_relevance" }

// scoreColumn is of the judging pass that all four variants had; the vlm_v_* columns are of another.
func (a aspect) scoreColumn() string { return "vlm_" + a.name + "_score" }

// externalMetrics are two of EvalCrafter's scores, and CLIP's cosine.
var externalMetrics = []struct {
	column    string
	low, high float64
}{{"Visual_Quality", 0, 100}, {"Temporal_Consistency", 0, 100}, {"overall_avg", -1, 1}}

func metricsPath(variant string) string { return "iter_t2v/thesis_results/metrics_" + variant + ".csv" }

func metricsColumns() []string {
	columns := []string{"video_path"}
	for _, a := range aspects {
		columns = append(columns, a.textColumn(), a.scoreColumn())
	}
	for _, metric := range externalMetrics {
		columns = append(columns, metric.column)
	}
	return columns
}

// metricsReader joins the variants' tables to the videos, and gathers the prompts on which they must agree.
type metricsReader struct {
	folder  *upstream.Folder
	videos  map[string]*video
	prompts map[string]benchmark.Prompt
}

func (r metricsReader) read(v variant) (run benchmark.Run, err error) {
	rows, err := r.folder.Table(metricsPath(v.name), metricsColumns()...)
	if err != nil {
		return run, err
	}
	seen := map[string]bool{}
	for _, row := range rows {
		path := row.Field("video_path")
		id := videoID(path.Prose())
		switch shown := r.videos[id]; {
		case shown == nil:
			path.Fail("%s has no video %s", metadataPath, text.Quote(id))
		case shown.pipeline != v.pipeline:
			path.Fail("the video %s is of the pipeline %s, not %q", text.Quote(id), text.Quote(shown.pipeline), v.pipeline)
		case seen[id]:
			path.Fail("the video %s is given twice", text.Quote(id))
		case !shown.mixed:
			sample, err := r.readSample(row, id)
			if err == nil && sample.Media != "" {
				run.Media, err = r.folder.Media(sample.Media)
			}
			if err != nil {
				return run, err
			}
			run.Samples = append(run.Samples, sample)
		}
		seen[id] = true
	}
	slices.SortFunc(run.Samples, benchmark.CompareSamples)
	return run, cmp.Or(r.folder.Err(), r.checkAllSeen(v, seen))
}

func (r metricsReader) checkAllSeen(v variant, seen map[string]bool) error {
	for _, id := range slices.Sorted(maps.Keys(r.videos)) {
		if r.videos[id].pipeline == v.pipeline && !seen[id] {
			return benchmark.Errorf(benchmark.Invalid, "%s: no row has the video %s, which %s lists",
				metricsPath(v.name), text.Quote(id), metadataPath)
		}
	}
	return nil
}

func (r metricsReader) readSample(row *record.Value, id string) (benchmark.Sample, error) {
	prompt, scale := r.videos[id].prompt, &benchmark.Scale{1, 5}
	answers := map[string]*float64{}
	for _, a := range aspects {
		wording := row.Field(a.textColumn()).RequiredLabel(upstream.MaxTextLength)
		prompt.Questions = append(prompt.Questions, benchmark.Question{ID: a.name, Dimension: a.dimension.ID, Text: wording, Scale: scale})
		score, _ := row.Field(a.scoreColumn()).RequiredNumber(scale[0], scale[1])
		answers[a.name] = &score
	}
	if earlier, seen := r.prompts[prompt.ID]; seen && !reflect.DeepEqual(earlier, prompt) {
		row.Field("video_path").Fail("the prompt %s has other questions, wording, culture or type of action than for an earlier video",
			text.Quote(prompt.Text))
	}
	r.prompts[prompt.ID] = prompt
	sample := benchmark.Sample{Prompt: prompt.ID, ID: id, Media: r.videos[id].media, External: map[string]float64{}}
	for _, metric := range externalMetrics {
		sample.External[metric.column], _ = row.Field(metric.column).RequiredNumber(metric.low, metric.high)
	}
	return benchmark.WithEvidence(sample, questions.Evidence{Answers: answers})
}
