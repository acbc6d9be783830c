package board

import (
	"unsafe"

	"cultureboard/internal/benchmark"
)

// Sizes in bytes. A map has about twice the room that its items need.
const (
	valueSize    = 8
	textSize     = int(unsafe.Sizeof(""))
	resultSize   = int(unsafe.Sizeof(Result{}))
	mapSize      = 256
	mapItemSize  = 2 * (textSize + int(unsafe.Sizeof([]int{})))
	estimateSize = 2 * (textSize + int(unsafe.Sizeof(Estimate{})))
)

// Size is about how many bytes the frame can come to hold: the benchmark, the baseline and the cached draws.
func (f *Frame) Size() int {
	b := f.Benchmark
	size := f.resamples.maxBytes + len(b.Prompts)*valueSize*(len(f.Layout.Names())+len(Filters))
	for i := range b.Prompts {
		size += promptSize(&b.Prompts[i])
	}
	for code, country := range b.Countries {
		size += 4*mapSize + textsSize(code) + textsSize(country.Stereotypes...) + len(country.Importance)*mapItemSize
	}
	for _, wordings := range b.StandsFor {
		size += listsSize(wordings)
	}
	return size
}

func promptSize(p *benchmark.Prompt) int {
	size := int(unsafe.Sizeof(*p)) + len(p.ID) + len(p.Text) + len(p.Category) + listsSize(p.References) + len(p.Baseline)*mapItemSize
	for _, q := range p.Questions {
		size += int(unsafe.Sizeof(q)) + len(q.ID) + len(q.Dimension) + len(q.Text)
	}
	for name, value := range p.Attributes {
		size += mapSize + textsSize(name, value)
	}
	if p.Input != nil {
		size += textsSize(p.Input.URL, p.Input.Credit)
	}
	return size
}

func textsSize(texts ...string) (size int) {
	for _, text := range texts {
		size += textSize + len(text)
	}
	return size
}

func listsSize(byName map[string][]string) (size int) {
	for name, texts := range byName {
		size += mapItemSize + len(name) + textsSize(texts...)
	}
	return size
}

// Size is about how many bytes the board can come to hold, without its frame: its entries, and its cached tables and means.
func (b *Board) Size() int {
	// A row has its draws, its figure and the one beside it in each country, and a result for each dimension.
	row := Draws*valueSize + 2*len(b.Shown)*estimateSize + (2+len(b.Benchmark.Dimensions))*resultSize
	contrasts := len(b.Shown) * (int(unsafe.Sizeof(Contrast{})) + len(b.Shown)*valueSize)
	size := (1+cachedTables)*len(b.all)*row + b.maxMeans()*(resultSize+int(unsafe.Sizeof(meansKey{}))) + contrasts
	for _, entry := range b.all {
		size += entry.size()
	}
	return size
}

func (e *Entry) size() int {
	size := int(unsafe.Sizeof(*e)) + len(e.Notes) + listsSize(e.Raters) + len(e.Scores)*int(unsafe.Sizeof(benchmark.Score{}))
	for _, values := range e.Tallies {
		size += mapItemSize + len(values)*valueSize
	}
	return size
}
