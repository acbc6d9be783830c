package findings

import (
	"context"
	"maps"
	"slices"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
)

// reference is a text that one prompt lists, so that nothing like it can be a finding of a class there.
type reference struct {
	prompt int32
	class  uint16
	// isListed is false for a descriptor that is only known to match one of the list.
	isListed bool
	text     string
}

// matches lists, per prompt and in order, the findings that its references match: those of any kind in their dimension.
// named has those of which a reference also has all the stems: "oil" matches "olive oil", but does not name it.
func (x *builder) matches(ctx context.Context, references []reference) (matched, named [][]uint32, _ error) {
	matched, named = make([][]uint32, len(x.board.Benchmark.Prompts)), make([][]uint32, len(x.board.Benchmark.Prompts))
	if len(references) == 0 {
		return matched, named, nil
	}
	listedBy := map[string][]reference{}
	for _, r := range references {
		listedBy[r.text] = append(listedBy[r.text], r)
	}
	texts := slices.Collect(maps.Keys(listedBy))
	finder, stemsOf := x.matching.NewFinder(texts), lists.Map(texts, match.Stems)
	for w, wording := range x.wordings {
		if wording.matchesNothing {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		places := finder.Matching(wording.spelling)
		if len(places) == 0 {
			x.wordings[w].matchesNothing = true
			continue
		}
		stems := match.Stems(wording.spelling)
		for _, place := range places {
			isNamed := !slices.ContainsFunc(stems, func(stem string) bool { return !slices.Contains(stemsOf[place], stem) })
			for _, r := range listedBy[texts[place]] {
				matched[r.prompt] = x.appendInDimension(matched[r.prompt], uint32(w), r.class)
				if isNamed && r.isListed {
					named[r.prompt] = x.appendInDimension(named[r.prompt], uint32(w), r.class)
				}
			}
		}
	}
	return lists.Map(matched, lists.SortedSet), lists.Map(named, lists.SortedSet), nil
}

// appendInDimension adds a wording's findings that have the dimension of a class.
func (x *Index) appendInDimension(ids []uint32, wording uint32, class uint16) []uint32 {
	for id := range x.findingsOf(wording) {
		if x.dimensionOf(x.findings[id].class) == x.dimensionOf(class) {
			ids = append(ids, id)
		}
	}
	return ids
}

// witnessedReferences lists the descriptors that the scorer found to match, as if they were references themselves.
func witnessedReferences(witnessed []witness, chance method.Chance, class uint16) (references []reference) {
	for _, seen := range witnessed {
		if seen.dimension == chance.Dimension {
			references = append(references, reference{prompt: seen.prompt, class: class, text: seen.text})
		}
	}
	return references
}
