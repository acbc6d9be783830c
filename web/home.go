package web

import (
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/lists"
	"cultureboard/internal/view"
)

func homePage(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	return r.page(components.HomePage(r.defaultExcerpts(boards), r.openData))
}

func demoPage(r *request) (reply, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return reply{}, err
	}
	madeUp := lists.Filter(boards, (*board.Board).Demo)
	if len(madeUp) == 0 {
		return reply{}, benchmark.Errorf(benchmark.NotFound, "this site has no made-up benchmarks")
	}
	return r.page(components.DemoPage(r.defaultExcerpts(madeUp)))
}

func (r *request) defaultExcerpts(boards []*board.Board) []view.Excerpt {
	return lists.Map(boards, func(b *board.Board) view.Excerpt {
		return view.ExcerptOf(b.Table(b.DefaultQuery(), board.WideIntervals), r.pages)
	})
}

// openDataProgress is asked of the database for the home page alone, which is the one that shows it.
func (s *Server) openDataProgress(c echo.Context) (opendata.Progress, error) {
	if s.OpenData == nil || c.Path() != "/" {
		return opendata.Progress{}, nil
	}
	return s.OpenData.Progress(c.Request().Context())
}
