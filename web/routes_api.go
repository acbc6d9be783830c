package web

import (
	"cultureboard/internal/route"
	"cultureboard/internal/route/openapi"
	"cultureboard/schemas"
)

// table routes a page's table as JSON and as CSV.
func (r router) table(path string, table tableFunc) {
	r.cached(path, table.asJSON)
	r.cached(path+".csv", table.asCSV)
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
	r.cached(route.TablePath(":benchmark", route.Leaderboard)+".tex", withView(nil, leaderboardLaTeX))
	r.cached(route.TablePath(":benchmark", route.Leaderboard)+".md", withView(nil, leaderboardMarkdown))

	entry := route.API + route.EntryPath(":entry")
	r.cached(entry, entryJSON)
	r.cached(entry+route.Scores, scoresJSON)
	r.cached(entry+route.Scores+".csv", scoresCSV)
	r.cached(entry+route.EntrySamples, samplesJSON)
	r.read(entry+route.EntryHints, r.withRequest(serveHints))
}
