package view

import (
	"cmp"

	"cultureboard/internal/board/findings"
	"cultureboard/internal/route"
)

// isOfFindings holds for the pages whose subject is findings.
func (p *Page) isOfFindings() bool { return p.Path == route.Failures || p.Path == route.Finding }

// listsFindings also holds for those that list a few beside their figures.
func (p *Page) listsFindings() bool {
	return p.isOfFindings() || p == entryPage || p.isOfPrompt() || p.Path == route.Compare
}

// usualWordings gives the values that hold for any list. Unless the address says otherwise, programs and citations get
// every wording by itself, so that they keep their rows. A cited page that lists no findings has no such rows to keep.
func (v *View) usualWordings() (wordings, staples string) {
	wordings, staples = route.MergedWordings, route.HideStaples
	if v.isOfAPI || v.Link.Get(route.At) != "" && v.citedPage().listsFindings() {
		wordings, staples = route.ExactWordings, route.ShowStaples
	}
	return cmp.Or(v.Link.Get(route.Wordings), wordings), cmp.Or(v.Link.Get(route.Staples), staples)
}

// wordingsAndStaples gives those of the view's own list. Whoever searches for "onion" wants it, and a staple that sets a
// country apart is not in the way.
func (v *View) wordingsAndStaples() (wordings, staples string) {
	wordings, staples = v.usualWordings()
	wantsStaples := v.HasOnlyStaples || v.Link.Get(route.Search) != "" || v.Link.Get(route.Sort) == string(findings.Distinctive)
	if wantsStaples && v.citedPage().Path == route.Failures {
		staples = cmp.Or(v.Link.Get(route.Staples), route.ShowStaples)
	}
	return wordings, staples
}

// SpellingOutWordings makes a link say whether wordings are merged and staples hidden, as they are in the view.
func (v *View) SpellingOutWordings(to route.Link) route.Link {
	wordings, staples := v.wordingsAndStaples()
	return v.spellingOut(to, wordings, staples)
}

func (v *View) spellingOut(to route.Link, wordings, staples string) route.Link {
	if !findings.CanMerge(v.Board) {
		wordings, staples = "", ""
	}
	return to.Respell(route.Wordings, wordings).Respell(route.Staples, staples)
}

// KeepingWordings carries the usual values to another page that lists findings. The link stays short where that page's
// defaults will do.
func (v *View) KeepingWordings(to route.Link) route.Link {
	wordings, staples := v.usualWordings()
	anyway := wordings == route.MergedWordings && staples == route.HideStaples
	if to.Get(route.At) != "" {
		anyway = wordings == route.ExactWordings && staples == route.ShowStaples
	}
	// The API has defaults of its own, which no reader chose.
	if anyway || v.isOfAPI {
		return to
	}
	return v.spellingOut(to, wordings, staples)
}
