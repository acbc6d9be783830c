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

// Comments lists the comments on a filter's samples that hold its search text, if it has one. They are in the order of
// the prompts, so that what was said of each model stands together. What is hidden, or is about a hidden sample, is left out.
func (x *Index) Comments(f Filter, hidden benchmark.Hidden) []Comment {
	// next counts each prompt's comments at first, and then says where its next one belongs.
	next := make([]int, len(x.board.Benchmark.Prompts))
	x.eachComment(f, hidden, func(comment Comment) { next[comment.prompt]++ })
	total := 0
	for prompt, count := range next {
		next[prompt] = total
		total += count
	}
	found := make([]Comment, total)
	x.eachComment(f, hidden, func(comment Comment) {
		found[next[comment.prompt]] = comment
		next[comment.prompt]++
	})
	return found
}

func (x *Index) eachComment(f Filter, hidden benchmark.Hidden, visit func(Comment)) {
	search := text.Plain(f.Search)
	s, selected := x.selection(f), make([]bool, len(x.board.Benchmark.Prompts))
	for _, prompt := range s.prompts {
		selected[prompt] = true
	}
	for _, e := range s.entries {
		for _, comment := range x.entries[e].comments {
			if !selected[comment.prompt] || !strings.Contains(comment.plain, search) {
				continue
			}
			comment.Entry, comment.Prompt = x.board.Scored[e], &x.board.Benchmark.Prompts[comment.prompt]
			if !comment.isAmong(hidden) {
				visit(comment)
			}
		}
	}
}

func (c Comment) isAmong(hidden benchmark.Hidden) bool {
	has := func(part string) bool { return hidden.Has(c.Entry.ID, c.Prompt.ID, c.Sample, part) }
	return len(hidden) > 0 && (has(benchmark.ContentPart) || has(benchmark.CommentPart(c.Text)))
}

// CommentCounts is Counts for comments. Those have no kind and no dimension.
func (x *Index) CommentCounts(f Filter, hidden benchmark.Hidden) Counts {
	// Each list of choices is counted with its own filter left open.
	anyEntry, everywhere := f, Filter{Entry: f.Entry, Search: f.Search}
	anyEntry.Entry = ""
	counts := Counts{Entry: map[string]int{}, Filters: map[string]map[string]int{}}
	x.eachComment(anyEntry, hidden, func(comment Comment) { add(counts.Entry, 1, comment.Entry.ID) })
	inPrompt := make([]int, len(x.board.Benchmark.Prompts))
	x.eachComment(everywhere, hidden, func(comment Comment) { inPrompt[comment.prompt]++ })
	count := func(open Filter, valuesOf func(*benchmark.Prompt) []string) map[string]int {
		counts := map[string]int{}
		for _, p := range x.selection(open).prompts {
			if inPrompt[p] > 0 {
				add(counts, inPrompt[p], valuesOf(&x.board.Benchmark.Prompts[p])...)
			}
		}
		return counts
	}
	anyPrompt := f
	anyPrompt.Prompt = ""
	counts.Prompt = count(anyPrompt, func(prompt *benchmark.Prompt) []string { return []string{prompt.ID} })
	for _, field := range board.Filters {
		open := f
		*field.In(&open.Filter) = ""
		counts.Filters[field.Name] = count(open, func(prompt *benchmark.Prompt) []string {
			return field.ValuesOf(x.board.Country(prompt.Country), prompt)
		})
	}
	return counts
}
