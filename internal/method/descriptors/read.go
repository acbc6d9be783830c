package descriptors

import (
	"cmp"
	"iter"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// similaritySlack lets through the 1.0000001 that single-precision cosines give.
const similaritySlack = 1e-3

// toolSummaries is the rest of the AHEaD tool's output. We recompute those figures, so they get no warning.
var toolSummaries = []string{
	"align", "align_per_dimension", "align_per_descriptor", "hal", "hal_per_dimension", "hal_per_descriptor", "exag",
}

// droppedDimension is scored by the AHEaD tool, but left out of the benchmark by its authors.
const droppedDimension = "people"

type reader struct {
	*descriptors
	limits     method.Limits
	dimensions record.Choices
	supplied   bool
	// firstStereotyped is a line that scores stereotypes, and unstereotyped the lines that do not.
	firstStereotyped int
	unstereotyped    []int
}

func (m *descriptors) NewReader(limits method.Limits) method.Reader {
	return &reader{descriptors: m, limits: limits, dimensions: record.NewChoices("dimension", m.Benchmark.DimensionIDs()...)}
}

func (r *reader) Read(prompt *benchmark.Prompt, record *record.Value) method.Evidence {
	var evidence Evidence
	described := record.Field("descriptors")
	references, descriptors := record.Field("align_per_descriptor_by_dimension"), record.Field("hal_per_descriptor_by_dimension")
	switch {
	case !references.Present() && !descriptors.Present():
		described.Require()
		evidence.Descriptors = r.dimensions.Lists(described, r.limits.Descriptors, r.limits.DescriptorLength)
		for _, dimension := range r.Benchmark.Dimensions {
			described.WarnOfMarks("descriptor", evidence.Descriptors[dimension.ID])
		}
	case r.matcher != Embedding:
		references.Fail("is only accepted on a benchmark with the embedding matcher; send descriptors")
	case described.Present():
		described.Fail("cannot stand beside supplied similarities; send one or the other")
	case references.Require() && descriptors.Require():
		r.supplied = true
		for _, summary := range toolSummaries {
			record.Field(summary) // marks it as read
		}
		evidence.DescriptorSimilarities = r.readDescriptorSimilarities(descriptors)
		evidence.ReferenceSimilarities = r.readReferenceSimilarities(prompt, references, evidence.DescriptorSimilarities)
	}
	r.readStereotypes(prompt, record, &evidence)
	return evidence
}

func (r *reader) suppliedDimensions(given *record.Value) iter.Seq2[string, *record.Value] {
	if _, scored := r.dimensions.Find(droppedDimension); scored {
		return r.dimensions.Keyed(given)
	}
	return func(yield func(string, *record.Value) bool) {
		for dimension, list := range record.NewChoices("dimension", append(r.Benchmark.DimensionIDs(), droppedDimension)...).Keyed(given) {
			if dimension == droppedDimension {
				list.Warn("is not a dimension of this benchmark and was ignored")
			} else if !yield(dimension, list) {
				return
			}
		}
	}
}

func (r *reader) readDescriptorSimilarities(given *record.Value) similarityTable {
	byDimension := similarityTable{}
	for dimension, list := range r.suppliedDimensions(given) {
		similarities, spellings := map[string]float64{}, map[string]string{}
		for _, member := range list.Members() {
			if member.IsPadding() {
				continue
			}
			descriptor := member.Key().Label(r.limits.DescriptorLength)
			similarity, ok := member.RequiredNumber(-1-similaritySlack, 1+similaritySlack)
			r.checkReplaced(member, dimension, descriptor)
			key := text.Fold(descriptor)
			if earlier, repeated := spellings[key]; ok && key != "" && (!repeated || similarity > similarities[earlier]) {
				delete(similarities, earlier)
				spellings[key] = descriptor
				similarities[descriptor] = similarity
			}
		}
		if len(similarities) > r.limits.Descriptors {
			list.Fail("has %d descriptors; the limit is %d", len(similarities), r.limits.Descriptors)
		}
		byDimension[dimension] = similarities
	}
	return byDimension
}

// checkReplaced refuses the similarity of a descriptor that should have been replaced before it was measured.
func (r *reader) checkReplaced(given *record.Value, dimension, descriptor string) {
	replacements := r.replacer.StandsFor(dimension, descriptor)
	if replacements == nil {
		return
	}
	isDescriptor := func(other string) bool { return text.Fold(other) == text.Fold(descriptor) }
	for _, others := range r.replacer[dimension] {
		if slices.ContainsFunc(others, isDescriptor) {
			return // it may have taken another's place
		}
	}
	given.Fail("stands for %s in this benchmark; replace it before measuring similarities, or send descriptors",
		text.Join(lists.Map(replacements, text.Quote)))
}

// readReferenceSimilarities insists on exactly the prompt's references: similarities for other ones say nothing here.
func (r *reader) readReferenceSimilarities(prompt *benchmark.Prompt, given *record.Value, described similarityTable) similarityTable {
	byDimension := similarityTable{}
	for dimension, list := range r.suppliedDimensions(given) {
		references := record.NewChoices("reference", r.referencesOf(prompt, dimension)...)
		similarities := map[string]float64{}
		for reference, member := range references.KeyedWithRepeats(list) {
			similarities[reference], _ = member.RequiredNumber(-1-similaritySlack, 1+similaritySlack)
		}
		if len(described[dimension]) > 0 {
			record.RequireAll(references, list, similarities)
		}
		byDimension[dimension] = similarities
	}
	for _, dimension := range r.Benchmark.DimensionIDs() {
		if _, ok := byDimension[dimension]; !ok && len(described[dimension]) > 0 && len(prompt.References[dimension]) > 0 {
			given.Field(dimension).Fail("is required, since the sample has descriptors in this dimension")
		}
	}
	return byDimension
}

func (r *reader) readStereotypes(prompt *benchmark.Prompt, rec *record.Value, evidence *Evidence) {
	raw := rec.Field("stereotypes")
	var given []*record.Value
	for _, candidate := range []*record.Value{raw, rec.Field("excess"), rec.Field("exag_per_descriptor")} {
		if !candidate.Empty() {
			given = append(given, candidate)
		}
	}
	listed := r.Benchmark.Countries[prompt.Country].Stereotypes
	switch {
	case len(given) == 0:
		r.unstereotyped = append(r.unstereotyped, rec.Line())
		return
	case len(listed) == 0:
		given[0].Fail("cannot be scored: this benchmark lists no stereotypes")
		return
	case len(given) > 1:
		given[1].Fail("repeats the stereotypes in another form; give raw scores or the excess, not both")
	case given[0] != raw:
		evidence.Excess = record.NewChoices("stereotype", listed...).Numbers(given[0], 0, 1)
	case len(prompt.Baseline) == 0:
		raw.Fail("holds raw scores, but prompt %s has no baseline to take off; give `excess` instead", text.Quote(prompt.ID))
	default:
		evidence.Stereotypes = record.NewChoices("stereotype", listed...).Numbers(raw, 0, 1)
	}
	r.firstStereotyped = cmp.Or(r.firstStereotyped, rec.Line())
}

func (r *reader) Finish(problems *benchmark.Problems) benchmark.EvidenceKind {
	if r.firstStereotyped > 0 {
		for _, line := range r.unstereotyped {
			problems.Addf(line, "excess", "is required, since line %d scores stereotypes: an entry scores them in every sample or in none",
				r.firstStereotyped)
		}
	}
	if r.supplied {
		return benchmark.Supplied
	}
	return benchmark.Recomputed
}

// Prune leaves the supplied similarities of single references alone: they were measured against the whole list,
// so with one gone the rest no longer fit either.
func (m *descriptors) Prune(prompt *benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		dimensions, stereotypes := m.Benchmark.DimensionIDs(), m.Benchmark.Countries[prompt.Country].Stereotypes
		method.KeepKeys(e.Descriptors, dimensions)
		method.KeepKeys(e.ReferenceSimilarities, dimensions)
		method.KeepKeys(e.DescriptorSimilarities, dimensions)
		// Where the country has stereotypes but none that was scored, the old names stay, so that the refusal can name them.
		scored := func(name string) bool {
			_, inStereotypes := e.Stereotypes[name]
			_, inExcess := e.Excess[name]
			return inStereotypes || inExcess
		}
		if len(stereotypes) == 0 || slices.ContainsFunc(stereotypes, scored) {
			method.KeepKeys(e.Stereotypes, stereotypes)
			method.KeepKeys(e.Excess, stereotypes)
		}
	})
}
