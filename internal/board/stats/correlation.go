package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// minPoints is what a correlation needs: any two points lie on a line.
const minPoints = 3

// tied takes rounding noise for equality, both that of 0.1 + 0.2 and the 1e-17 that a subtraction leaves in place of 0.
func tied(a, b float64) bool {
	return math.Abs(a-b) <= 1e-12*max(1, math.Abs(a), math.Abs(b))
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

func flat(values []float64) bool { return tied(floats.Min(values), floats.Max(values)) }

func clampCorrelation(r float64) float64 { return max(-1, min(1, r)) }

// Pearson is the linear correlation of the points that have both values. It is NaN for under three, or a flat side.
func Pearson(x, y []float64) float64 {
	// A sum is finite only where all of its terms are, and then nothing need be copied.
	if len(x) != len(y) || !finite(floats.Sum(x)+floats.Sum(y)) {
		_, x, y = completePoints(x, y)
	}
	if len(x) < minPoints || flat(x) || flat(y) {
		return math.NaN()
	}
	return clampCorrelation(stat.Correlation(x, y, nil))
}

func completePoints(x, y []float64) (indices []int, completeX, completeY []float64) {
	if len(x) != len(y) {
		panic("stats: the two sides differ in length")
	}
	for i := range x {
		if finite(x[i]) && finite(y[i]) {
			indices = append(indices, i)
			completeX = append(completeX, x[i])
			completeY = append(completeY, y[i])
		}
	}
	return indices, completeX, completeY
}

// Pairs is paired observations, ranked once for the many draws of a bootstrap. It is safe for concurrent use.
//
// Its methods take weights: how often each observation is taken, or nil for once each. They give NaN where under
// three are taken or a side is flat.
type Pairs struct {
	// runs holds the observations that tie on the side with more distinct values, in rising order of that side.
	// A call then needs memory only for the levels of the other side, which is often a five-point scale.
	runs   [][]observation
	levels int
}

type observation struct{ index, level int32 }

func (o observation) weight(weights []int) int64 {
	if weights == nil {
		return 1
	}
	return int64(weights[o.index])
}

// NewPairs ranks the observations (x[i], y[i]). One that lacks either value is never taken.
func NewPairs(x, y []float64) *Pairs {
	indices, x, y := completePoints(x, y)
	fine, coarse := tiedGroups(x), tiedGroups(y)
	if len(fine) < len(coarse) {
		fine, coarse = coarse, fine
	}
	levelOf := make([]int32, len(indices))
	for level, group := range coarse {
		for _, i := range group {
			levelOf[i] = int32(level)
		}
	}
	p := &Pairs{runs: make([][]observation, len(fine)), levels: len(coarse)}
	all := make([]observation, 0, len(indices))
	for run, group := range fine {
		for _, i := range group {
			all = append(all, observation{int32(indices[i]), levelOf[i]})
		}
		p.runs[run] = all[len(all)-len(group):]
	}
	return p
}

// tiedGroups lists the indices of the values, grouped by ties and in rising order.
func tiedGroups(values []float64) [][]int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
	var groups [][]int
	for len(order) > 0 {
		end := 1
		for end < len(order) && tied(values[order[0]], values[order[end]]) {
			end++
		}
		groups = append(groups, order[:end])
		order = order[end:]
	}
	return groups
}

// Spearman is the correlation of the ranks, with ties sharing their mean rank. It takes O(n).
func (p *Pairs) Spearman(weights []int) float64 {
	ranks := make([]int64, p.levels)
	var total int64
	for _, run := range p.runs {
		for _, o := range run {
			ranks[o.level] += o.weight(weights)
			total += o.weight(weights)
		}
	}
	// Twice a group's distance from the mean rank is a whole number.
	centredRank := func(below, size int64) int64 { return 2*below + size - total }

	var levelSpread, runSpread, together float64
	var below int64
	for level, size := range ranks {
		ranks[level] = centredRank(below, size)
		levelSpread += float64(size*ranks[level]) * float64(ranks[level])
		below += size
	}
	below = 0
	for _, run := range p.runs {
		var size, levelRanks int64
		for _, o := range run {
			size += o.weight(weights)
			levelRanks += o.weight(weights) * ranks[o.level]
		}
		rank := centredRank(below, size)
		runSpread += float64(size*rank) * float64(rank)
		together += float64(levelRanks) * float64(rank)
		below += size
	}
	return normalised(total, together, levelSpread, runSpread)
}

// Kendall is τ-b. It takes O(n log k), where k is the number of distinct values on the side that has fewer.
func (p *Pairs) Kendall(weights []int) float64 {
	earlier, atLevel := make(fenwick, p.levels), make([]int64, p.levels)
	// lead is the concordant pairs less the discordant ones.
	var total, lead, untiedByRun, untiedByLevel int64
	for _, run := range p.runs {
		for _, o := range run {
			if weight := o.weight(weights); weight > 0 {
				below := earlier.below(int(o.level))
				lead += weight * (below - (total - below - atLevel[o.level]))
				untiedByRun += weight * total
			}
		}
		for _, o := range run {
			if weight := o.weight(weights); weight > 0 {
				earlier.add(int(o.level), weight)
				untiedByLevel += weight * (total - atLevel[o.level])
				atLevel[o.level] += weight
				total += weight
			}
		}
	}
	return normalised(total, float64(lead), float64(untiedByRun), float64(untiedByLevel))
}

func normalised(taken int64, together, spreadA, spreadB float64) float64 {
	if taken < minPoints || spreadA == 0 || spreadB == 0 {
		return math.NaN()
	}
	return clampCorrelation(together / math.Sqrt(spreadA*spreadB))
}

// fenwick keeps a weight per level, and sums those below a level, each in logarithmic time.
type fenwick []int64

func (f fenwick) add(level int, weight int64) {
	for ; level < len(f); level |= level + 1 {
		f[level] += weight
	}
}

func (f fenwick) below(level int) (sum int64) {
	for ; level > 0; level &= level - 1 {
		sum += f[level-1]
	}
	return sum
}
