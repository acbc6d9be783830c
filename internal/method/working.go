package method

import (
	"strconv"
	"strings"

	"cultureboard/internal/lists"
)

// Working is how a sample's figure adds up, as one would do it on paper. It has no Steps where the sample has no figure.
type Working struct {
	// Steps ends with the sample's figure.
	Steps []Step
	// Pooling is how that enters its prompt's figure and its country's.
	Pooling Pooling
}

// Step is one line of a Working.
type Step struct {
	// Part heads the neighbouring steps that belong together.
	Part, Name string
	// Sum is the arithmetic in figures, and Of says what a count such as "3 of 5" counts.
	Sum, Of string
	Value   float64
	Unit    Unit
	// Key is set where the step gives one of the method's figures.
	Key Key
}

// Pooling is what counts once in the figure of a prompt or a country.
type Pooling int

// The ways to pool.
const (
	// ByPrompt makes a prompt the mean of its samples, and a country the mean of its prompts.
	ByPrompt Pooling = iota
	// ByRating makes both the mean of their ratings.
	ByRating
	// ByMention works the figure out anew from all their samples' mentions.
	ByMention
)

// WholeSample is the Part that brings a sample's dimensions together.
const WholeSample = "The whole sample"

// Result is the last step.
func (w Working) Result() Step { return w.Steps[len(w.Steps)-1] }

// StepTo is the step that gives a figure.
func (d *Description) StepTo(key Key, part, sum string, value float64) Step {
	metric := d.Metric(key.Metric)
	return Step{Part: part, Name: metric.Title, Sum: sum, Value: value, Unit: metric.Unit, Key: key}
}

// Percent writes a share for a Sum.
func Percent(share float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}

// Number writes any other value for a Sum.
func Number(value float64) string {
	digits := strings.TrimRight(strconv.FormatFloat(value, 'f', 4, 64), "0")
	digits = strings.TrimSuffix(digits, ".")
	if positive, isNegative := strings.CutPrefix(digits, "-"); isNegative {
		return "(−" + positive + ")"
	}
	return digits
}

// OutOf writes a count as a Sum.
func OutOf(some, all int) string { return strconv.Itoa(some) + " of " + strconv.Itoa(all) }

// MeanOf writes the mean of some values as a Sum.
func MeanOf(values []float64, write func(float64) string) string {
	if len(values) == 1 {
		return write(values[0])
	}
	return "(" + strings.Join(lists.Map(values, write), " + ") + ") ÷ " + strconv.Itoa(len(values))
}
