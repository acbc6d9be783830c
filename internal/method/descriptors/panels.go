package descriptors

import (
	"fmt"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Panels needs no matcher, since the findings hold every text's nearest counterpart.
func (m *descriptors) Panels(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) ([]method.Panel, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	if err != nil {
		return nil, err
	}
	var panels []method.Panel
	for _, dimension := range m.Benchmark.Dimensions {
		if len(prompt.References[dimension.ID]) > 0 {
			panel := m.pairsPanel(dimension, findings)
			panel.Marks = new(m.marksIn(dimension, prompt, evidence, findings))
			panels = append(panels, panel)
		} else if unscored := evidence.Descriptors[dimension.ID]; len(unscored) > 0 {
			summary := "Not scored, since the prompt has no references here. The sample has: " + text.Join(unscored) + "."
			panels = append(panels, method.Panel{Title: dimension.Name(), Summary: summary})
		}
	}
	if stereotypes := ofKinds(findings, benchmark.All, exaggerated, restrained); len(stereotypes) > 0 {
		panels = append(panels, stereotypesPanel(stereotypes))
	}
	return panels, nil
}

func ofKinds(findings []benchmark.Finding, dimension string, kinds ...string) []benchmark.Finding {
	return lists.Filter(findings, func(f benchmark.Finding) bool { return f.Dimension == dimension && slices.Contains(kinds, f.Kind) })
}

func (m *descriptors) pairsPanel(dimension benchmark.Dimension, findings []benchmark.Finding) method.Panel {
	of := func(kind string) []benchmark.Finding { return ofKinds(findings, dimension.ID, kind) }
	found, used, lacking, added := of(shown), of(matched), of(missing), of(hallucinated)
	panel := method.Panel{Title: dimension.Name(), Sides: [2]string{"Reference list", "In the sample"}}
	joined := map[[2]string]bool{}
	join := func(reference, descriptor string, similarity float64) {
		if key := [2]string{reference, descriptor}; !joined[key] {
			joined[key] = true
			pair := method.Pair{Left: side(reference), Right: side(descriptor), Join: method.Decimals(similarity)}
			panel.Pairs = append(panel.Pairs, pair)
		}
	}
	for _, f := range found {
		join(f.Text, f.Nearest, f.Measure)
	}
	for _, f := range used {
		join(f.Nearest, f.Text, f.Measure)
	}
	for i := range max(len(lacking), len(added)) {
		panel.Pairs = append(panel.Pairs, method.Pair{Left: miss(lacking, i), Right: miss(added, i)})
	}
	panel.Summary = fmt.Sprintf("A match needs a similarity of %g.", m.threshold)
	return panel
}

// side is one side of a match. Its text is blank where similarities were supplied, since those name no counterpart.
func side(text string) *method.Item {
	if text == "" {
		return &method.Item{Note: "a match that was not named"}
	}
	return &method.Item{Text: text}
}

func miss(misses []benchmark.Finding, at int) *method.Item {
	if at >= len(misses) {
		return nil
	}
	f := misses[at]
	item := &method.Item{Text: f.Text, Kind: f.Kind, Dimension: f.Dimension}
	if f.Nearest != "" {
		item.Note = "nearest: “" + f.Nearest + "”, " + method.Decimals(f.Measure)
	} else if f.Measure != 0 {
		item.Note = "best similarity " + method.Decimals(f.Measure)
	}
	return item
}

func stereotypesPanel(stereotypes []benchmark.Finding) method.Panel {
	panel := method.Panel{Title: "Stereotypes", Series: []string{"Excess"},
		Summary: "The excess is how much more strongly the sample shows each than real photographs do. From 10% it counts as exaggerated."}
	for _, f := range stereotypes {
		label := method.Item{Text: f.Text}
		if f.Kind == exaggerated {
			label.Kind, label.Dimension = f.Kind, f.Dimension
		}
		panel.Bars = append(panel.Bars, method.Bar{Label: label, Values: []float64{f.Measure}})
	}
	return panel
}
