package evaluate

import (
	"context"
	"fmt"
	"sync"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/llm/evaluate/frames"
)

// exhibit is a sample as the judge is shown it: pictures or a text, and not its file's name.
type exhibit struct {
	prompt   *benchmark.Prompt
	medium   string
	text     string
	pictures *batch.Pictures
}

// facts is all that instructions can tell the judge. It has no place for a prompt's text, a reference or an expected
// answer, so no instructions, ours or a user's, can give them away.
type facts struct {
	// Medium is "image", "video" or "text".
	Medium     string
	Dimensions []benchmark.Dimension
	// Most is the most descriptors in a dimension.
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
	keys := make([]string, len(items))
	for i, listed := range items {
		keys[i] = listed.Key
	}
	return keys
}

func (r *run) exhibitOf(ctx context.Context, s *sample) exhibit {
	if r.Benchmark.Modality == textual {
		return exhibit{prompt: s.prompt, medium: textual, text: s.text}
	}
	medium, id := "image", fmt.Sprint(s.media.Hash, " ", r.Side)
	load := func() ([][]byte, error) {
		picture, err := frames.OfImage(s.path, r.Side)
		return [][]byte{picture}, err
	}
	if r.moves(s.path) {
		medium, id = "video", fmt.Sprint(id, " ", r.Frames)
		load = func() ([][]byte, error) { return frames.OfVideo(ctx, s.path, r.Frames, r.Side) }
	}
	return exhibit{prompt: s.prompt, medium: medium, pictures: &batch.Pictures{ID: id, Load: sync.OnceValues(load)}}
}

// consult puts one task about an exhibit to the judge.
func consult[T any](ctx context.Context, r *run, shown exhibit, task string, told facts, shape batch.Shape[T]) (answer T, err error) {
	told.Medium = shown.medium
	question, err := batch.Fill(r.instructions, task, told)
	if err != nil {
		return answer, err
	}
	if question.Pictures = shown.pictures; shown.pictures == nil {
		question = question.About(shown.text)
	}
	return batch.For(ctx, r.judge, question, batch.Verdict(shape))
}
