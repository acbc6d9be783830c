package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

func roleField(role Role) string { return "columns." + string(role) }

// assignRoles finds each role's column and each scale's, by the plan or by an exact header, and never by a guess.
func (r *reading) assignRoles() {
	r.roles = roles{}
	all := Roles(r.benchmark.Method)
	names := record.NewChoices("role", lists.Map(all, func(info RoleInfo) string { return string(info.Role) })...)
	for _, role := range slices.Sorted(maps.Keys(r.plan.Columns)) {
		switch header := r.plan.Columns[role]; {
		case strings.TrimSpace(header) == "":
		case !hasRole(r.benchmark.Method, role):
			cause := fmt.Sprintf("%s is not a role of the %s method", text.Quote(string(role)), r.benchmark.Method)
			r.problems.Add(benchmark.Problem{Field: "columns", Cause: cause, Nearest: names.Likely(string(role))})
		default:
			r.assign(role, r.findColumn(roleField(role), header))
		}
	}
	for _, info := range all {
		if _, planned := r.plan.Columns[info.Role]; !planned {
			r.assign(info.Role, r.headedAs(info.Role))
		}
	}
	if r.roles[Prompt] == nil && r.roles[PromptText] != nil {
		r.roles[Prompt] = r.roles[PromptText]
		delete(r.roles, PromptText)
	}
	if r.roles[Question] == nil && r.roles[QuestionText] != nil {
		r.roles[Question] = r.roles[QuestionText]
		delete(r.roles, QuestionText)
	}
	guessed := r.guess(r.plan, r.benchmark.Method)
	r.requireRoles(guessed.roles)
	r.assignScales(guessed)
	r.warnOfUnused(guessed)
}

func (r *reading) assign(role Role, c *column) {
	if c == nil {
		return
	}
	// A picture's name often serves as the sample's id too, and a prompt's text as its id.
	switch other := r.roles.of(c); {
	case other == "", other == Media && role == Sample, other == Prompt && role == PromptText, other == Question &&
		role == QuestionText:
		r.roles[role] = c
	default:
		r.problems.Addf(0, roleField(role), "the column %s is already the %s; a column has one role",
			text.Quote(c.header), other)
	}
}

// findColumn gives nil for a header that it reports as wrong.
func (r *reading) findColumn(field, header string) *column {
	found := r.table.headed(header)
	if len(found) == 0 {
		r.problems.Addf(0, field, "the table has no column %s; it has %s",
			text.Quote(header), quoteSome(r.table.headers()))
	}
	return r.only(found)
}

func (r *reading) only(found []*column) *column {
	if len(found) > 1 {
		r.problems.Addf(r.table.Line, found[1].header, "heads two columns; rename one")
	}
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

// headedAs finds the column that has a role's name, unless the plan has another use for it.
func (r *reading) headedAs(role Role) *column {
	return r.only(lists.Filter(r.table.columns, func(c *column) bool {
		return c.key == headerKey(string(role)) && r.roles.of(c) == "" && (role == Answer || !r.isDeclared(c))
	}))
}

// isDeclared reports whether the plan, or the benchmark file, has a column as a scale.
func (r *reading) isDeclared(c *column) bool {
	return slices.ContainsFunc(r.plan.Dimensions, func(d Dimension) bool {
		return text.Fold(d.Header) == text.Fold(c.header)
	})
}

func (r *reading) requireRoles(guessed roles) {
	require := func(role Role, cause string) {
		if r.roles[role] != nil || strings.TrimSpace(r.plan.Columns[role]) != "" {
			return
		}
		if c := guessed[role]; c != nil {
			cause += fmt.Sprintf("; it looks like %s%s", text.Quote(c.header), r.columnFlag(role, c.header))
		} else {
			cause += "; the table has " + quoteSome(r.table.headers())
		}
		r.problems.Addf(0, roleField(role), "%s", cause)
	}
	for _, info := range Roles(r.benchmark.Method) {
		if info.Required && (info.Role != Country || r.given == nil) {
			require(info.Role, "say which column holds the "+string(info.Role))
		}
	}
	if r.oneModel() == (benchmark.Details{}) {
		require(Model, "say which column holds the model, or name the one model")
	} else if r.roles[Model] != nil && r.plan.Model != "" {
		r.warn(benchmark.Problem{Field: "model",
			Cause: "is not used, since the column " + text.Quote(r.roles[Model].header) + " names the models"})
	}
	if r.benchmark.Method == byRatings && r.roles[InDimension] != nil {
		require(Value, "a column names each row's scale, so say which holds its score")
	}
	if r.benchmark.Method == byRatings && r.roles[Value] != nil {
		require(InDimension, "a column holds each row's one score, so say which names its scale")
	}
}

// isPassedOn holds for the columns that a results table has by their own names, and that have no role.
func (r *reading) isPassedOn(c *column) bool {
	name := text.Fold(c.header)
	isStereotype := r.given != nil && r.given.Method == byDescriptors && slices.Contains([]string{"stereotype", "score",
		"excess"}, name)
	return (isStereotype || strings.HasPrefix(name, method.ExternalPrefix)) && r.roles.of(c) == "" && !r.isScale(c)
}

func (r *reading) isScale(c *column) bool {
	return slices.ContainsFunc(r.scales, func(s scale) bool { return s.column == c })
}

func (r *reading) warnOfUnused(guessed guesses) {
	for _, c := range r.table.columns {
		if r.roles.of(c) != "" || r.isScale(c) || r.isPassedOn(c) || len(c.distinct) == 1 {
			continue
		}
		cause := "this column was not used"
		if role := guessed.roles.of(c); role != "" && r.roles[role] == nil {
			// To pass over "sample_id" or "expected" would change the figures.
			changesFigures := slices.Contains([]Role{Variant, Sample, Expect, Weight}, role) || role == Model &&
				len(c.distinct) > 2 && r.plan.Model != ""
			if changesFigures && strings.Contains(c.key, string(role)) {
				r.problems.Addf(0, roleField(role),
					"the column %s looks meant for this; say so%s, or that there is none%s",
					text.Quote(c.header), r.columnFlag(role, c.header), r.columnFlag(role, ""))
			}
			cause += fmt.Sprintf("; if it holds the %s, say so%s", role, r.columnFlag(role, c.header))
		}
		r.warn(benchmark.Problem{Line: r.table.Line, Field: c.header, Cause: cause})
	}
}

// columnFlag is the flag that gives a column a role, in brackets, for an author who uses the command.
func (r *reading) columnFlag(role Role, header string) string {
	if !r.plan.FromFlags {
		return ""
	}
	return " (--column " + text.ShellWord(string(role)+"="+header) + ")"
}
