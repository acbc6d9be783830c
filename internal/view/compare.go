package view

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
)

// IsOfSubmission holds on the private pages of one model's results.
func (v *View) IsOfSubmission() bool { return strings.HasPrefix(v.Private, route.SubmissionPath("")) }

// comparesInPrivate holds for the Compare page of a submission, which has it though its own board is of one entry.
func (v *View) comparesInPrivate(page *Page) bool {
	return page.Path == route.Compare && v.IsOfSubmission()
}

// OnlyIn lists the commonest findings that one entry has and another lacks, under the view's filters.
func (v *View) OnlyIn(index *findings.Index, has, lacks *board.Entry) findings.Listing {
	const maxFindings = 10
	return index.OnlyIn(v.FindingsFilter(), has.ID, lacks.ID, maxFindings)
}

// Side is an entry that a submission's Compare page can set on either side.
type Side struct {
	Entry *board.Entry
	// Link and FileName are those of its submission. A public entry has neither.
	Link     route.PrivateLink
	FileName string
}

// IsPublic is false for a side that a private link has opened.
func (s Side) IsPublic() bool { return s.Link.ID == "" }

// Sides is the page's own submission, then the others whose links were given, and then the public entries.
type Sides []Side

// Find gives the side that has an entry.
func (all Sides) Find(entryID string) (Side, bool) {
	at := slices.IndexFunc(all, func(s Side) bool { return s.Entry.ID == entryID })
	if at < 0 {
		return Side{}, false
	}
	return all[at], true
}

// Private leaves out the public entries.
func (all Sides) Private() Sides {
	return lists.Filter(all, func(s Side) bool { return !s.IsPublic() })
}

// OtherLinks lists the links of the other submissions.
func (all Sides) OtherLinks() []route.PrivateLink {
	return lists.Map(all.Private()[1:], func(s Side) route.PrivateLink { return s.Link })
}

// ToldApart adds to the name of each submission that shares it, as checkpoints do: its file's name, or else its id.
func (all Sides) ToldApart() Sides {
	told := slices.Clone(all)
	for i, side := range all {
		namesakes := lists.Filter(all, func(s Side) bool {
			return !s.Entry.Is(side.Entry) && s.Entry.SameRow(side.Entry.Details)
		})
		if side.IsPublic() || len(namesakes) == 0 {
			continue
		}
		mark := cmp.Or(side.FileName, side.Link.ID)
		if slices.ContainsFunc(namesakes, func(s Side) bool { return s.FileName == side.FileName }) {
			mark = side.Link.ID
		}
		told[i].Entry = side.Entry.WithVariant(strings.TrimPrefix(side.Entry.Variant+", "+mark, ", "))
	}
	return told
}

// OfSide is the view whose links lead to one side's own pages, with that side's token and no other.
// Public entries stand on the given board.
func (v *View) OfSide(side Side, public *board.Board) *View {
	own := v.OfEntry(side.Entry)
	own.Link = v.Link.Without(route.OtherLinks, route.A, route.B).With(route.Token, side.Link.Token)
	own.Private = route.SubmissionPath(side.Link.ID)
	if side.IsPublic() {
		own.Private, own.Board = "", public
		if !own.IsLatest() {
			own.Link = v.SpellingOutWordings(own.Link).Pinned(public.Revision)
		}
	}
	return own
}

// WithLinksOf is the view whose address opens, of the other submissions, only those among some sides.
func (v *View) WithLinksOf(sides ...Side) *View {
	var links []route.PrivateLink
	for _, side := range sides {
		if !side.IsPublic() && route.SubmissionPath(side.Link.ID) != v.Private {
			links = append(links, side.Link)
		}
	}
	narrowed := *v
	narrowed.Link = v.Link.WithOtherLinks(links)
	return &narrowed
}
