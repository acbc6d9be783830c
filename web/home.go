package web

import (
	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/view"
)

func homePage(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	excerpts := make([]view.Excerpt, len(boards))
	for i, b := range boards {
		excerpts[i] = view.ExcerptOf(b.Table(b.DefaultQuery(), board.WideIntervals), r.pages)
	}
	return r.page(components.HomePage(excerpts))
}
