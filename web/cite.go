package web

import (
	"strings"

	"cultureboard/components"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// citing answers with the citation of one of a board's pages. It makes the page first, so that an address which the page
// would refuse is never cited, and so that what the page chooses for itself, such as a comparison's entries, is named.
func citing(page *view.Page, handler viewFunc) replyFunc {
	return withView(nil, func(r *request, v *view.View) (reply, error) {
		root := v.BoardPath(route.Leaderboard)
		v.Link.Path = root + strings.TrimPrefix(v.Link.Path, root+route.Cite)
		if made, err := r.boardPage(v, page, handler); err != nil || made.redirect != "" {
			return made, err
		}
		if page.Path == route.Finding && v.Link.Get(route.Descriptor) != "" {
			if err := r.spellOutFinding(v); err != nil {
				return reply{}, err
			}
		}
		return r.page(components.CitePage(v))
	})
}

// spellOutFinding names the view's finding in full, and in the board's own spelling.
func (r *request) spellOutFinding(v *view.View) error {
	index, err := r.index(v.Board)
	if err != nil {
		return err
	}
	finding, err := v.FindFinding(index)
	if err != nil {
		return err
	}
	v.Link = v.Link.Respell(route.Kind, finding.Kind.ID).Respell(route.Dimension, finding.Dimension).Respell(route.Descriptor, finding.Text)
	return nil
}

func citeEntryPage(r *request, v *view.View) (reply, error) {
	v.Link.Path = v.EntryPath(v.Entry)
	return r.page(components.CitePage(v))
}

func citeSamplePage(r *request) (reply, error) {
	v, sample, _, err := r.sample(false)
	if err != nil {
		return reply{}, err
	}
	v.Link = v.Link.Respell(route.Sample, sample.ID)
	v.Link.Path = v.EntryPath(v.Entry) + route.SamplePage
	return r.page(components.CitePage(v))
}
