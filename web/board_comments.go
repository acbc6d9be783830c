package web

import (
	"cultureboard/components"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/view"
)

// commentList is one page of raters' comments.
type commentList struct {
	index  *findings.Index
	rows   []findings.Comment
	paging view.Paging
}

// comments is the one query behind the page, the JSON and the CSV.
func (r *request) comments(v *view.View) (commentList, error) {
	index, err := r.index(v.Board)
	if err != nil {
		return commentList{}, err
	}
	all := index.Comments(v.FindingsFilter(), r.snapshot.Hidden)
	paging := v.Paging(len(all), r.longList())
	return commentList{index: index, rows: view.PageOf(paging, all), paging: paging}, nil
}

func commentsPage(r *request, v *view.View) (reply, error) {
	list, err := r.comments(v)
	if err != nil {
		return reply{}, err
	}
	counts := list.index.CommentCounts(v.FindingsFilter(), r.snapshot.Hidden)
	return r.page(components.CommentsPage(v, list.rows, list.paging, counts))
}

type commentRow struct {
	Entry      string `json:"entry"`
	Model      string `json:"model"`
	Variant    string `json:"variant"`
	Country    string `json:"country"`
	Category   string `json:"category"`
	Prompt     string `json:"prompt"`
	PromptText string `json:"prompt_text" export:"text"`
	Sample     string `json:"sample"`
	Comment    string `json:"comment" export:"text"`
}

func commentsTable(r *request, v *view.View) (reply, error) {
	list, err := r.comments(v)
	if err != nil {
		return reply{}, err
	}
	rows := lists.Map(list.rows, func(c findings.Comment) commentRow {
		return commentRow{
			Entry: c.Entry.ID, Model: c.Entry.Model, Variant: c.Entry.Variant,
			Country: c.Prompt.Country, Category: c.Prompt.Category, Prompt: c.Prompt.ID, PromptText: c.Prompt.Text,
			Sample: c.Sample, Comment: c.Text,
		}
	})
	return boardTable(v.Board, list.paging, rows).reply(r)
}
