package web

import (
	"cultureboard/components"
	"cultureboard/internal/view"
)

func citeBoardPage(r *request, v *view.View) (reply, error) {
	return r.page(components.CitePage(v, v.BoardCitation()))
}

func citeEntryPage(r *request, v *view.View) (reply, error) {
	return r.page(components.CitePage(v, v.EntryCitation()))
}
