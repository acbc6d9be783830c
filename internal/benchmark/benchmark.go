// Package benchmark holds the domain types and coded errors that the other packages share. It imports no framework.
package benchmark

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Format is the version of the benchmark and results files that this release writes.
const Format = 1

// All names both the figure over all dimensions and the scope of all countries.
const All = "all"

// Group is the side of the North/South gap on which a country stands.
type Group string

// The two groups.
const (
	North Group = "north"
	South Group = "south"
)

// DefaultGroup is a country's group where its benchmark names none.
func DefaultGroup(code string) Group {
	if geo.InGlobalNorth(code) {
		return North
	}
	return South
}

// Benchmark is one version of a benchmark file. After intake, country keys are ISO 3166-1 alpha-2 codes,
// Countries lists every prompt's country with its group, and Prompts is sorted by id.
type Benchmark struct {
	Format     int      `json:"format"`
	ID         string   `json:"id"`
	Version    string   `json:"version"`
	Title      string   `json:"title"`
	Summary    string   `json:"summary,omitempty"`
	Caveats    []string `json:"caveats,omitempty"`
	Citation   string   `json:"citation,omitempty"`
	URL        string   `json:"url,omitempty"`
	Licence    string   `json:"licence,omitempty"`
	WrittenBy  string   `json:"written_by,omitempty"`
	Restricted bool     `json:"restricted,omitempty"`
	// Illustrative marks a benchmark that shows a method's arithmetic on stand-in data; pages that span benchmarks quote nothing from it.
	Illustrative bool `json:"illustrative,omitempty"`
	// ReadsAs says what the headline figure means, as a phrase after a model's name: "drew the right dish".
	ReadsAs string `json:"reads_as,omitempty"`
	// Credits names those whose corrections are in this version.
	Credits    []string           `json:"credits,omitempty"`
	Notes      []Note             `json:"notes,omitempty"`
	Modality   string             `json:"modality"`
	Method     string             `json:"method"`
	Dimensions []Dimension        `json:"dimensions"`
	Protocol   Protocol           `json:"protocol"`
	Countries  map[string]Country `json:"countries,omitempty"`
	// StandsFor holds, by dimension and wording, the wordings that take its place before descriptors are matched.
	StandsFor map[string]map[string][]string `json:"stands_for,omitempty"`
	Prompts   []Prompt                       `json:"prompts"`
}

// Note is a finding that someone published about the benchmark.
type Note struct {
	Text   string `json:"text"`
	Source string `json:"source"`
}

// Dimension is one aspect that a benchmark measures: a kind of descriptor or question, a rated scale or a facet.
type Dimension struct {
	ID        string `json:"id"`
	Title     string `json:"title,omitempty"`
	Scale     *Scale `json:"scale,omitempty"`
	Better    string `json:"better,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

// Scale is the lowest and the highest value that can be given.
type Scale [2]float64

// EmbeddingMatcher is the Protocol.Matcher that needs an embedding model.
const EmbeddingMatcher = "embedding"

// The values of Protocol.JudgedBy.
const (
	People = "people"
	AModel = "model"
)

// Protocol holds the settings that make a benchmark's entries comparable. A zero value means the default.
type Protocol struct {
	Matcher        string  `json:"matcher,omitempty"`
	Threshold      float64 `json:"threshold,omitempty"`
	EmbeddingModel string  `json:"embedding_model,omitempty"`
	Exaggeration   string  `json:"exaggeration,omitempty"`
	Expectations   bool    `json:"expectations,omitempty"`
	Judge          string  `json:"judge,omitempty"`
	// JudgedBy is People or AModel. Without it, people give ratings, and a model all other evidence.
	JudgedBy    string   `json:"judged_by,omitempty"`
	MinPrompts  int      `json:"min_prompts,omitempty"`
	MinCoverage *float64 `json:"min_coverage,omitempty"`
	// Chance is the headline figure that guessing earns.
	Chance *float64 `json:"chance,omitempty"`
}

// Country is what a benchmark says of one country.
type Country struct {
	Group       Group              `json:"group,omitempty"`
	Stereotypes []string           `json:"stereotypes,omitempty"`
	Importance  map[string]float64 `json:"importance,omitempty"`
	Distance    *float64           `json:"distance,omitempty"`
}

// Prompt is one thing that every model is asked for.
type Prompt struct {
	ID         string              `json:"id"`
	Country    string              `json:"country"`
	Text       string              `json:"text"`
	Category   string              `json:"category,omitempty"`
	References map[string][]string `json:"references,omitempty"`
	Baseline   map[string]float64  `json:"baseline,omitempty"`
	Questions  []Question          `json:"questions,omitempty"`
	// Attributes holds further ways to slice prompts, by name. No name has a colon.
	Attributes map[string]string `json:"attributes,omitempty"`
	Input      *Input            `json:"input,omitempty"`
}

// Input is a picture that the model was given. It is never the model's work.
type Input struct {
	URL    string `json:"url"`
	Credit string `json:"credit,omitempty"`
}

// Question is asked of every sample of its prompt. Expect defaults to "yes" and Weight to 1.
type Question struct {
	ID        string  `json:"id"`
	Dimension string  `json:"dimension"`
	Text      string  `json:"text"`
	Expect    string  `json:"expect,omitempty"`
	Weight    float64 `json:"weight,omitempty"`
	Scale     *Scale  `json:"scale,omitempty"`
}

// Name is the dimension's title, or else its id in words.
func (d Dimension) Name() string { return cmp.Or(d.Title, text.Humanise(d.ID)) }

// Range is the dimension's scale, 0 to 1 by default.
func (d Dimension) Range() Scale {
	if d.Scale == nil {
		return Scale{0, 1}
	}
	return *d.Scale
}

// Unit maps a value on the scale to 0–1.
func (s Scale) Unit(value float64) float64 { return (value - s[0]) / (s[1] - s[0]) }

// RequiredCoverage is the share of the prompts that an entry needs for a rank.
func (p Protocol) RequiredCoverage() float64 {
	if p.MinCoverage == nil {
		return 1
	}
	return *p.MinCoverage
}

// PromptIndex finds a prompt's index in Prompts by its exact id.
func (b *Benchmark) PromptIndex(id string) (int, bool) {
	return slices.BinarySearchFunc(b.Prompts, id, func(p Prompt, id string) int { return strings.Compare(p.ID, id) })
}

// PromptIDs lists the ids of Prompts, in the same order.
func (b *Benchmark) PromptIDs() []string {
	return lists.Map(b.Prompts, func(p Prompt) string { return p.ID })
}

// QuestionIDs lists the ids of the prompt's questions.
func (p *Prompt) QuestionIDs() []string {
	return lists.Map(p.Questions, func(q Question) string { return q.ID })
}

// CountryCodes lists the benchmark's countries in order of their codes.
func (b *Benchmark) CountryCodes() []string { return slices.Sorted(maps.Keys(b.Countries)) }

// DimensionIDs lists the dimensions' ids in the benchmark's order.
func (b *Benchmark) DimensionIDs() []string {
	return lists.Map(b.Dimensions, func(d Dimension) string { return d.ID })
}

// DimensionName is the name that readers see for a dimension id, "all" included.
func (b *Benchmark) DimensionName(id string) string {
	for _, d := range b.Dimensions {
		if d.ID == id {
			return d.Name()
		}
	}
	if id == All {
		return "All dimensions"
	}
	return text.Humanise(id)
}

// SetPrompts gives the benchmark its prompts, in order of id, and lists only their countries.
func (b *Benchmark) SetPrompts(prompts iter.Seq[Prompt]) {
	b.Prompts = slices.SortedFunc(prompts, func(x, y Prompt) int { return strings.Compare(x.ID, y.ID) })
	countries := map[string]Country{}
	for _, prompt := range b.Prompts {
		country, listed := b.Countries[prompt.Country]
		if !listed {
			country.Group = DefaultGroup(prompt.Country)
		}
		countries[prompt.Country] = country
	}
	b.Countries = countries
}
