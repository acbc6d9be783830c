package validity

import (
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/method"
)

// Order is the entries as one yardstick orders them.
type Order struct {
	Yardstick
	// Places is best first, and holds only entries that have a figure on the yardstick.
	Places []Place
}

// Place is an entry's figure and rank on one yardstick.
type Place struct {
	Entry string
	Value float64
	Rank  int
}

func (s *study) orders() []Order {
	var orders []Order
	// An entry that cannot be ranked is left out, since its figures are over different prompts.
	entries := slices.DeleteFunc(slices.Clone(s.Scored), func(entry *board.Entry) bool { return len(s.Obstacles(entry)) > 0 })
	for _, yardstick := range s.yardsticks() {
		means := s.means[yardstick]
		if yardstick.Kind == Ours {
			means = s.ourMeans(entries, yardstick.Key)
		}
		// A mean over fewer countries than a rival's cannot be compared with it.
		maxCountries := 1
		for _, entry := range entries {
			maxCountries = max(maxCountries, means[entry.ID].countries)
		}
		order := Order{Yardstick: yardstick}
		for _, entry := range entries {
			if mean := means[entry.ID]; mean.countries == maxCountries {
				order.Places = append(order.Places, Place{Entry: entry.ID, Value: mean.value})
			}
		}
		if better := yardstick.Better(s.Board); len(order.Places) > 0 && better != method.Unordered {
			rank(order.Places, better)
			orders = append(orders, order)
		}
	}
	return orders
}

func (s *study) ourMeans(entries []*board.Entry, key method.Key) map[string]countryMean {
	means := map[string]countryMean{}
	for i, result := range s.Column(entries, s.Figure(key), board.Filter{}, board.NoIntervals) {
		mean := countryMean{value: result.All.Value}
		for code := range result.Countries {
			if !s.Country(code).Thin {
				mean.countries++
			}
		}
		means[entries[i].ID] = mean
	}
	return means
}

func rank(places []Place, better method.Direction) {
	compare := func(a, b Place) int { return board.CompareMerit(better, board.Point(a.Value), board.Point(b.Value)) }
	slices.SortStableFunc(places, compare)
	for i := range places {
		places[i].Rank = i + 1
		if i > 0 && compare(places[i-1], places[i]) == 0 {
			places[i].Rank = places[i-1].Rank
		}
	}
}

// Place finds an entry's place.
func (o Order) Place(entryID string) (Place, bool) {
	at := slices.IndexFunc(o.Places, func(p Place) bool { return p.Entry == entryID })
	if at < 0 {
		return Place{}, false
	}
	return o.Places[at], true
}

// ends is the entries that are alone first and alone last, or "".
func (o Order) ends() (first, last string) {
	n := len(o.Places)
	if n > 1 && o.Places[1].Rank > 1 {
		first = o.Places[0].Entry
	}
	if n > 1 && o.Places[n-1].Rank == n {
		last = o.Places[n-1].Entry
	}
	return first, last
}

// Inversion is an entry that comes first on one yardstick and last on another.
type Inversion struct {
	Entry       string
	First, Last Yardstick
}

// Inversions sets the headline against people and against each external metric.
func (a *Analysis) Inversions() []Inversion {
	var inversions []Inversion
	for _, other := range a.Orders {
		headline := a.Orders[0]
		if other.Kind == Ours || headline.Kind != Ours {
			continue
		}
		for _, pair := range [][2]Order{{other, headline}, {headline, other}} {
			first, _ := pair[0].ends()
			if _, last := pair[1].ends(); first != "" && first == last {
				inversions = append(inversions, Inversion{Entry: first, First: pair[0].Yardstick, Last: pair[1].Yardstick})
			}
		}
	}
	return inversions
}
