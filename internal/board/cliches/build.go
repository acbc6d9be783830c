package cliches

import (
	"context"
	"maps"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

type builder struct {
	*Index
	sides    method.Sides
	matching method.Matching
	// references is per dimension and prompt. named lacks those that only a broad wording stands for.
	references, named [][][]string
	vocabulary        vocabulary
	// said holds, per dimension, each sample's wordings, and witnessed those of them that the Witness vouches for.
	said, witnessed []wordingsBySample
}

// Build indexes a board. One that cannot have clichés gets an index with no rows.
func Build(ctx context.Context, b *board.Board, read findings.Reader) (*Index, error) {
	x := &Index{
		board: b, starts: []uint32{0}, countryOf: make([]int32, len(b.Benchmark.Prompts)), whole: &List{},
		narrower: newListCache(), replacer: b.Benchmark.Replacer(),
	}
	listed, isListed := b.Method.(method.Listed)
	if !isListed {
		return x, nil
	}
	for c, country := range b.Countries {
		for _, prompt := range country.Prompts {
			x.countryOf[prompt] = int32(c)
		}
	}
	building := &builder{Index: x, sides: listed.Sides(), matching: listed.Matching()}
	if err := building.addTerms(ctx, read); err != nil {
		return nil, err
	}
	x.whole = x.list(scope{})
	return x, nil
}

func (x *builder) addTerms(ctx context.Context, read findings.Reader) error {
	dimensions := len(x.board.Benchmark.Dimensions)
	x.said, x.witnessed = make([]wordingsBySample, dimensions), make([]wordingsBySample, dimensions)
	x.readReferences()
	// The lists alone decide which wordings can be underused, so their samples are noted while the scorings are read.
	for dimension := range dimensions {
		x.addUnderused(dimension)
	}
	x.vocabulary = newVocabulary(x.terms, x.matching)
	for _, entry := range x.board.Scored {
		if err := x.readEntry(ctx, entry, read); err != nil {
			return err
		}
	}
	commonest := x.vocabulary.commonestSpellings()
	x.vocabulary = vocabulary{} // it is the largest thing here
	for dimension := range dimensions {
		if err := ctx.Err(); err != nil {
			return err
		}
		x.addOverused(dimension, commonest)
		x.said[dimension], x.witnessed[dimension] = wordingsBySample{}, wordingsBySample{}
	}
	return ctx.Err()
}

func (x *builder) readReferences() {
	b := x.board.Benchmark
	dimensions := b.DimensionIDs()
	for range dimensions {
		x.references = append(x.references, make([][]string, len(b.Prompts)))
		x.named = append(x.named, make([][]string, len(b.Prompts)))
		x.hasList = append(x.hasList, make([]bool, len(b.Prompts)))
	}
	for p := range b.Prompts {
		for _, chance := range x.board.Method.Chances(&b.Prompts[p]) {
			if len(chance.Except) > 0 {
				dimension := slices.Index(dimensions, chance.Dimension)
				x.references[dimension][p], x.hasList[dimension][p] = chance.Except, true
				written := x.replacer.Written(chance.Dimension, b.Prompts[p].References[chance.Dimension])
				x.named[dimension][p] = lists.Filter(chance.Except, func(reference string) bool {
					return !x.replacer.IsBroad(chance.Dimension, written[text.Fold(reference)])
				})
			}
		}
	}
}

// promptsByReference lists, for each text in the prompts' lists, the prompts that have it.
func promptsByReference(byPrompt [][]string) map[string][]uint32 {
	prompts := map[string][]uint32{}
	for p, references := range byPrompt {
		for _, reference := range references {
			prompts[reference] = append(prompts[reference], uint32(p))
		}
	}
	return prompts
}

func byKey(texts []string) map[string][]string {
	grouped := map[string][]string{}
	for _, text := range texts {
		key := match.Key(text)
		grouped[key] = append(grouped[key], text)
	}
	return grouped
}

// addUnderused adds a term, with no samples yet, for each wording that recurs in some country's lists.
func (x *builder) addUnderused(dimension int) {
	promptsWith := promptsByReference(x.named[dimension])
	spellings := byKey(slices.Collect(maps.Keys(promptsWith)))
	for _, key := range slices.Sorted(maps.Keys(spellings)) {
		var commonest spelling
		var prompts []uint32
		for _, text := range spellings[key] {
			commonest = commoner(commonest, spelling{text: text, count: int32(len(promptsWith[text]))})
			prompts = append(prompts, promptsWith[text]...)
		}
		prompts = lists.SortedSet(prompts)
		if x.recursInACountry(prompts) {
			text := inLowerCaseIfSeen(commonest.text, promptsWith)
			x.terms = append(x.terms, term{kind: Underused, dimension: dimension, text: text, key: key, prompts: prompts})
		}
	}
}

func (x *builder) recursInACountry(prompts []uint32) bool {
	times := map[int32]int{}
	for _, prompt := range prompts {
		times[x.countryOf[prompt]]++
		if times[x.countryOf[prompt]] == MinRecurrence {
			return true
		}
	}
	return false
}

// addOverused adds a term for each wording that is common in some country's samples.
func (x *builder) addOverused(dimension int, commonest []string) {
	const none = -1
	first, termOf := len(x.terms), slices.Repeat([]int32{none}, len(commonest))
	for wording, isCommon := range x.commonWordings(dimension, len(commonest)) {
		if isCommon {
			termOf[wording] = int32(len(x.terms))
			text := commonest[wording]
			x.terms = append(x.terms, term{kind: Overused, dimension: dimension, text: text, key: match.Key(text)})
		}
	}
	for sample, prompt := range x.promptOf {
		for _, wording := range x.said[dimension].of(uint32(sample)) {
			if at := termOf[wording]; at != none {
				x.terms[at].addSample(uint32(sample))
			}
		}
		for _, wording := range x.witnessed[dimension].of(uint32(sample)) {
			if at := termOf[wording]; at != none {
				x.terms[at].prompts = append(x.terms[at].prompts, uint32(prompt))
			}
		}
	}
	x.findInLists(dimension, x.terms[first:])
}

// findInLists finishes overused terms with the prompts whose references match them. The same stems always match, or
// under a strict matcher "onions" would be a cliché where the lists say "onion".
func (x *builder) findInLists(dimension int, terms []term) {
	promptsWith := promptsByReference(x.references[dimension])
	references := slices.Collect(maps.Keys(promptsWith))
	finder, withKey := x.matching.NewFinder(references), byKey(references)
	for i := range terms {
		t := &terms[i]
		for _, at := range finder.Matching(t.text) {
			t.prompts = append(t.prompts, promptsWith[references[at]]...)
		}
		for _, reference := range withKey[t.key] {
			t.prompts = append(t.prompts, promptsWith[reference]...)
		}
		t.prompts, t.samples = lists.SortedSet(t.prompts), slices.Clone(t.samples)
	}
}

// addSample takes samples in order, and counts each once.
func (t *term) addSample(sample uint32) {
	if len(t.samples) == 0 || t.samples[len(t.samples)-1] != sample {
		t.samples = append(t.samples, sample)
	}
}
