package findings

import (
	"cmp"
	"slices"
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

// Comments lists the comments on a filter's samples that hold its search text, if it has one. They are in the order of
// the prompts, so that what was said of each model stands together. What is hidden, or is about a hidden sample, is left out.
func (x *Index) Comments(f Filter, hidden benchmark.Hidden) []Comment {
	search := text.Plain(f.Search)
	s, selected := x.selection(f), make([]bool, len(x.board.Benchmark.Prompts))
	for _, prompt := range s.prompts {
		selected[prompt] = true
	}
	var found []Comment
	for _, e := range s.entries {
		for _, comment := range x.entries[e].comments {
			if !selected[comment.prompt] || !strings.Contains(comment.plain, search) {
				continue
			}
			comment.Entry, comment.Prompt = x.board.Scored[e], &x.board.Benchmark.Prompts[comment.prompt]
			if !comment.isAmong(hidden) {
				found = append(found, comment)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Comment) int { return cmp.Compare(a.prompt, b.prompt) })
	return found
}

func (c Comment) isAmong(hidden benchmark.Hidden) bool {
	has := func(part string) bool { return hidden.Has(c.Entry.ID, c.Prompt.ID, c.Sample, part) }
	return len(hidden) > 0 && (has(benchmark.ContentPart) || has(benchmark.CommentPart(c.Text)))
}

// CommentCounts is Counts for comments. Those have no kind and no dimension.
func (x *Index) CommentCounts(f Filter, hidden benchmark.Hidden) Counts {
	type cell struct {
		entry  string
		prompt int
	}
	inCell := map[cell]int{}
	for _, comment := range x.Comments(Filter{Search: f.Search}, hidden) {
		inCell[cell{comment.Entry.ID, comment.prompt}]++
	}
	count := func(open Filter, valuesOf func(*board.Entry, *benchmark.Prompt) []string) map[string]int {
		counts, s := map[string]int{}, x.selection(open)
		for _, e := range s.entries {
			for _, p := range s.prompts {
				if entry := x.board.Scored[e]; inCell[cell{entry.ID, p}] > 0 {
					add(counts, inCell[cell{entry.ID, p}], valuesOf(entry, &x.board.Benchmark.Prompts[p])...)
				}
			}
		}
		return counts
	}
	anyEntry, anyPrompt := f, f
	anyEntry.Entry, anyPrompt.Prompt = "", ""
	counts := Counts{
		Entry:   count(anyEntry, func(entry *board.Entry, _ *benchmark.Prompt) []string { return []string{entry.ID} }),
		Prompt:  count(anyPrompt, func(_ *board.Entry, prompt *benchmark.Prompt) []string { return []string{prompt.ID} }),
		Filters: map[string]map[string]int{},
	}
	for _, field := range board.Filters {
		open := f
		*field.In(&open.Filter) = ""
		counts.Filters[field.Name] = count(open, func(_ *board.Entry, prompt *benchmark.Prompt) []string {
			return field.ValuesOf(x.board.Country(prompt.Country), prompt)
		})
	}
	return counts
}
