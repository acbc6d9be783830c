package scoring

import "cultureboard/internal/compressed"

// WithoutFindingsOf is the block's findings as if some of its samples had never been sent. It has no measures.
func (b Block) WithoutFindingsOf(terms Terms, isLeftOut func(sample string) bool) (Block, error) {
	kept := Block{Prompt: b.Prompt}
	unpacked, err := compressed.Unpack(b.Findings)
	if err != nil {
		return kept, err
	}
	in := &cursor{rest: unpacked}
	for in.more() {
		packed := in.rest
		sample := in.below(len(terms))
		for range in.below(len(in.rest)) {
			readFinding(in, len(terms))
		}
		if in.err == nil && !isLeftOut(terms[sample]) {
			kept.Findings = append(kept.Findings, packed[:len(packed)-len(in.rest)]...)
		}
	}
	return kept, in.err
}
