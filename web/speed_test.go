package web_test

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/store/storetest"
	"cultureboard/static"
	"cultureboard/web/webtest"
)

const syntheticBoard = "/benchmarks/synthetic"

func paperScale(b *testing.B) (*webtest.Site, benchmark.Bundle) {
	site := webtest.Start(b, storetest.SQLite(b))
	bundle := benchmark.Bundle{Benchmark: synthetic.Benchmark()}
	for _, options := range synthetic.PaperScale(1) {
		run, err := synthetic.Run(bundle.Benchmark, options)
		if err != nil {
			b.Fatal(err)
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	site.Add(b, bundle)
	return site, bundle
}

// BenchmarkLeaderboardPage times the handler, without a network, at paper scale.
func BenchmarkLeaderboardPage(b *testing.B) {
	site, bundle := paperScale(b)
	addresses := filteredBoards(bundle.Benchmark)

	b.Run("asked before", func(b *testing.B) {
		const budget = 40_000
		size := serve(b, site, syntheticBoard) + serve(b, site, static.URL("css/site.css"))
		if size > budget {
			b.Errorf("the page and its styles are %d bytes compressed, over the budget of %d", size, budget)
		}
		for b.Loop() {
			serve(b, site, syntheticBoard)
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "pages/s")
		b.ReportMetric(float64(size)/1000, "kB-html+css")
	})

	b.Run("not asked before", func(b *testing.B) {
		var times []time.Duration
		var fresh *webtest.Site
		for b.Loop() {
			next := len(times) % len(addresses)
			if next == 0 {
				b.StopTimer()
				fresh = webtest.Serve(b, site.Store)
				serve(b, fresh, syntheticBoard+"/method") // reads the board, and works out no figure
				b.StartTimer()
			}
			start := time.Now()
			serve(b, fresh, addresses[next])
			times = append(times, time.Since(start))
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
	})

	b.Run("first after a start", func(b *testing.B) {
		for b.Loop() {
			serve(b, webtest.Serve(b, site.Store), syntheticBoard)
		}
	})
}

// filteredBoards lists leaderboards that all differ in their figures, the costliest (all countries) mixed with the rest.
func filteredBoards(b *benchmark.Benchmark) []string {
	var addresses []string
	for _, dimension := range append(list{benchmark.All}, b.DimensionIDs()...) {
		for _, metric := range (list{"fidelity", "align", "hal", "ddiv", "sdiv"}) {
			for _, filter := range (list{"", "&group=south", "&country=NG", "&category=dance"}) {
				addresses = append(addresses, syntheticBoard+"?metric="+metric+"&dimension="+dimension+filter)
			}
		}
	}
	return addresses
}

// BenchmarkFailuresNotAskedBefore times 200 distinct filters and searches at paper scale, on a server that has only its index.
func BenchmarkFailuresNotAskedBefore(b *testing.B) {
	site, bundle := paperScale(b)
	addresses := filteredFailures(bundle.Benchmark, site.Leaderboard(b, "synthetic", "").Rows)
	var times []time.Duration
	var indexing time.Duration
	for b.Loop() {
		fresh, start := webtest.Serve(b, site.Store), time.Now()
		serve(b, fresh, syntheticBoard+"/failures?limit=1")
		indexing = time.Since(start)
		for _, address := range addresses {
			start := time.Now()
			serve(b, fresh, address)
			times = append(times, time.Since(start))
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-p50")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "ms-p95")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-max")
	b.ReportMetric(indexing.Seconds()*1000, "ms-indexing")
}

// filteredFailures leaves most filters open, since the widest lists take longest.
func filteredFailures(b *benchmark.Benchmark, rows []webtest.Row) []string {
	random := rand.New(rand.NewPCG(1, 1))
	var addresses []string
	for len(addresses) < 200 {
		prompt, dimension := b.Prompts[random.IntN(len(b.Prompts))], b.Dimensions[random.IntN(len(b.Dimensions))].ID
		reference := prompt.References[dimension][0]
		query := url.Values{"wordings": {"merged"}, "sort": {list{"count", "rate", "distinctive"}[len(addresses)%3]}}
		for _, filter := range [][2]string{
			{"entry", rows[random.IntN(len(rows))].Entry}, {"dimension", dimension}, {"category", prompt.Category}, {"page", strconv.Itoa(2 + random.IntN(20))},
			{"kind", list{"missing", "hallucinated"}[random.IntN(2)]}, {"q", reference[:1+random.IntN(len(reference))]},
			{"shared", "all"}, {"staples", "show"},
			[][2]string{{"country", prompt.Country}, {"group", string(b.Countries[prompt.Country].Group)}, {"prompt", prompt.ID}}[random.IntN(3)],
		} {
			if random.IntN(3) == 0 {
				query.Set(filter[0], filter[1])
			}
		}
		if address := syntheticBoard + "/failures?" + query.Encode(); !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// serve gives the size of the compressed answer.
func serve(b *testing.B, site *webtest.Site, address string) int {
	request, answer := httptest.NewRequestWithContext(b.Context(), http.MethodGet, address, nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	site.Config.Handler.ServeHTTP(answer, request)
	if answer.Code != http.StatusOK {
		b.Fatalf("%s: status %d", address, answer.Code)
	}
	return answer.Body.Len()
}
