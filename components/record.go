package components

import (
	"strconv"
	"strings"

	"cultureboard/internal/catalog"
	"cultureboard/internal/export"
	"cultureboard/internal/route"
)

// cited is a path under the scene's view, at the scene's revision.
func (s *Scene) cited(path string, keep ...route.Param) route.Link {
	return s.Link.To(path, append(keep, viewParams...)...).Pinned(s.Board.Revision)
}

// BoardCitation cites the scene's leaderboard, under its filters.
func (s *Scene) BoardCitation() export.Citation {
	return export.Citation{Board: s.Board, Address: s.Origin + s.cited(s.boardPath(route.Leaderboard), route.Entry).String()}
}

// EntryCitation cites the scene's entry, under its filters.
func (s *Scene) EntryCitation() export.Citation {
	return export.Citation{Board: s.Board, Entry: s.Entry, Address: s.Origin + s.cited(s.entryPath(s.Entry)).String()}
}

// citePage leads from an entry's pages to its citation, and from any other to the board's.
func (s *Scene) citePage() string {
	if s.Entry != nil && strings.HasPrefix(s.Link.Path, s.entryPath(s.Entry)) {
		return s.cited(s.entryPath(s.Entry) + route.Cite).String()
	}
	return s.cited(s.boardPath(route.Cite)).String()
}

// boardFile leads to something of the whole board in the API.
func (s *Scene) boardFile(name string) string {
	return s.Link.To(route.API + s.boardPath(route.Leaderboard) + name).String()
}

// chartSource is the line under a chart that is saved as an image.
func (s *Scene) chartSource() string {
	source := "Cultureboard · " + s.Board.Benchmark.Title + " · "
	if !s.isPublic() {
		return source + "A private submission, not on the board"
	}
	return source + s.Origin + s.permanent().String()
}

// ChangeName says which revision a change made.
func ChangeName(change catalog.Change) string {
	return change.Title + ", revision " + strconv.Itoa(change.Number)
}
