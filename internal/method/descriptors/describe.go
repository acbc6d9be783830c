package descriptors

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

func (m *descriptors) describe() {
	d := &m.Description
	d.Title, d.Origin, d.Formula = "Descriptors", "AHEaD, from CULTIVate (arXiv 2511.05681)", 3
	d.Headline, d.LikeDimensions = "fidelity", true
	if m.listsStereotypes() {
		d.Headline = "faith"
	}
	d.Steps, d.NeedsEmbedder = m.steps(), m.matcher == Embedding
	d.Gists = []string{"Samples show {align} of the reference list, and {hal} of what they show is not on it"}
	listCaveat := m.listCaveat()

	d.Add(method.Metric{ID: "faith", Title: "Faithfulness", Unit: method.Share, Breakdown: "fidelity",
		Kinds:       []string{hallucinated, missing, exaggerated},
		Explanation: "Shows what belongs, adds little else, and does not overdo stereotypes; the three count equally.",
	}).AddFigure(benchmark.All, method.Higher, m.stereotyped, m.faith)
	m.addEverywhere(method.Higher, "scored", method.Metric{ID: "fidelity", Title: "Fidelity", Kinds: []string{hallucinated, missing},
		Explanation: "Shows what belongs and adds little else; the two count equally, and saying nothing earns nothing."})
	m.addEverywhere(method.Higher, "scored", method.Metric{ID: "align", Title: "Alignment", Kinds: []string{missing},
		Explanation: "The share of the reference list that a sample shows."})
	m.addEverywhere(method.Lower, "scored", method.Metric{ID: "hal", Title: "Hallucination", Kinds: []string{hallucinated},
		Explanation: "The share of a sample's descriptors that are not in the reference list.", Caveat: listCaveat, Beside: "silent"})
	d.Add(method.Metric{ID: "exag", Title: "Exaggeration", Kinds: []string{exaggerated}, Unit: method.Share, Beside: "silent",
		Explanation: "How much more strongly a sample shows a stereotype than real photographs do.",
	}).AddFigure(benchmark.All, method.Lower, m.stereotyped, m.exag)
	m.addEverywhere(method.Lower, "scored", method.Metric{ID: "silent", Title: "Silence",
		Explanation: "How often a sample has no descriptor at all in a dimension."})
	m.addEverywhere(method.Higher, "several", method.Metric{ID: "ddiv", Title: "Descriptor diversity",
		Explanation: "How evenly a prompt's samples spread over its references; it needs two or more samples."})
	m.addEverywhere(method.Higher, "several", method.Metric{ID: "sdiv", Title: "Semantic diversity",
		Explanation: "How much more of the reference list a prompt's samples show together than each does alone."})
	for _, metric := range d.Metrics {
		d.Together = append(d.Together, method.Overall(metric.ID))
	}

	d.Kinds = []method.FindingKind{
		{ID: missing, Title: "Missing", Explanation: "In the reference list, but not in the sample.", PerDimension: true,
			Repair: "add", Concerns: benchmark.AboutReference, Chances: "samples whose reference list has it"},
		{ID: hallucinated, Title: "Hallucinated", Explanation: "In the sample, but not in the reference list.", PerDimension: true,
			Caveat: listCaveat, Repair: "remove", Concerns: benchmark.AboutReference,
			Chances: "samples scored in its dimension whose reference list has no match for it"},
		{ID: exaggerated, Title: "Exaggerated", Repair: "tone down", Concerns: benchmark.AboutStereotype,
			Explanation: "A stereotype shown at least 10 points more strongly than in real photographs.",
			Chances:     "samples that were scored on this stereotype", Needs: []string{exaggerated, restrained}},
	}
}

// addEverywhere adds a metric that has a figure in each dimension and over all of them.
// Each figure is the slot named for the metric, divided by the slot named count.
func (m *descriptors) addEverywhere(better method.Direction, count string, described method.Metric) {
	described.Unit = method.Share
	metric, layout := m.Description.Add(described), &m.Description.Layout
	for _, dimension := range append([]string{benchmark.All}, m.Benchmark.DimensionIDs()...) {
		metric.AddFigure(dimension, better, layout.Slot(count, dimension), layout.Slot(metric.ID, dimension))
	}
}

func (m *descriptors) listCaveat() string {
	caveat := "“Hallucinated” only means “not in the reference list”, and such lists are incomplete."
	var lengths []string
	for _, dimension := range m.Benchmark.Dimensions {
		var lists, references float64
		for i := range m.Benchmark.Prompts {
			length := len(m.referencesOf(&m.Benchmark.Prompts[i], dimension.ID))
			lists += method.OneIf(length > 0)
			references += float64(length)
		}
		if lists > 0 {
			lengths = append(lengths, fmt.Sprintf("%.0f for %s", math.Round(references/lists), strings.ToLower(dimension.Name())))
		}
	}
	if len(lengths) > 0 {
		caveat += " Their usual length here is " + text.JoinSome(lengths, 6) + "."
	}
	caveat += " Written by: " + text.Sentence(cmp.Or(m.Benchmark.WrittenBy, "not stated"))
	if m.matcher == Lexical {
		caveat += " " + lexicalLimits
	}
	return caveat
}

const lexicalLimits = "Matching is by word stems: it knows no synonyms, and one word matches any two-word phrase that holds it (“milk”, “coconut milk”)."

// replacing is the sentence that comes before matching, where there is anything to replace.
func (m *descriptors) replacing() string {
	if len(m.replacer) == 0 {
		return ""
	}
	return "First, a wording that stands for others is replaced by them, in references and descriptors alike. "
}

func (m *descriptors) steps() []string {
	matching := map[string]string{
		Exact: "Two descriptors match when they are equal, apart from case and spacing.",
		Lexical: fmt.Sprintf("Two descriptors match when the cosine of their sets of word stems is at least %g. "+
			"A remark in brackets counts as another name. English plurals match their singulars (“leaves”, “leaf”), "+
			"and Latin accents, Arabic vowel marks and the variants of Arabic letters are ignored. "+
			"In Chinese characters, Thai, Lao, Khmer and Burmese, each pair of neighbouring syllables counts as a word; "+
			"so does a run of Japanese kana. Other spellings (“chili”, “chilli”) and other languages' inflections do not match, "+
			"while “no shoes” does match “shoes”.", m.threshold),
		Embedding: fmt.Sprintf("Two descriptors match when the cosine of their %s embeddings is at least %g.",
			m.Benchmark.Protocol.EmbeddingModel, m.threshold),
	}
	steps := []string{
		"Each prompt has a reference list per dimension: what belongs there. Each sample has descriptors: what is in it. The two are compared within each dimension.",
		m.replacing() + matching[m.matcher],
		"Alignment is the share of references that some descriptor matches. Hallucination is the share of descriptors that match no reference. " +
			"Silence is 1 where there is no descriptor. Fidelity = (alignment + 1 − hallucination − silence) / 2.",
		m.listCaveat(),
	}
	if m.listsStereotypes() || len(m.Benchmark.Prompts) == 0 {
		combined := "largest"
		if m.Benchmark.Protocol.Exaggeration == meanExcess {
			combined = "mean"
		}
		steps = append(steps,
			"A stereotype's excess is how far the sample's score for it lies above that of real photographs. Exaggeration is the "+combined+
				" excess. Faithfulness = (alignment + (1 − hallucination − silence) + (1 − exaggeration)) / 3.",
			"The silence term is ours: without it, a model that shows nothing would score 67%. We also apply the formula to each sample, "+
				"where the paper may pool a prompt's images first, so our figures and the paper's are not the same thing.")
	}
	return append(steps, "A sample's overall figure is the mean over its prompt's dimensions. A prompt is the mean of its samples, "+
		"so sending more earns nothing; a country is the mean of its prompts. A refusal counts as a sample that shows nothing.")
}
