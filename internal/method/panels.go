package method

import "strconv"

// Panel is one part of a sample's page. Pages know panels, not methods. It holds pairs, a table or bars.
type Panel struct {
	Title string
	// Summary says how to read it.
	Summary string

	// Marks is set where there are Pairs. It has the same words, each in its own list.
	Marks *Marks
	// Sides heads the two lists of Pairs.
	Sides [2]string
	Pairs []Pair

	Columns []string
	Rows    [][]Item

	// Series names the values of each of the Bars.
	Series []string
	Bars   []Bar
}

// Item is one text in a panel.
type Item struct {
	Text string
	// Note stands under the text, in small type.
	Note string
	// Kind and Dimension are set where the text is a finding.
	Kind, Dimension string
	// Comment marks what a rater wrote, which not every benchmark may show.
	Comment bool
}

// Pair is one line of two lists side by side. Either side may be nil.
type Pair struct {
	Left, Right *Item
	// Join is written between two sides that match. Without it, each side is a miss of its own.
	Join string
}

// Bar is a labelled line of values from 0 to 1.
type Bar struct {
	Label  Item
	Values []float64
}

// Decimals writes a similarity or a credit. It cuts rather than rounds, so that a near miss never reads as the threshold.
func Decimals(value float64) string {
	return strconv.FormatFloat(float64(int(value*100+1e-6))/100, 'f', 2, 64)
}
