package scoring

import (
	"encoding/binary"
	"math"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/compressed"
	"cultureboard/internal/method"
)

// Terms is every text in a scoring's findings, once each. The first is "".
type Terms []string

// Encode packs the terms, each behind its length.
func (t Terms) Encode() []byte {
	packed := []byte{}
	for _, term := range t {
		packed = appendText(packed, term)
	}
	return compressed.Pack(packed)
}

// DecodeTerms reads what Encode wrote. The terms share one allocation.
func DecodeTerms(stored []byte) (Terms, error) {
	packed, err := compressed.Unpack(stored)
	if err != nil {
		return nil, err
	}
	var terms Terms
	all, in := string(packed), &cursor{rest: packed}
	for in.more() {
		size := len(in.take(in.number()))
		end := len(all) - len(in.rest)
		terms = append(terms, all[end-size:end])
	}
	return terms, in.err
}

// A measure is packed as (measure + measureOffset) × measureSteps, a small whole number that is never negative.
const measureSteps, measureOffset = 10_000, 2

// writtenFollows stands where a measure would, before the few findings that have Written. No measure is packed as it.
const writtenFollows = 0

type packer struct {
	terms Terms
	index map[string]int
}

func (p *packer) termOf(text string) int {
	at, known := p.index[text]
	if !known {
		at = len(p.terms)
		p.index[text] = at
		p.terms = append(p.terms, text)
	}
	return at
}

func (p *packer) appendTerm(packed []byte, text string) []byte {
	return binary.AppendUvarint(packed, uint64(p.termOf(text)))
}

// pack writes, per sample, its id and its count of findings, then per finding five terms, any Written and the measure.
func (p *packer) pack(samples []benchmark.Sample, results []method.SampleResult) []byte {
	var packed []byte
	// A finding mostly has the kind, dimension and comment of the one before, which then need no looking up.
	var before [5]struct {
		text string
		term int
	}
	for i, result := range results {
		packed = binary.AppendUvarint(p.appendTerm(packed, samples[i].ID), uint64(len(result.Findings)))
		for _, f := range result.Findings {
			for field, text := range [...]string{f.Kind, f.Dimension, f.Text, f.Nearest, f.Comment} {
				if text != before[field].text {
					before[field].text, before[field].term = text, p.termOf(text)
				}
				packed = binary.AppendUvarint(packed, uint64(before[field].term))
			}
			if f.Written != "" {
				packed = p.appendTerm(append(packed, writtenFollows), f.Written)
			}
			packed = binary.AppendUvarint(packed, uint64(math.Round((f.Measure+measureOffset)*measureSteps)))
		}
	}
	return packed
}

// PackedFinding is a finding whose texts are indices into its scoring's Terms.
type PackedFinding struct {
	Kind, Dimension, Text, Written, Nearest, Comment int
	Measure                                          float64
}

// Unpack looks the finding's texts up.
func (f PackedFinding) Unpack(terms Terms) benchmark.Finding {
	return benchmark.Finding{
		Kind: terms[f.Kind], Dimension: terms[f.Dimension], Text: terms[f.Text], Written: terms[f.Written],
		Nearest: terms[f.Nearest], Comment: terms[f.Comment], Measure: f.Measure,
	}
}

// EachSample goes through a block's samples in order. The findings are only valid during the call.
func (b Block) EachSample(terms Terms, visit func(sample string, findings []PackedFinding)) error {
	if len(terms) == 0 {
		return errDamaged
	}
	packed, err := compressed.Unpack(b.Findings)
	if err != nil {
		return err
	}
	var findings []PackedFinding
	in, n := &cursor{rest: packed}, len(terms)
	for in.more() {
		sample := in.below(n)
		findings = findings[:0]
		for range in.below(len(in.rest)) {
			findings = append(findings, readFinding(in, n))
		}
		if in.err == nil {
			visit(terms[sample], findings)
		}
	}
	return in.err
}

func readFinding(in *cursor, terms int) PackedFinding {
	f := PackedFinding{
		Kind: in.below(terms), Dimension: in.below(terms), Text: in.below(terms), Nearest: in.below(terms), Comment: in.below(terms),
	}
	measure := in.number()
	if measure == writtenFollows {
		f.Written = in.below(terms)
		measure = in.number()
	}
	f.Measure = float64(measure-measureOffset*measureSteps) / measureSteps
	return f
}

// SampleFindings is all that was seen in one sample.
type SampleFindings struct {
	ID       string
	Findings []benchmark.Finding
}

// ReadFindings unpacks a whole block.
func (b Block) ReadFindings(terms Terms) ([]SampleFindings, error) {
	var samples []SampleFindings
	err := b.EachSample(terms, func(id string, packed []PackedFinding) {
		findings := make([]benchmark.Finding, len(packed))
		for i, finding := range packed {
			findings[i] = finding.Unpack(terms)
		}
		samples = append(samples, SampleFindings{id, findings})
	})
	return samples, err
}
