package web

import (
	"iter"
	"path"
	"slices"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/export"
	"cultureboard/internal/geo"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// sampleColumns says which sample a row is about. Both files start with them, so that they can be joined.
type sampleColumns struct {
	entryColumns
	Prompt      string `json:"prompt"`
	Sample      string `json:"sample"`
	Country     string `json:"country"`
	CountryName string `json:"country_name"`
	// Region is the narrowest that holds the country, and Continent the widest. Both are spelt as the filter has them.
	Region     string            `json:"region"`
	Continent  string            `json:"continent"`
	Group      benchmark.Group   `json:"group"`
	Category   string            `json:"category"`
	Attributes map[string]string `json:"attributes"`
}

func sampleColumnsOf(b *board.Board, entry *board.Entry, prompt *benchmark.Prompt, id string) sampleColumns {
	country := b.Country(prompt.Country)
	columns := sampleColumns{
		entryColumns: entryColumnsOf(entry), Prompt: prompt.ID, Sample: id, Country: country.Code,
		CountryName: country.Name, Group: country.Group, Category: prompt.Category, Attributes: prompt.Attributes,
	}
	if regions := geo.RegionsOf(country.Code); len(regions) > 0 {
		columns.Continent, columns.Region = regions[0], regions[len(regions)-1]
	}
	return columns
}

// samplePattern has every attribute of the board, so that a file has the same columns under any filter.
func samplePattern(b *board.Board) sampleColumns {
	pattern := sampleColumns{Attributes: map[string]string{}}
	for name := range b.Attributes() {
		pattern.Attributes[name] = ""
	}
	return pattern
}

type sampleFileRow struct {
	sampleColumns
	PromptText string `json:"prompt_text"`
	// InMeans is false in a country with too few prompts to count towards the board's means.
	InMeans bool     `json:"in_means"`
	Refused bool     `json:"refused"`
	Hidden  bool     `json:"hidden"`
	Human   *float64 `json:"human"`
	// Ratings is, by dimension, the sample's weight in a country's mean rating, where each rating counts once.
	Ratings map[string]int     `json:"ratings"`
	Figures map[string]float64 `json:"figures"`
	Page    string             `json:"page"`
}

func (s *Server) serveSamplesFile(r *request, c echo.Context) error {
	v, err := r.samplesView("its samples")
	if err != nil {
		return err
	}
	b, keys := v.Board, catalog.SampleKeys(v.Board)
	pattern := sampleFileRow{sampleColumns: samplePattern(b), Ratings: ratingsOf(b, catalog.Sample{}), Figures: map[string]float64{}}
	for _, key := range keys {
		pattern.Figures[scoring.FigureName(key)] = 0
	}
	samples := r.snapshot.EachSample(r.ctx, b.Frame, v.Entries(), promptsOf(v))
	rows := rowsOf(samples, func(sample catalog.Sample) sampleFileRow {
		return sampleFileRow{
			sampleColumns: sampleColumnsOf(b, sample.Entry, sample.Prompt, sample.ID),
			PromptText:    sample.Prompt.Text, InMeans: v.InMean(b.Country(sample.Prompt.Country)),
			Refused: sample.Measure.Refused, Hidden: sample.ContentHidden, Human: sample.Measure.Human,
			Ratings: ratingsOf(b, sample), Figures: sample.Figures(b.Frame, keys),
			Page: v.Origin + v.SampleLink(route.SamplePage, sample.Entry, sample.Prompt, sample.ID),
		}
	})
	return streamRows(s, r, c, v.SamplesFileLink(), pattern, rows)
}

// ratingsOf also counts "all", which is the first scale.
func ratingsOf(b *board.Board, sample catalog.Sample) map[string]int {
	if !b.HasRatings {
		return nil
	}
	counts := map[string]int{}
	for _, dimension := range b.Benchmark.DimensionIDs() {
		counts[dimension] = len(sample.Measure.Judgements[dimension])
	}
	counts[benchmark.All] = counts[b.Benchmark.Dimensions[0].ID]
	return counts
}

// samplesView reads the address of a file that is made from a board's samples, such as "its findings".
func (r *request) samplesView(what string) (*view.View, error) {
	v, err := inTurn(r, (*request).boardView)
	if err != nil {
		return nil, err
	}
	return v, export.Permit(v.Board.Benchmark, what)
}

// promptsOf lists the indexes of the prompts that a view keeps, in the benchmark's order.
func promptsOf(v *view.View) []int {
	prompts := slices.DeleteFunc(v.Board.Prompts(v.Filter), func(at int) bool {
		return v.Prompt != nil && v.Board.Benchmark.Prompts[at].ID != v.Prompt.ID
	})
	slices.Sort(prompts)
	return prompts
}

// rowsOf makes a row of each item as it comes, and passes the first error on.
func rowsOf[Item, Row any](items iter.Seq2[Item, error], rowOf func(Item) Row) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for item, err := range items {
			if err != nil {
				var none Row
				yield(none, err)
				return
			}
			if !yield(rowOf(item), nil) {
				return
			}
		}
	}
}

// streamRows sends a CSV file of any length about the request's board. The link has the parameters that were heeded.
func streamRows[Row any](s *Server, r *request, c echo.Context, heeded route.Link, pattern Row, rows iter.Seq2[Row, error],
) error {
	b := r.view.Board
	source := selectionOf(heeded, r.view.Entries()).source(provenanceOf(b))
	file := download{contentType: csvType, filename: b.Benchmark.ID + "-" + path.Base(heeded.Path)}
	return s.stream(r, c, b, file, func(w *pieces) error {
		return export.StreamCSV(restingWriter{w}, pattern, rows, source)
	})
}
