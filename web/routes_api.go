package web

import (
	"cultureboard/internal/export"
	"cultureboard/internal/route"
	"cultureboard/internal/route/openapi"
	"cultureboard/schemas"
)

// table routes a page's table as JSON and as CSV.
func (r router) table(path string, table replyFunc) {
	r.cached(path, table)
	r.cached(path+".csv", table)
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
	leaderboard := route.TablePath(":benchmark", route.Leaderboard)
	r.cached(leaderboard+".tex", withView(nil, leaderboardAs("application/x-tex", export.Sheet.LaTeX)))
	r.cached(leaderboard+".md", withView(nil, leaderboardAs("text/markdown", export.Sheet.Markdown)))

	entry := route.API + route.EntryPath(":entry")
	r.cached(entry, withEntry(entryJSON))
	r.table(entry+route.Scores, withEntry(scoresTable))
	r.cached(entry+route.EntrySamples, withEntry(samplesJSON))
	r.read(entry+route.EntryHints, r.withRequest(serveHints))
}
