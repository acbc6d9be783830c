package stats

import "math/rand/v2"

// Picks holds items picked with replacement from a whole set, several in each draw. Those who can use only some of the
// items still get the same picks as far as that is possible, so that their draws stay paired.
type Picks struct {
	draws, items int
	// first holds the first choice for each pick in each draw.
	first []int32
	// retrySeed starts the further choices, for when the first cannot be used.
	retrySeed uint64
	// Factors holds, for each draw, a number of either sign whose square is 1 on average. Leans holds one that is even
	// between two limits, with 95% of them between −1 and 1.
	Factors, Leans []float64
}

// NewPicks makes `picks` picks among some items in each draw. Fewer picks are the first of more.
func NewPicks(seed, stream string, items, picks, draws int) *Picks {
	random := newGenerator(seed, "picks for "+stream)
	p := &Picks{draws: draws, items: items, retrySeed: random.pcg.Uint64(), first: make([]int32, picks*draws)}
	for range draws {
		// Sizes that are even from a half to this have a mean square of 1.
		const largest = 1.427
		sign := float64(2*random.below(2) - 1)
		p.Factors = append(p.Factors, sign*random.between(0.5, largest))
		p.Leans = append(p.Leans, random.between(-1, 1)/0.95)
	}
	for i := range p.first {
		p.first[i] = int32(random.below(items))
	}
	return p
}

// First is the item that each draw takes as one of its picks, where all items can be used. It must not be changed.
func (p *Picks) First(pick int) []int32 { return p.first[pick*p.draws : (pick+1)*p.draws] }

// Among fills into with the item that each draw takes as one of its picks, among the items whose count is above 0.
// There must be such an item.
func (p *Picks) Among(counts []float64, pick int, into []int32) {
	copy(into, p.First(pick))
	retry := generator{&rand.PCG{}}
	for draw, item := range into {
		if counts[item] > 0 {
			continue
		}
		retry.pcg.Seed(p.retrySeed, uint64(pick*p.draws+draw))
		for counts[into[draw]] <= 0 {
			into[draw] = int32(retry.below(p.items))
		}
	}
}
