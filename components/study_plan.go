package components

import (
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// LookAgain is the button that reads a study's table again under the form's choices, and builds nothing.
const LookAgain = "look_again"

// PlanForm is the form in which a study's author says what its table holds.
type PlanForm struct {
	Study   view.Study
	Outline *study.Outline
	Typed   view.PlanChoices
	// HasNewChoices is set where the form comes back with roles or scales that it did not offer before.
	HasNewChoices bool
	Refusal       FormError
}

func (f PlanForm) fields() []input {
	p := f.Typed
	return []input{
		{name: "model", label: "Model", value: p.Model, needed: true,
			hint: "No column names the models, so all rows are taken as this one’s."},
		{name: "title", label: "Title", value: p.Title, required: true},
		{name: "id", label: "Id", value: p.ID, required: true,
			hint: "For the board’s address, such as wedding-scenes: small letters, digits and hyphens."},
		{name: "summary", label: "Summary", value: p.Summary, long: true,
			hint: "A sentence or two on what was asked and measured."},
		{name: "url", label: "The paper’s address", value: p.URL, kind: "url"},
		{name: "citation", label: "How to cite the paper", value: p.Citation},
		{name: "licence", label: "Licence", value: p.Licence,
			hint: "Of the data, such as CC BY 4.0. Once it is public, anyone can download it."},
		{name: "judged_by", label: "The samples were judged by", value: p.JudgedBy, required: true},
		{name: "judge", label: "Who judged", value: p.Judge,
			hint: "Such as “twelve people from the six countries”, or a model’s name. Later entries need the same judge for a rank."},
		{name: "caveats", label: "Caveats", value: strings.Join(p.Caveats, "\n"), long: true,
			hint: "One on each line. They stand under every page of the board."},
		{name: "reads_as", label: "The headline in words", value: p.ReadsAs,
			hint: "Only where it is a share of cases: a phrase after a model’s name, such as “drew the right dish”."},
		{name: "contact", label: "Contact", value: p.Contact, autocomplete: "email",
			hint: "For maintainers only. It is never shown."},
	}
}

func (f PlanForm) field(name string) input { return fieldNamed(f.fields(), name) }

// refusal names the parts of the form as its headings do.
func (f PlanForm) refusal() FormError {
	if f.Refusal.Problems == nil || f.Refusal.Problems.Count == 0 {
		return f.Refusal
	}
	headings := map[string]string{
		"columns": "Columns", "dimensions": "Scales", "countries": "Countries", "references": "References",
	}
	renamed := *f.Refusal.Problems
	renamed.List = lists.Map(renamed.List, func(problem benchmark.Problem) benchmark.Problem {
		if part, _, _ := strings.Cut(problem.Field, "."); problem.Line == 0 && headings[part] != "" {
			problem.Field = headings[part]
		}
		return problem
	})
	message := "The board was not built: the study has " + text.Count(renamed.Count, "problem") + ". What you typed is kept."
	return FormError{Message: message, Problems: &renamed}
}

// faultsTable reports whether a problem is with a line of a file, which no choice in the form may mend.
func (f PlanForm) faultsTable() bool {
	return f.Refusal.Problems != nil && slices.ContainsFunc(f.Refusal.Problems.List, func(p benchmark.Problem) bool {
		return p.Line > 0
	})
}

func (f PlanForm) method() studyMethod {
	return studyMethods[max(0, slices.IndexFunc(studyMethods, func(m studyMethod) bool {
		return m.id == f.Typed.Method
	}))]
}

func (f PlanForm) lacksReferences() bool {
	return f.method().references != "" && !f.Outline.HasReferences && f.Outline.Benchmark == nil
}

// needsModel holds where neither a column nor the files' names say whose results they are.
func (f PlanForm) needsModel() bool {
	if len(f.Outline.Header) == 0 {
		return len(f.Outline.Models) < 2
	}
	return !slices.ContainsFunc(f.Typed.Choices, func(c view.ColumnChoice) bool {
		return c.Use == view.Use(study.Model)
	})
}

var (
	methodOptions   = lists.Map(studyMethods, func(m studyMethod) option { return option{m.id, m.title} })
	modalityOptions = []option{{"image", "Images"}, {"video", "Videos"}, {"text", "Text"}}
	judgeOptions    = []option{{"", "Please choose"}, {benchmark.People, "People"},
		{benchmark.AModel, "A model or a program"}}
)

// isInTable tells a column from a scale that the rows of a long table name.
func (f PlanForm) isInTable(column int) bool { return column < len(f.Outline.Header) }

func (f PlanForm) seen(column int) study.Column {
	if column < len(f.Outline.Columns) {
		return f.Outline.Columns[column]
	}
	return study.Column{}
}

// canBeScale is false where a benchmark file says what the scales are.
func (f PlanForm) canBeScale(column int) bool {
	holdsNumbers := f.seen(column).Numbers != nil || f.Typed.Choices[column].Low != ""
	return holdsNumbers && f.Outline.Benchmark == nil
}

// unused is what a column with no use is called. A benchmark file finds its own scales among those.
func (f PlanForm) unused() []option {
	if f.Outline.Benchmark != nil {
		return []option{{"", "No role of its own"}}
	}
	return []option{{"", "Not used"}}
}

func (f PlanForm) roles() []option {
	return lists.Map(study.Roles(f.Typed.Method), func(info study.RoleInfo) option {
		return option{string(info.Role), info.Title}
	})
}

// scaleUses is the ways in which a column can be one of the plan's dimensions.
func (f PlanForm) scaleUses(column int) []option {
	higher := option{string(view.HigherIsBetter), "Higher is better"}
	switch kind := study.ScalesOf(f.Typed.Method); {
	case !f.canBeScale(column):
		return nil
	case kind == study.RatedScales:
		return []option{higher, {string(view.LowerIsBetter), "Lower is better"}}
	case kind == study.FacetColumns:
		return []option{{string(view.FacetColumn), "A facet, yes or no"}}
	case kind == study.AnswerScales && f.isInTable(column):
		return []option{{string(view.ScaledAnswer), "Answer, on a scale"}}
	case kind == study.AnswerScales:
		return []option{higher}
	}
	return nil
}

// glimpse is a few of a column's values, or the range of its numbers.
func (f PlanForm) glimpse(column int) string {
	if seen := f.seen(column).Numbers; seen != nil {
		if seen.Low == seen.High {
			return fmt.Sprintf("Always %.6g", seen.Low)
		}
		return fmt.Sprintf("Holds %.6g to %.6g", seen.Low, seen.High)
	}
	if !f.isInTable(column) {
		return ""
	}
	const maxShown = 3
	cells := text.Distinct(lists.Map(f.Outline.Rows, func(row []string) string { return row[column] }))
	return strings.Join(lists.Map(cells[:min(len(cells), maxShown)], shortCell), " · ")
}

func shortCell(cell string) string {
	const maxLength = 60
	if letters := []rune(cell); len(letters) > maxLength {
		return string(letters[:maxLength-1]) + "…"
	}
	return cell
}

// maxSpellingsAsked keeps the form short where the wrong column was taken for the countries.
const maxSpellingsAsked = 50

// askedSpellings is those that the author must explain, or has. "NA" may be Namibia or a blank.
func (f PlanForm) askedSpellings() []study.Spelling {
	asked := lists.Filter(f.Outline.Countries, func(s study.Spelling) bool {
		return s.Code == "" || s.Text == "NA" || f.Typed.Countries[s.Text] != ""
	})
	return asked[:min(len(asked), maxSpellingsAsked)]
}

func (f PlanForm) spellingsIn(group benchmark.Group) []study.Spelling {
	return lists.Filter(f.Outline.Countries, func(s study.Spelling) bool { return s.Group == group })
}

func spellingHint(s study.Spelling) string {
	rows := text.Upper(text.Count(s.Rows, "row"))
	switch {
	case s.Code != "":
		return rows + ", understood as " + s.Name + "."
	case len(s.Suggestions) > 0:
		return rows + ", not understood. It may be " + strings.Join(s.Suggestions, " or ") + "."
	}
	return rows + ", not understood. Give the country’s name or its two-letter code."
}
