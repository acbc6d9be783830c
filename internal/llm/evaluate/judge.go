package evaluate

import (
	"context"
	"fmt"
	"sync"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/evaluate/frames"
)

// judgeInput is a sample as the judge is shown it: pictures or a text, and not its file's name.
type judgeInput struct {
	prompt   *benchmark.Prompt
	medium   string
	text     string
	pictures *batch.Pictures
}

// templateData is all that instructions can tell the judge. It has no field for a prompt's text, a reference or an
// expected answer, so no instructions can give them away. Users' templates rely on the fields' names.
type templateData struct {
	// Medium is "image", "video" or "text".
	Medium     string
	Dimensions []benchmark.Dimension
	// Most is the maximum number of descriptors in a dimension.
	Most int
	// Items is the questions or the stereotypes. Country comes only with questions.
	Items   []item
	Country string
}

type item struct {
	// Key is a number in place of an id, which could hint at the answer.
	Key, Text string
	Scale     *benchmark.Scale
}

func keysOf(items []item) []string {
	return lists.Map(items, func(listed item) string { return listed.Key })
}

func (r *run) inputFor(ctx context.Context, s *sample) judgeInput {
	if r.Benchmark.Modality == textModality {
		return judgeInput{prompt: s.prompt, medium: textModality, text: s.text}
	}
	medium, id := "image", fmt.Sprint(s.media.Hash, " ", r.Side)
	load := func() ([][]byte, error) {
		picture, err := frames.OfImage(s.path, r.Side)
		return [][]byte{picture}, err
	}
	if r.isVideo(s) {
		medium, id = "video", fmt.Sprint(id, " ", r.Frames)
		load = func() ([][]byte, error) { return frames.OfVideo(ctx, s.path, r.Frames, r.Side) }
	}
	return judgeInput{prompt: s.prompt, medium: medium, pictures: &batch.Pictures{ID: id, Load: sync.OnceValues(load)}}
}

// callJudge puts one task about a sample to the judge.
func callJudge[T any](
	ctx context.Context, r *run, input judgeInput, task string, data templateData, shape batch.Shape[T],
) (answer T, err error) {
	data.Medium = input.medium
	question, err := r.instructions.Fill(task, data)
	if err != nil {
		return answer, err
	}
	question.Pictures = input.pictures
	if input.pictures == nil {
		question = question.About(input.text)
	}
	return batch.Query(ctx, r.judge, question, batch.Verdict(shape))
}
