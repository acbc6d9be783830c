package web

import (
	"cultureboard/internal/export"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/route/openapi"
	"cultureboard/internal/view"
	"cultureboard/schemas"
)

// table routes a page's table as JSON and as CSV.
func (r router) table(path string, table replyFunc) {
	r.cached(path, table)
	r.cached(path+".csv", table)
}

// sheet routes a page's table as LaTeX and as Markdown.
func (r router) sheet(path route.BoardPage, sheet sheetFunc) {
	page := lists.Find(r.pages, func(page *view.Page) bool { return page.Path == path })
	table := route.TablePath(":benchmark", path)
	r.cached(table+view.LaTeX, withView(page, sheetAs("application/x-tex", export.Sheet.LaTeX, sheet)))
	r.cached(table+view.Markdown, withView(page, sheetAs("text/markdown", export.Sheet.Markdown, sheet)))
}

// api routes what anyone may read and take away.
func (r router) api() {
	r.cached(route.OpenAPI, fixedJSON(openapi.File))
	r.cached(route.API+"/schemas/benchmark.json", fixedJSON(schemas.Benchmark))
	r.cached(route.API+"/schemas/results.json", fixedJSON(schemas.Results))
	r.table(route.API+route.Changes, changesTable)
	r.table(route.API+"/models/:model"+route.Scores, modelTable)
	r.table(route.API+"/countries/:country"+route.Scores, countryTable)

	r.cached(route.API+"/benchmarks", benchmarksJSON)
	board := route.API + route.BoardPath(":benchmark", "")
	r.cached(board, withView(nil, benchmarkJSON))
	r.cached(board+route.BenchmarkFile, benchmarkFile)
	r.read(board+route.Archive, r.withRequest(r.serveArchive))
	r.read(board+route.SamplesFile, r.withRequest(r.serveSamplesFile))
	r.read(board+route.FindingsFile, r.withRequest(r.serveFindingsFile))
	r.sheet(route.Leaderboard, leaderboardSheet)
	r.sheet(route.Gap, gapSheet)
	r.sheet(route.Cliches, clichesSheet)
	r.sheet(route.Failures, failuresSheet)

	entry := route.API + route.EntryPath(":entry")
	r.cached(entry, withEntry(entryJSON))
	r.table(entry+route.Scores, withEntry(scoresTable))
	r.cached(entry+route.EntrySamples, withEntry(samplesJSON))
	r.read(entry+route.EntryHints, r.withRequest(r.serveHints))
}
