package intake

import (
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

// typed makes a form's field into a value that reports its own problems.
func typed(name, text string, problems *benchmark.Problems) *record.Value {
	return record.NewRow(0, []string{name}, []string{strings.ToValidUTF8(text, "\uFFFD")}, problems).Field(name)
}

const maxReasonLength = 2000

// CheckReason tidies why a maintainer did something. Bad input gives a *benchmark.Problems.
func CheckReason(given string) (string, error) {
	problems := &benchmark.Problems{File: "the request"}
	reason := typed("reason", given, problems).RequiredLabel(maxReasonLength)
	return reason, problems.Err()
}

// CheckLabel tidies a new version's label. Bad input gives a *benchmark.Problems.
func CheckLabel(given string) (string, error) {
	problems := &benchmark.Problems{File: "the request"}
	label := typed("label", given, problems).RequiredLabel(maxSlugLength)
	return label, problems.Err()
}

// CheckCorrection tidies what a reader typed. Bad input gives a *benchmark.Problems.
func CheckCorrection(c benchmark.Correction, limits Limits) (benchmark.Correction, error) {
	problems := &benchmark.Problems{File: "the correction"}
	verdicts := record.NewChoices("verdict", string(benchmark.Belongs), string(benchmark.Wrong), string(benchmark.Offensive))
	c.Verdict = benchmark.Verdict(verdicts.Read(typed("verdict", string(c.Verdict), problems)))
	c.Reason = typed("reason", c.Reason, problems).RequiredLabel(maxReasonLength)
	c.Source = typed("source", c.Source, problems).Label(maxReasonLength)
	c.Tie = typed("tie", c.Tie, problems).Label(maxReasonLength)
	c.Credit = typed("credit", c.Credit, problems).Label(maxNameLength)
	if c.Subject != benchmark.AboutSample {
		c.Text = typed("descriptor", c.Text, problems).RequiredLabel(max(limits.DescriptorLength, maxProseLength))
	}
	return c, problems.Err()
}
