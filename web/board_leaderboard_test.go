package web_test

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

func TestFiltersAndSortingChangeTheFiguresAndTheOrder(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Add(t, trees(t, alder, birch, cedar))
		for _, c := range []struct {
			query         string
			models        list
			values, ranks []float64
		}{
			{"", list{cedar, alder, birch}, []float64{0.7, 0.6, 0.575}, []float64{1, 2, 3}},
			{"country=NG", list{birch, cedar, alder}, []float64{0.7, 0.6, 0.3}, []float64{1, 2, 3}},
			{"country=nigeria", list{birch, cedar, alder}, []float64{0.7, 0.6, 0.3}, []float64{1, 2, 3}},
			{"group=north", list{alder, cedar, birch}, []float64{0.85, 0.75, 0.55}, []float64{1, 2, 3}},
			{"group=South", list{cedar, birch, alder}, []float64{0.65, 0.6, 0.35}, []float64{1, 2, 3}},
			{"category=food", list{cedar, alder, birch}, []float64{0.8, 0.7, 0.675}, []float64{1, 2, 3}},
			{"dimension=polish", list{birch, alder, cedar}, []float64{0.425, 0.4, 0.3}, []float64{1, 2, 3}},
			{"metric=miss", list{alder, birch, cedar}, []float64{0.875, 1, 1}, []float64{1, 2, 2}},
			{"dimension=polish&country=FR&category=dress", list{birch, cedar, alder}, []float64{0.6, 0.4, 0.2}, []float64{1, 2, 3}},
			{"sort=model", list{alder, birch, cedar}, []float64{0.6, 0.575, 0.7}, []float64{2, 3, 1}},
			{"sort=-value", list{birch, alder, cedar}, []float64{0.575, 0.6, 0.7}, []float64{3, 2, 1}},
			{"sort=south", list{cedar, birch, alder}, []float64{0.7, 0.575, 0.6}, []float64{1, 3, 2}},
			{"sort=gap", list{alder, cedar, birch}, []float64{0.6, 0.7, 0.575}, []float64{2, 1, 3}},
			{"sort=polish", list{birch, alder, cedar}, []float64{0.575, 0.6, 0.7}, []float64{3, 2, 1}},
			{"entry={trees}&group=north", list{cedar}, []float64{0.75}, []float64{2}},
		} {
			board := site.Leaderboard(t, "trees", c.query)
			if !slices.Equal(board.Models(), c.models) {
				t.Errorf("?%s lists %q, want %q", c.query, board.Models(), c.models)
				continue
			}
			for i, row := range board.Rows {
				if math.Abs(orNaN(row.Value)-c.values[i]) > 1e-6 || row.Value == nil || orNaN(row.Rank) != c.ranks[i] {
					t.Errorf("?%s: %s has %v at rank %v, want %v at %v", c.query, row.Model, orNaN(row.Value), orNaN(row.Rank), c.values[i], c.ranks[i])
				}
			}
			expectOneTable(t, site, "trees", c.query)
		}
		if cut := site.Leaderboard(t, "trees", "limit=2&page=2"); cut.Total != 3 || !slices.Equal(cut.Models(), list{birch}) {
			t.Errorf("the second page of two lists %q of %d", cut.Models(), cut.Total)
		}
		if got := site.Get(t, "/benchmarks/trees/gap?sort=south").Texts("table.gaps a.name"); !slices.Equal(got, list{cedar, birch, alder}) {
			t.Errorf("the gap page, sorted by South, lists %q", got)
		}
	})
}

func TestPageJSONAndCSVAgree(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	for _, b := range site.Benchmarks(t) {
		for _, query := range (list{"", "group=south", "sort=-model"}) {
			if b.Entries > 0 {
				expectOneTable(t, site, b.ID, query)
			}
		}
	}
}

func expectOneTable(t *testing.T, site *webtest.Site, benchmarkID, query string) {
	t.Helper()
	page, board := site.Get(t, "/benchmarks/"+benchmarkID+"?"+query), site.Leaderboard(t, benchmarkID, query)
	if !slices.ContainsFunc(board.Rows, func(row webtest.Row) bool { return row.Value != nil || row.Gap != nil }) {
		if page.Page().Find(".empty").Length() == 0 {
			t.Errorf("%s has no figures, and does not say why", page.Path)
		}
		return
	}
	records := site.Get(t, page.Page().Find(`a[href*="leaderboard.csv"]`).AttrOr("href", "/no-link-to-the-csv")).Records()
	if names := page.Texts(rowNames); !slices.Equal(names, board.Models()) || len(records) != len(names) {
		t.Errorf("%s lists %q, its JSON %q, and its CSV %d rows", page.Path, names, board.Models(), len(records))
		return
	}
	for i, row := range board.Rows {
		line := page.Page().Find(rowNames).Eq(i).Closest("tr")
		low, high, _ := strings.Cut(strings.Replace(line.Find("td.main .interval").Text(), " to ", "–", 1), "–")
		gap := line.Find("td.south").Next().Filter(".number:not(.wide)")
		for _, field := range []struct {
			name, shown string
			value       *float64
		}{
			{"rank", line.Find(".place").Text(), row.Rank}, {"value", line.Find("td.main .figure").Text(), row.Value},
			{"low", low, row.Low}, {"high", high, row.High}, {"gap", gap.Find(".figure").Text(), row.Gap},
			{"north", line.Find("td.north .figure").Text(), row.North}, {"south", line.Find("td.south .figure").Text(), row.South},
		} {
			inCSV, err := strconv.ParseFloat(records[i][field.name], 64)
			if (err != nil) != (field.value == nil) || err == nil && inCSV != *field.value {
				t.Errorf("%s: %s of %s is %v in JSON and %q in CSV", page.Path, field.name, row.Model, orNaN(field.value), records[i][field.name])
			}
			// With one group or one country, the page drops the column that would repeat the figure.
			repeats := field.shown == "" && field.name != "value" && orNaN(field.value) == orNaN(row.Value)
			if !repeats && !shows(field.shown, field.value, field.name != "rank" && strings.Contains(line.Find("td.main, td.south").Text(), "%")) {
				t.Errorf("%s: %s of %s is %v in JSON and %q on the page", page.Path, field.name, row.Model, orNaN(field.value), field.shown)
			}
		}
	}
}

// shows reports whether a text is a value, rounded to the decimals that the text has.
func shows(text string, value *float64, percent bool) bool {
	if value == nil {
		return text == ""
	}
	digits := strings.NewReplacer("−", "-", "%", "").Replace(text)
	_, decimals, _ := strings.Cut(digits, ".")
	shown, err := strconv.ParseFloat(digits, 64)
	exact := *value
	if percent {
		exact *= 100
	}
	return err == nil && math.Abs(shown-exact) <= 0.5001*math.Pow10(-len(decimals))
}

func orNaN(value *float64) float64 {
	if value == nil {
		return math.NaN()
	}
	return *value
}

func TestEveryPublishedFigureIsShownWithItsSource(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	figures, err := csv.NewReader(strings.NewReader(string(papers.Figures().Content))).ReadAll()
	if err != nil || !slices.Equal(figures[0], list{"benchmark", "model", "metric", "dimension", "scope", "value", "source"}) {
		t.Fatalf("cannot read the papers' figures: %v", err)
	}
	for _, figure := range figures[1:] {
		benchmarkID, model, source := figure[0], figure[1], figure[6]
		value, err := strconv.ParseFloat(figure[5], 64)
		board := site.Leaderboard(t, benchmarkID, "")
		at := slices.Index(board.Models(), model)
		if err != nil || at < 0 {
			t.Fatalf("%q is not on its board: %v", figure, err)
		}
		entry, beside := board.Rows[at].Entry, false
		for _, line := range site.Get(t, "/entries/"+entry).Page().Find("#paper tbody tr").EachIter() {
			shown := line.Find("td.number").First().Text()
			beside = beside || text.CollapseSpace(line.Find(".source").Text()) == source && (shows(shown, &value, true) || shows(shown, &value, false))
		}
		if !beside {
			t.Errorf("%q is not on its entry's page beside its source", figure)
		}
		if !strings.Contains(site.Get(t, "/api/v1/benchmarks/"+benchmarkID+"/leaderboard.csv").Records()[at]["source"], source) {
			t.Errorf("%q: the CSV lacks the source", figure)
		}
		if !strings.Contains(site.Get(t, "/benchmarks/"+benchmarkID).Text(), source) {
			t.Errorf("%q: the leaderboard lacks the source", figure)
		}
	}
}

func TestAPapersFiguresMoveBesideOursOnceThereAreSamples(t *testing.T) {
	t.Parallel()
	dishes := webtest.Dishes(t)
	site := webtest.Start(t, storetest.SQLite(t))
	site.Check(t, scenario{Path: "/benchmarks/dishes-images", Says: list{"Reported in papers"}, Lacks: list{".interval"}})
	site.Add(t, dishes...)
	site.Check(t,
		scenario{Path: "/benchmarks/dishes-images", Omits: list{"Reported in papers"}, Has: list{".interval"}},
		scenario{Path: "/entries/{dishes-images}", Says: list{"beside ours"}, Has: list{"#paper td.source"}},
	)
	expectOneTable(t, site, "dishes-images", "")
	expectOneTable(t, site, "dishes-text", "")
	crawl(t, site, func(webtest.Visit) {})
}
