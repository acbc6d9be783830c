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
	r.recordPages()

	r.cached(route.OpenAPI, fixedJSON(openapi.File))
	r.cached(route.API+"/schemas/benchmark.json", fixedJSON(schemas.Benchmark))
	r.cached(route.API+"/schemas/results.json", fixedJSON(schemas.Results))
	r.table(route.API+route.Changes, changesTable)
	r.table(route.API+"/models/:model"+route.Scores, modelTable)
	r.table(route.API+"/countries/:country"+route.Scores, countryTable)

	r.cached(route.API+"/benchmarks", benchmarksJSON)
	board := route.API + route.BoardPath(":benchmark", "")
	r.cached(board, benchmarkJSON)
	r.cached(board+route.BenchmarkFile, benchmarkFile)
	r.read(board+route.Archive, r.withRequest(r.serveArchive))
	for section, table := range map[route.Section]tableFunc{
		route.Leaderboard: leaderboardTable, route.Countries: countriesTable, route.Gap: gapTable, route.Metrics: metricsTable, route.Facets: facetsTable,
		route.Failures: failuresTable, route.Finding: findingTable, route.Prompts: promptsTable, route.Compare: compareTable, route.Validity: validityTable,
	} {
		r.table(route.TablePath(":benchmark", section), table)
	}
	r.cached(route.TablePath(":benchmark", route.Leaderboard)+".tex", leaderboardLaTeX)
	r.cached(route.TablePath(":benchmark", route.Leaderboard)+".md", leaderboardMarkdown)

	entry := route.API + route.EntryPath(":entry")
	r.cached(entry, entryJSON)
	r.cached(entry+route.Scores, scoresJSON)
	r.cached(entry+route.Scores+".csv", scoresCSV)
	r.cached(entry+route.EntrySamples, samplesJSON)
	r.read(entry+route.EntryHints, r.withRequest(serveHints))
}

// recordPages routes the pages for citing, following and fetching the record.
func (r router) recordPages() {
	r.cached(route.BoardPath(":benchmark", route.Cite), citeBoardPage)
	r.cached(route.EntryPath(":entry")+route.Cite, citeEntryPage)
	r.cached(route.Changes, changesPage)
	r.cached(route.ChangesFeed, changesFeed)
	r.cached(route.APIPage, apiPage)
}
