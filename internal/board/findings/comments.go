package findings

import (
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/text"
)

// Comment is what a rater wrote about a sample. A restricted benchmark's are never indexed.
type Comment struct {
	Entry  *board.Entry
	Prompt *benchmark.Prompt
	Sample string
	Text   string

	prompt int
	plain  string
}

// Comments lists the comments on a filter's samples that hold its search text.
func (x *Index) Comments(f Filter) []Comment {
	search := text.Plain(f.Search)
	if search == "" {
		return nil
	}
	s, selected := x.selection(f), make([]bool, len(x.board.Benchmark.Prompts))
	for _, prompt := range s.prompts {
		selected[prompt] = true
	}
	var found []Comment
	for _, e := range s.entries {
		for _, comment := range x.entries[e].comments {
			if selected[comment.prompt] && strings.Contains(comment.plain, search) {
				comment.Entry, comment.Prompt = x.board.Scored[e], &x.board.Benchmark.Prompts[comment.prompt]
				found = append(found, comment)
			}
		}
	}
	return found
}
