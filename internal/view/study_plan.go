package view

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Use is what an author makes of a column: a role, one of these, or "" for nothing.
type Use string

// The uses that make a column one of the plan's dimensions. An answer on a scale has the role of the answer too.
const (
	HigherIsBetter Use = "scale-higher"
	LowerIsBetter  Use = "scale-lower"
	ScaledAnswer   Use = "scale-answer"
	FacetColumn    Use = "facet-column"
)

func (u Use) hasRange() bool { return u == HigherIsBetter || u == LowerIsBetter || u == ScaledAnswer }

// ColumnChoice is one column's part of the form, as it is typed.
type ColumnChoice struct {
	Header    string
	Use       Use
	Low, High string
}

// PlanChoices is the form in which a study's author says what its table holds. A plan has a column for each role, and
// the form a use for each column, so the form can hold mistakes that a plan cannot.
type PlanChoices struct {
	// Plan has all but the columns and the dimensions.
	study.Plan
	Choices []ColumnChoice
	// Headline is the header of the scale that ranks the entries.
	Headline string
	Contact  string
	// ShownMethod is the method whose roles the form offered, and ShownSource the scaleSource of the scales that it
	// offered.
	ShownMethod, ShownSource string
}

// ChoicesOf fills the form in from an outline.
func ChoicesOf(outline *study.Outline, contact string) PlanChoices {
	plan := outline.Plan
	form := PlanChoices{Plan: plan, Contact: contact, ShownMethod: plan.Method}
	for _, column := range outline.Columns {
		choice := ColumnChoice{Header: column.Header, Use: Use(column.Role)}
		if column.Numbers != nil {
			choice.setRange(column.Scale)
		}
		form.Choices = append(form.Choices, choice)
	}
	for _, d := range plan.Dimensions {
		at := slices.IndexFunc(form.Choices, func(c ColumnChoice) bool {
			return text.Fold(c.Header) == text.Fold(d.Header)
		})
		if at < 0 {
			at = len(form.Choices)
			form.Choices = append(form.Choices, ColumnChoice{Header: d.Header})
		}
		form.Choices[at].setScale(d, plan.Method)
		form.Headline = cmp.Or(form.Headline, form.Choices[at].Header)
	}
	form.ShownSource = form.scaleSource()
	return form
}

// scaleSource names the columns of each row's scale and score, where a row holds one score. It is "" where scales are
// columns.
func (f PlanChoices) scaleSource() string {
	var headers []string
	for _, role := range []study.Role{study.InDimension, study.Value} {
		at := slices.IndexFunc(f.Choices, func(c ColumnChoice) bool { return c.Use == Use(role) })
		if at < 0 {
			return ""
		}
		headers = append(headers, f.Choices[at].Header)
	}
	return strings.Join(headers, ", ")
}

func (c *ColumnChoice) setRange(d study.Dimension) {
	c.Low, c.High = strconv.FormatFloat(d.Low, 'f', -1, 64), strconv.FormatFloat(d.High, 'f', -1, 64)
}

func (c *ColumnChoice) setScale(d study.Dimension, method string) {
	c.setRange(d)
	switch {
	case c.Use == Use(study.Answer):
		c.Use = ScaledAnswer
	case study.ScalesOf(method) == study.FacetColumns:
		c.Use = FacetColumn
	case d.LowerIsBetter:
		c.Use = LowerIsBetter
	default:
		c.Use = HigherIsBetter
	}
}

// ReadPlanChoices reads the form as it was sent. Each column sends its four fields, so they line up.
func ReadPlanChoices(sent url.Values) PlanChoices {
	form := PlanChoices{Headline: sent.Get("headline"), Contact: sent.Get("contact")}
	form.ShownMethod, form.ShownSource = sent.Get("shown_method"), sent.Get("shown_source")
	form.Plan = study.Plan{
		ID: sent.Get("id"), Title: sent.Get("title"), Summary: sent.Get("summary"),
		URL: sent.Get("url"), Citation: sent.Get("citation"),
		Licence: sent.Get("licence"), Judge: sent.Get("judge"), JudgedBy: sent.Get("judged_by"),
		ReadsAs: sent.Get("reads_as"), Model: sent.Get("model"),
		Modality: sent.Get("modality"), Method: sent.Get("method"), Countries: map[string]string{},
		Caveats: strings.FieldsFunc(sent.Get("caveats"), func(r rune) bool { return r == '\n' || r == '\r' }),
	}
	nth := func(name string, n int) string {
		if n >= len(sent[name]) {
			return ""
		}
		return sent[name][n]
	}
	for i, header := range sent["column"] {
		form.Choices = append(form.Choices, ColumnChoice{header, Use(nth("use", i)), nth("low", i), nth("high", i)})
	}
	for i, spelling := range sent["spelling"] {
		if meant := strings.TrimSpace(nth("meant", i)); meant != "" {
			form.Countries[spelling] = meant
		}
	}
	return form
}

func (f PlanChoices) hasNewMethod() bool { return f.Method != f.ShownMethod }

// HasUnseenChoices reports whether the form's own choices bring others that it has not offered yet: another method's
// roles, or the scales that another column names.
func (f PlanChoices) HasUnseenChoices() bool {
	return f.hasNewMethod() || f.scaleSource() != f.ShownSource
}

// ToPlan gives the plan that the form comes to. With a *benchmark.Problems, that lacks the choices which were wrong.
func (f PlanChoices) ToPlan() (study.Plan, error) {
	plan, problems := f.Plan, &benchmark.Problems{File: "the study"}
	plan.Columns, plan.Dimensions = map[study.Role]string{}, []study.Dimension{}
	for _, info := range study.Roles(f.Method) {
		isMeant := func(c ColumnChoice) bool {
			return c.Use == Use(info.Role) || c.Use == ScaledAnswer && info.Role == study.Answer
		}
		headers := lists.Map(lists.Filter(f.Choices, isMeant), func(c ColumnChoice) string { return c.Header })
		if len(headers) > 1 {
			problems.Addf(0, "columns", "%s are each marked as “%s”; only one column can be",
				text.Join(lists.Map(headers, text.Quote)), info.Title)
		}
		// What another method's form left without a column is still to be guessed.
		if len(headers) > 0 || !f.hasNewMethod() {
			plan.Columns[info.Role] = cmp.Or(headers...)
		}
	}
	if f.HasUnseenChoices() {
		plan.Dimensions = nil
		return plan, problems.Err()
	}
	for _, choice := range f.Choices {
		d, isDimension := choice.dimension(problems)
		if isDimension && choice.Header == f.Headline {
			plan.Dimensions = slices.Insert(plan.Dimensions, 0, d)
		} else if isDimension {
			plan.Dimensions = append(plan.Dimensions, d)
		}
	}
	return plan, problems.Err()
}

func (c ColumnChoice) dimension(problems *benchmark.Problems) (d study.Dimension, isDimension bool) {
	if !c.Use.hasRange() {
		return study.Dimension{Header: c.Header, High: 1}, c.Use == FacetColumn
	}
	d, err := study.ParseDimension("scale=" + c.Low + ".." + c.High)
	if err != nil {
		problems.Addf(0, "dimensions", "%s needs a number for each end of its scale, such as 1 and 5",
			text.Quote(c.Header))
	}
	d.Header, d.LowerIsBetter = c.Header, c.Use == LowerIsBetter
	return d, err == nil
}

// Keeping is the form with the choices that were typed into another, wherever the two have the same column.
func (f PlanChoices) Keeping(typed PlanChoices) PlanChoices {
	f.Contact = typed.Contact
	if typed.HasUnseenChoices() {
		return f
	}
	f.Choices, f.Headline = slices.Clone(f.Choices), cmp.Or(typed.Headline, f.Headline)
	for i, choice := range typed.Choices {
		if i < len(f.Choices) && f.Choices[i].Header == choice.Header {
			f.Choices[i] = choice
		}
	}
	return f
}
