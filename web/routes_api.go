package web

import (
	"cultureboard/internal/export/archive"
	"cultureboard/internal/route"
	"cultureboard/internal/route/openapi"
	"cultureboard/schemas"
)

// table routes a page's table as JSON and as CSV.
func (r router) table(path string, table tabler) {
	r.kept(path, table.asJSON)
	r.kept(path+".csv", table.asCSV)
}

// api routes what anyone may read and take away.
func (r router) api() {
	r.echo.Use(allowReadingFromAnywhere)
	r.recordPages()

	r.kept(route.OpenAPI, fixedJSON(openapi.File))
	r.kept(route.API+"/schemas/benchmark.json", fixedJSON(schemas.Benchmark))
	r.kept(route.API+"/schemas/results.json", fixedJSON(schemas.Results))
	r.table(route.API+route.Changes, changesTable)
	r.table(route.API+"/models/:model"+route.Scores, modelTable)
	r.table(route.API+"/countries/:country"+route.Scores, countryTable)

	r.kept(route.API+"/benchmarks", benchmarksJSON)
	board := route.API + route.BoardPath(":benchmark", "")
	r.kept(board, benchmarkJSON)
	r.kept(board+route.BenchmarkFile, benchmarkFile)
	const archivesAtOnce = 2
	r.read(board+route.Archive, r.streamed(r.serveArchive(archive.NewPacker(r.Blobs, archivesAtOnce))))
	for section, table := range map[route.Section]tabler{
		route.Leaderboard: leaderboardTable, route.Countries: countriesTable, route.Gap: gapTable, route.Metrics: metricsTable, route.Facets: facetsTable,
		route.Failures: failuresTable, route.Finding: findingTable, route.Prompts: promptsTable, route.Compare: compareTable, route.Validity: validityTable,
	} {
		r.table(route.TablePath(":benchmark", section), table)
	}
	r.kept(route.TablePath(":benchmark", route.Leaderboard)+".tex", leaderboardLaTeX)
	r.kept(route.TablePath(":benchmark", route.Leaderboard)+".md", leaderboardMarkdown)

	entry := route.API + route.EntryPath(":entry")
	r.kept(entry, entryJSON)
	r.kept(entry+route.Scores, scoresJSON)
	r.kept(entry+route.Scores+".csv", scoresCSV)
	r.kept(entry+route.EntrySamples, samplesJSON)
	r.read(entry+route.EntryHints, r.streamed(serveHints))
}

// recordPages routes the pages for citing, following and fetching the record.
func (r router) recordPages() {
	r.kept(route.BoardPath(":benchmark", route.Cite), citeBoardPage)
	r.kept(route.EntryPath(":entry")+route.Cite, citeEntryPage)
	r.kept(route.Changes, changesPage)
	r.kept(route.ChangesFeed, changesFeed)
	r.kept(route.APIPage, apiPage)
}
