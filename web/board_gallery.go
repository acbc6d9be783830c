package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/board"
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
	if !v.Board.HasPictures() {
		return r.page(components.GalleryPage(v, galleryFacts(v, 0)))
	}
	lines := v.Board.PromptLines(v.Entries(), v.Query, v.Link.Get(route.Search))
	if !v.Board.HasMedia() {
		return inputsPage(r, v, lines, bestFirst)
	}
	gallery, err := r.snapshot.Gallery(r.ctx, v.Board.Frame, v.Entries(), lines, v.Figure, bestFirst)
	if err != nil {
		return reply{}, err
	}
	facts := galleryFacts(v, gallery.Len())
	facts.First, facts.Tied = gallery.First()
	for _, picture := range gallery.Page(facts.Paging.Bounds()) {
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
	facts := galleryFacts(v, len(lines))
	if len(lines) > 0 && lines[0].Mean.Exists {
		facts.First = lines[0].Mean
		isTied := func(line board.PromptLine) bool {
			return board.CompareMerit(v.Figure.Better, line.Mean, facts.First) == 0
		}
		facts.Tied = len(lists.Filter(lines, isTied))
	}
	facts.OfInputs, facts.Inputs = true, view.PageOf(facts.Paging, lines)
	return r.page(components.GalleryPage(v, facts))
}

func galleryFacts(v *view.View, pictures int) components.GalleryFacts {
	return components.GalleryFacts{Paging: v.Paging(pictures, pictureList), BesideNote: v.BesideNote(v.Entries()...)}
}
