package encoder

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
)

var blas32 gonum.Implementation

func dot(a, b []float32) float32 { return blas32.Sdot(len(a), a, 1, b, 1) }

func addScaled(sum []float32, factor float32, part []float32) {
	blas32.Saxpy(len(part), factor, part, 1, sum, 1)
}

// pass takes the tokens of some texts through the model together. Each of its lists has a row for each token, text after
// text, and some spare rows to fill the last tile. Only attention looks at more than one row, and then within one text.
type pass struct {
	*Model
	states, queries, keys, values, mixed, change, inner []float32
}

func (p *pass) run(texts [][]int32) [][]float32 {
	width := p.config.Width
	p.makeRoom(texts)
	p.embed(texts)
	for _, layer := range p.layers {
		layer.query.apply(p.queries, p.states)
		layer.key.apply(p.keys, p.states)
		layer.value.apply(p.values, p.states)
		clear(p.mixed)
		first := 0
		for _, ids := range texts {
			p.attend(first, len(ids))
			first += len(ids)
		}
		layer.attended.apply(p.change, p.mixed)
		addScaled(p.states, 1, p.change)
		layer.attendedNorm.apply(p.states)

		layer.widen.apply(p.inner, p.states)
		gelu(p.inner)
		layer.narrow.apply(p.change, p.inner)
		addScaled(p.states, 1, p.change)
		layer.outputNorm.apply(p.states)
	}
	means, rest := make([][]float32, len(texts)), p.states
	for i, ids := range texts {
		means[i] = make([]float32, width)
		for state := range slices.Chunk(rest[:len(ids)*width], width) {
			addScaled(means[i], 1/float32(len(ids)), state)
		}
		rest = rest[len(ids)*width:]
	}
	return means
}

func (p *pass) makeRoom(texts [][]int32) {
	tokens := 0
	for _, ids := range texts {
		tokens += len(ids)
	}
	rows := (tokens + tileRows - 1) / tileRows * tileRows
	resize := func(list *[]float32, width int) { *list = slices.Grow((*list)[:0], rows*width)[:rows*width] }
	for _, list := range []*[]float32{&p.states, &p.queries, &p.keys, &p.values, &p.mixed, &p.change} {
		resize(list, p.config.Width)
	}
	resize(&p.inner, p.config.InnerWidth)
}

// embed gives each token its first state. A lone text's tokens are all of the first type.
func (p *pass) embed(texts [][]int32) {
	width, rest := p.config.Width, p.states
	for _, ids := range texts {
		for position, id := range ids {
			state := rest[:width]
			copy(state, p.words[int(id)*width:])
			addScaled(state, 1, p.tokenTypes[:width])
			addScaled(state, 1, p.positions[position*width:][:width])
			rest = rest[width:]
		}
	}
	clear(rest)
	p.inputNorm.apply(p.states)
}

// attend mixes the values of one text's tokens. In each head, a token takes most from those whose keys are most like its query.
func (p *pass) attend(first, tokens int) {
	width, headWidth := p.config.Width, p.config.Width/p.config.Heads
	scale := float32(1 / math.Sqrt(float64(headWidth)))
	shares := make([]float32, tokens)
	for head := range p.config.Heads {
		part := func(list []float32, token int) []float32 {
			return list[(first+token)*width+head*headWidth:][:headWidth]
		}
		for token := range tokens {
			for other := range shares {
				shares[other] = scale * dot(part(p.queries, token), part(p.keys, other))
			}
			softmax(shares)
			for other, share := range shares {
				addScaled(part(p.mixed, token), share, part(p.values, other))
			}
		}
	}
}

func softmax(values []float32) {
	highest, sum := slices.Max(values), float32(0)
	for i, value := range values {
		values[i] = float32(math.Exp(float64(value - highest)))
		sum += values[i]
	}
	for i := range values {
		values[i] /= sum
	}
}

// layerNorm gives each row a mean of 0 and a variance of 1, and then scales and shifts each of its values.
type layerNorm struct {
	scale, shift []float32
	epsilon      float64
}

func (n layerNorm) apply(rows []float32) {
	for row := range slices.Chunk(rows, len(n.scale)) {
		var sum float32
		for _, value := range row {
			sum += value
		}
		mean := sum / float32(len(row))
		for i := range row {
			row[i] -= mean
		}
		factor := float32(1 / math.Sqrt(float64(dot(row, row))/float64(len(row))+n.epsilon))
		scale, shift := n.scale[:len(row)], n.shift[:len(row)]
		for i, value := range row {
			row[i] = value*factor*scale[i] + shift[i]
		}
	}
}
