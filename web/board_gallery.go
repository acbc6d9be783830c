package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// galleryPage shows the models' pictures or, on a board that has none, those that the models were given.
func galleryPage(r *request, v *view.View) (reply, error) {
	if err := v.Choose(route.Sort, []string{"worst", "best"}); err != nil {
		return reply{}, err
	}
	bestFirst := v.Link.Get(route.Sort) == "best"
	lines := v.Board.PromptLines(v.Entries(), v.Query, v.Link.Get(route.Search))
	if !v.Board.HasMedia() && v.Board.HasInputs() {
		return inputsPage(r, v, lines, bestFirst)
	}
	pictures, err := r.snapshot.Pictures(r.ctx, v.Board.Frame, v.Entries(), lines, v.Figure, bestFirst)
	if err != nil {
		return reply{}, err
	}
	facts := galleryFacts(v, lists.Map(pictures, func(picture catalog.Picture) board.Estimate { return picture.Value }))
	for _, picture := range view.PageOf(facts.Paging, pictures) {
		sample, err := r.snapshot.SampleOf(r.ctx, v.Board.Frame, picture)
		if err != nil {
			return reply{}, err
		}
		facts.Samples = append(facts.Samples, components.ScoredSample{Sample: sample, Value: picture.Value})
	}
	return r.page(components.GalleryPage(v, facts))
}

func inputsPage(r *request, v *view.View, lines []board.PromptLine, bestFirst bool) (reply, error) {
	lines = slices.DeleteFunc(lines, func(line board.PromptLine) bool { return line.Prompt.Input == nil })
	if bestFirst {
		if err := board.SortPrompts(lines, v.Figure.Better, "easiest"); err != nil {
			return reply{}, err
		}
	}
	facts := galleryFacts(v, lists.Map(lines, func(line board.PromptLine) board.Estimate { return line.Mean }))
	facts.OfInputs, facts.Inputs = true, view.PageOf(facts.Paging, lines)
	return r.page(components.GalleryPage(v, facts))
}

// galleryFacts takes the figures of all pages' pictures, in their order.
func galleryFacts(v *view.View, values []board.Estimate) components.GalleryFacts {
	facts := components.GalleryFacts{Paging: v.Paging(len(values), pictureList), BesideNote: v.BesideNote(v.Entries()...)}
	if len(values) > 0 && values[0].Exists {
		facts.First = values[0]
		facts.Tied = len(lists.Filter(values, func(e board.Estimate) bool { return board.CompareMerit(v.Figure.Better, e, facts.First) == 0 }))
	}
	return facts
}
