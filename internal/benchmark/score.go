package benchmark

// Gap is the scope of North − South. The other scopes are All, the two groups and the country codes.
const Gap = "gap"

// Score is one figure. Low and High are its 95% interval, where it has one.
type Score struct {
	Metric    string   `json:"metric"`
	Dimension string   `json:"dimension"`
	Scope     string   `json:"scope"`
	Value     float64  `json:"value"`
	Low       *float64 `json:"low,omitempty"`
	High      *float64 `json:"high,omitempty"`
	// Source is where a reported figure was published; Derived marks one worked out from reported figures.
	Source  string `json:"source,omitempty"`
	Derived bool   `json:"derived,omitempty"`
}

// Finding is one thing seen in one sample, in words. The method names the kinds.
type Finding struct {
	Kind      string
	Dimension string
	Text      string
	// Written is the wording of the sample or of the list, where the benchmark has it stand for Text.
	Written string
	// Nearest is the closest counterpart, such as the reference nearest to a descriptor.
	Nearest string
	// Measure is the similarity, excess or credit behind the finding.
	Measure float64
	// Comment is what a rater wrote.
	Comment string
}
