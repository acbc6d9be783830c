package study

// ScaleKind is what a Plan's Dimensions are under a method.
type ScaleKind int

// The kinds.
const (
	NoScales ScaleKind = iota
	// RatedScales each have two ends and a direction, and the first is the headline.
	RatedScales
	// AnswerScales have two ends. They are those of the column of answers, or of a dimension's questions.
	AnswerScales
	// FacetColumns each say whether a facet is mentioned.
	FacetColumns
)

// ScalesOf is a method's kind of dimensions.
func ScalesOf(method string) ScaleKind {
	switch method {
	case byRatings:
		return RatedScales
	case byQuestions:
		return AnswerScales
	case byFacets:
		return FacetColumns
	}
	return NoScales
}
