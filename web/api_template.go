package web

import (
	"bytes"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

// resultsTemplate is a results file with the benchmark's own ids and no evidence.
func resultsTemplate(format string) replyFunc {
	return func(r *request) (reply, error) {
		on, err := r.board()
		if err != nil {
			return reply{}, err
		}
		b := *on.Benchmark
		if len(b.Prompts) == 0 {
			return reply{}, benchmark.Errorf(benchmark.NotFound, "this version of %s has no prompts, so it has no template", b.ID)
		}
		if b.Restricted {
			b.Prompts = slices.Clone(b.Prompts)
			for i := range b.Prompts {
				prompt := &b.Prompts[i]
				prompt.Text, prompt.Questions = "", slices.Clone(prompt.Questions)
				for q := range prompt.Questions {
					prompt.Questions[q].Text = ""
				}
			}
		}
		var body bytes.Buffer
		err = intake.WriteTemplate(&body, &b, format)
		contentType := map[string]string{"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl"}[format]
		return reply{contentType: contentType, body: body.Bytes(), filename: b.ID + "-template." + format}, err
	}
}
