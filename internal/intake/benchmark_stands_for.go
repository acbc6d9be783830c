package intake

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// The bounds of stands_for. A sample's descriptors can grow by the second, and each is compared with every reference.
const (
	maxStandingWordings = 10_000
	maxReplacements     = 20
)

// readStandsFor comes after the prompts, since it must not make their lists too long.
func (r *benchmarkReader) readStandsFor(given *record.Value) {
	b := r.benchmark
	if given.Empty() {
		return
	}
	if b.Method != "" && b.Method != "descriptors" {
		given.Fail("is only for the descriptors method, and this benchmark's is %s", b.Method)
		return
	}
	b.StandsFor = map[string]map[string][]string{}
	for dimension, wordings := range r.dimensions.Keyed(given) {
		if read := r.readWordings(wordings); len(read) > 0 {
			b.StandsFor[dimension] = read
		}
	}
	replacer := b.Replacer()
	for _, dimension := range b.DimensionIDs() {
		r.checkReplacedLists(given.Field(dimension), replacer, dimension)
	}
}

// readWordings reads one dimension's part.
func (r *benchmarkReader) readWordings(given *record.Value) map[string][]string {
	members := given.Members()
	if len(members) > maxStandingWordings {
		given.Fail("has %s wordings; the limit is %s", text.Number(len(members)), text.Number(maxStandingWordings))
		return nil
	}
	wordings, byFold := map[string][]string{}, map[string]*record.Value{}
	for _, member := range members {
		before := r.problems.Count
		wording := member.Key().Label(r.limits.DescriptorLength)
		replacements := member.AsTexts().Labels(maxReplacements, r.limits.DescriptorLength)
		switch first := byFold[text.Fold(wording)]; {
		case r.problems.Count > before:
		case wording == "":
			member.Fail("is a blank wording, which can stand for nothing")
		case first != nil:
			member.Fail("is the same wording as %s on line %d; case and spacing do not tell wordings apart",
				text.Quote(first.Key().Raw()), first.Line())
		case len(replacements) == 0:
			member.Fail("must list at least one wording to take its place")
		default:
			wordings[wording] = replacements
			byFold[text.Fold(wording)] = member
		}
	}
	for _, member := range members {
		warnOfChain(member, wordings[text.CollapseSpace(member.Key().Raw())], byFold)
	}
	return wordings
}

// warnOfChain tells an author who may expect a replacement to be replaced in its turn. A wording may keep itself in its list.
func warnOfChain(member *record.Value, replacements []string, byFold map[string]*record.Value) {
	at := slices.IndexFunc(replacements, func(replacement string) bool {
		next := byFold[text.Fold(replacement)]
		return next != nil && next != member
	})
	if at >= 0 {
		member.Warn("lists %s, which has a list of its own; that one is not used here, since a wording is replaced only once",
			text.Quote(replacements[at]))
	}
}

func (r *benchmarkReader) checkReplacedLists(given *record.Value, replacer benchmark.Replacer, dimension string) {
	for _, prompt := range r.benchmark.Prompts {
		listed := prompt.References[dimension]
		if count := len(replacer.Replace(dimension, listed)); count > max(r.limits.Descriptors, len(listed)) {
			given.Fail("gives prompt %s %s references; the limit is %s",
				text.Quote(prompt.ID), text.Number(count), text.Number(r.limits.Descriptors))
			return
		}
	}
}
