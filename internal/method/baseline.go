package method

// Baseline is one answer for every prompt, which knows nothing of the country that is asked about.
type Baseline struct {
	// Description says what the answer is, as a phrase. It quotes none of the benchmark's texts, so anyone may have it.
	Description string
	// Explanation says in full sentences how the answer is made or, where there are no Tallies, why there is none.
	Explanation string
	// Answer spells the answer out, where it has parts. It may quote the benchmark's texts.
	Answer []AnswerPart
	// Tallies is what the answer earns on each of the benchmark's prompts.
	Tallies []Tally
}

// AnswerPart is what a Baseline says in one dimension.
type AnswerPart struct {
	Dimension string
	Texts     []string
}
