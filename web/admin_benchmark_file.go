package web

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// addingBenchmarks routes the desk's forms for a benchmark file: that of a new benchmark, and that of a later version.
func (r router) addingBenchmarks() {
	for _, path := range []string{components.AddBenchmarkPath, components.AddVersionPath(":benchmark")} {
		r.fresh(route.Review+path, r.asAdminPage(addBenchmarkPage))
		send := r.withBenchmarkFile(r.asAdminForm(addBenchmarkPage, "", r.addBenchmark))
		r.echo.POST(route.Review+path, r.withRequest(send), noStore, sameOrigin)
	}
}

// withBenchmarkFile reads a form with a file, but only for a maintainer, and only up to the limit.
func (s *Server) withBenchmarkFile(send handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		maintainer, err := s.signedIn(c)
		if err != nil {
			return err
		}
		if maintainer == "" {
			c.Request().Body = http.NoBody
			return send(r, c)
		}
		const roomForFields = 1 << 20
		limit := s.Publisher.Limits.BenchmarkBytes
		if c.Request().ContentLength > limit+roomForFields {
			return benchmark.Errorf(benchmark.TooLarge,
				"the file is over the limit of %s for a benchmark file", text.Bytes(limit))
		}
		c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, limit+roomForFields)
		// All of it stays in memory, where it will be in any case, so that no temporary file is left behind.
		if err := c.Request().ParseMultipartForm(limit + roomForFields); err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return benchmark.Errorf(benchmark.Invalid,
				"the form did not arrive whole, and nothing was done; please send it again")
		}
		return send(r, c)
	}
}

func addBenchmarkPage(r *request, admin components.Admin) (templ.Component, error) {
	if r.params["benchmark"] == "" {
		return components.AddBenchmarkPage(admin, nil), nil
	}
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	return components.AddBenchmarkPage(admin, on), err
}

func (s *Server) addBenchmark(r *request, c echo.Context, given adminInput) (string, error) {
	content, sent, err := c.Request().FormFile("file")
	if err != nil {
		return "", benchmark.Errorf(benchmark.Invalid, "nothing was added: choose the benchmark file")
	}
	defer func() { _ = content.Close() }() // it was only read
	file := intake.File{Name: "the file", Content: content, Size: sent.Size, Encoding: c.FormValue("encoding")}
	b, warnings, err := intake.ReadBenchmark(file, s.Publisher.Limits)
	if err != nil {
		return "", err
	}
	if err := r.checkMeant(b); err != nil {
		return "", err
	}
	// A version never changes, so its warnings must be read before it is added. They are listed, but not counted as
	// problems.
	if len(warnings) > 0 && !isTicked(c, components.DespiteWarnings) {
		return "", &benchmark.Problems{File: file.Name, List: warnings, Warnings: warnings}
	}
	return route.Review + route.BoardPath(b.ID, ""), s.Publisher.AddVersion(r.ctx, b, given.maintainer)
}

// checkMeant keeps a file with the wrong id from becoming another benchmark's version, or a benchmark of its own.
func (r *request) checkMeant(b *benchmark.Benchmark) error {
	meant, history := r.params["benchmark"], r.snapshot.History(b.ID)
	switch gone := r.snapshot.RefusePurgedBenchmark(b.ID); {
	case len(history) == 0 && gone != nil:
		return benchmark.Errorf(benchmark.Conflict,
			"nothing was added: links to %s lead to the note of a purge; give the file another id", b.ID)
	case meant != "" && b.ID != meant:
		return benchmark.Errorf(benchmark.Invalid,
			"nothing was added: the file's id is %s, and this benchmark's is %s", b.ID, meant)
	case meant == "" && len(history) > 0 && !history.HasVersion(b.Version):
		return benchmark.Errorf(benchmark.Conflict,
			"nothing was added: there is a benchmark %s already. Give the file another id, or add it as a version on that benchmark's page", b.ID)
	}
	return nil
}
