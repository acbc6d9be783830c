package study

import (
	"slices"
	"strings"
	"unicode"

	"cultureboard/internal/text"
)

// Role is what a column means.
type Role string

// The roles of every method.
const (
	Model      Role = "model"
	Variant    Role = "variant"
	Country    Role = "country"
	Prompt     Role = "prompt"
	PromptText Role = "prompt_text"
	Category   Role = "category"
	Sample     Role = "sample"
	Media      Role = "media"
	Text       Role = "text"
	Refused    Role = "refused"
	Human      Role = "human"
	Judge      Role = "judge"
)

// The methods' own roles. InDimension is the column that names a row's dimension.
const (
	Rater        Role = "rater"
	Comment      Role = "comment"
	Tags         Role = "tags"
	Words        Role = "words"
	InDimension  Role = "dimension"
	Value        Role = "value"
	Question     Role = "question"
	QuestionText Role = "question_text"
	Answer       Role = "answer"
	Expect       Role = "expect"
	Weight       Role = "weight"
	Descriptor   Role = "descriptor"
	Facet        Role = "facet"
)

const (
	byRatings     = "ratings"
	byQuestions   = "questions"
	byDescriptors = "descriptors"
	byFacets      = "facets"
)

// RoleInfo describes a role to an author.
type RoleInfo struct {
	Role        Role
	Title, Help string
	// Required roles need a column, though a benchmark file stands in for the country's.
	Required bool
}

var commonRoles = []RoleInfo{
	{Model, "Model", "The model's name. A table of one model needs no such column.", false},
	{Variant, "Variant",
		"How the model was run, such as with detailed prompts. Each variant is ranked on its own.", false},
	{Country, "Country", "The country that the prompt is about, by name or code.", true},
	{Prompt, "Prompt", "The prompt's id, or its text.", true},
	{PromptText, "Prompt's text", "What the model was asked, where the prompt column holds an id.", false},
	{Category, "Category", "The kind of prompt, such as food or weddings.", false},
	{Sample, "Sample", "Tells apart a model's outputs for one prompt. Without it, their media or texts do.", false},
	{Media, "Picture or video", "A path among the files that come with the table, or an https address.", false},
	{Text, "Model's text", "What the model wrote.", false},
}

var ownRoles = map[string][]RoleInfo{
	byRatings: {
		{Rater, "Rater", "Who gave the row's scores.", false},
		{Comment, "Comment", "What the rater wrote.", false},
		{Tags, "Tags",
			"Faults that the rater ticked. The tags “explicit” and “implicit” mark a missed expectation.", false},
		{Words, "Flagged words", "Words of the prompt that the rater found to be missed.", false},
		{InDimension, "Scale's name", "Only where a row holds one score: the scale that it is on.", false},
		{Value, "Score", "Only where a row holds one score: that score.", false},
	},
	byQuestions: {
		{Question, "Question", "The question's id, or its text.", true},
		{QuestionText, "Question's text", "What was asked, where the question column holds an id.", false},
		{Answer, "Answer", "Yes, no, the probability of yes, or a value on a scale.", true},
		{Expect, "Expected answer", "Yes or no. Without it, yes is always the right answer.", false},
		{InDimension, "Dimension", "The aspect that the question is about, such as attire.", false},
		{Weight, "Weight", "How much the question counts. Without it, all count the same.", false},
	},
	byDescriptors: {
		{Descriptor, "Descriptor", "What was seen in the sample.", true},
		{InDimension, "Dimension", "The aspect that the descriptor is about, such as attire.", false},
	},
	byFacets: {
		{Facet, "Facet",
			"What the sample mentions. A table with a yes-or-no column for each facet needs no such column.", false},
	},
}

var rareRoles = []RoleInfo{
	{Refused, "Refused", "Yes where the model would not answer.", false},
	{Human, "Human judgement", "A person's judgement of the sample as a number, to check the metrics against.", false},
	{Judge, "Judge", "What produced the row's evidence, where that differs between models.", false},
}

// Roles lists a method's roles, in the order that a form shows them.
func Roles(method string) []RoleInfo { return slices.Concat(commonRoles, ownRoles[method], rareRoles) }

func hasRole(method string, role Role) bool {
	return slices.ContainsFunc(Roles(method), func(info RoleInfo) bool { return info.Role == role })
}

// headerWords parts a header into its words, whatever its case and punctuation.
func headerWords(header string) []string {
	return strings.FieldsFunc(text.Fold(header), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
}

// headerKey is equal for "Prompt text", "prompt_text" and "promptText".
func headerKey(header string) string { return strings.Join(headerWords(header), "") }

// roles has the column of each role that has one.
type roles map[Role]*column

func (r roles) headers() map[Role]string {
	headers := map[Role]string{}
	for role, c := range r {
		headers[role] = c.header
	}
	return headers
}

// of is a column's role, or "".
func (r roles) of(c *column) Role {
	for role, other := range r {
		if other == c {
			return role
		}
	}
	return ""
}

// isLong reports whether a row holds one score, and names its scale.
func (r roles) isLong() bool { return r[InDimension] != nil && r[Value] != nil }
