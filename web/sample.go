package web

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// sample finds the sample that the address names, or the prompt's first, and lists the ids of its siblings.
func (r *request) sample(withFindings bool) (*components.Scene, catalog.Sample, []string, error) {
	scene, _, err := r.entryScene()
	if err != nil {
		return nil, catalog.Sample{}, nil, err
	}
	if scene.Prompt == nil {
		return nil, catalog.Sample{}, nil, benchmark.Errorf(benchmark.Invalid, "name the sample with ?prompt= and &sample=; the Prompts page leads to each")
	}
	var siblings []string
	wanted := r.link.Get(route.Sample)
	samples, _, err := r.snapshot.Samples(r.ctx, scene.Board.Frame, scene.Entry, scene.Prompt, catalog.SampleQuery{WithFindings: withFindings, Limit: 1, Keep: func(sample catalog.Sample) bool {
		siblings = append(siblings, sample.ID)
		return wanted == "" || text.Fold(sample.ID) == text.Fold(wanted)
	}})
	if err != nil {
		return nil, catalog.Sample{}, nil, err
	}
	if len(samples) == 0 {
		return nil, catalog.Sample{}, nil, benchmark.Errorf(benchmark.NotFound, "%s has no sample %s of prompt %s (valid: %s)",
			scene.Entry.Name(), text.Quote(wanted), text.Quote(scene.Prompt.ID), cmp.Or(text.JoinSome(siblings, maxValuesNamed), "none"))
	}
	return scene, samples[0], siblings, nil
}

func samplePage(r *request) (reply, error) {
	scene, sample, siblings, err := r.sample(true)
	if err != nil {
		return reply{}, err
	}
	panels, err := sample.Panels(scene.Board.Frame)
	if err != nil {
		return reply{}, err
	}
	hint := findings.HintFor(scene.Board.Description, sample.Prompt.ID, sample.ID, sample.Findings)
	return r.page(components.SamplePage(scene, components.SampleFacts{Sample: sample, Panels: panels, Siblings: siblings, Hint: hint.Instruction}))
}

func serveHints(r *request, c echo.Context) error {
	scene, _, err := r.entryScene()
	if err != nil {
		return err
	}
	b := scene.Board
	switch {
	case !findings.HasHints(b.Description) || scene.Entry.Evidence == benchmark.Reported:
		return benchmark.Errorf(benchmark.NotFound, "there are repair hints only for entries with descriptors")
	case b.Benchmark.Restricted:
		return benchmark.Errorf(benchmark.Forbidden, "%s has no licence to be passed on, and an entry's hints would spell out its references. "+
			"Each sample's page shows its own hint, and `cultureboard score --hints` writes them all from your copy", b.Benchmark.Title)
	}
	terms, blocks, err := r.snapshot.Findings(r.ctx, scene.Entry)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentType, "application/jsonl")
	c.Response().Header().Set(echo.HeaderContentDisposition, attachment(b.Benchmark.ID+"-"+scene.Entry.ID+"-hints.jsonl"))
	c.Response().WriteHeader(http.StatusOK)
	out := json.NewEncoder(c.Response())
	return findings.Hints(b.Description, terms, blocks, func(hint findings.Hint) error {
		hint.Notice = provenanceOf(b).Notice
		return out.Encode(hint)
	})
}
