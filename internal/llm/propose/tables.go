package propose

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const (
	maxPromptLength = 5000
	// maxIDLength leaves room for the ending of a phrasing's id.
	maxIDLength = record.MaxIDLength - 10
)

// ReadPrompts reads a table with the columns country and prompt (or text), and perhaps id and category.
func ReadPrompts(file intake.File, limits intake.Limits) (prompts []benchmark.Prompt, warnings []benchmark.Problem, err error) {
	lines := map[string]int{}
	warnings, err = intake.ReadRecords(file, []string{"country"}, limits, func(row *record.Value) {
		id, textField := row.Field("id"), row.Field("text")
		if !textField.Present() {
			textField = row.Field("prompt")
		}
		prompt := benchmark.Prompt{
			ID: id.Label(maxIDLength), Country: intake.ReadCountry(row.Field("country")),
			Text: textField.RequiredLabel(maxPromptLength), Category: row.Field("category").Label(record.MaxIDLength),
		}
		if prompt.Country == "" || prompt.Text == "" {
			return
		}
		if prompt.ID == "" {
			id, prompt.ID = textField, idFor(prompt)
		}
		if first, repeated := lines[text.Fold(prompt.ID)]; repeated {
			id.Fail("gives the id %s, as line %d does; drop one row, or give each its own id", text.Quote(prompt.ID), first)
			return
		}
		lines[text.Fold(prompt.ID)] = row.Line()
		prompts = append(prompts, prompt)
	})
	return prompts, warnings, err
}

// idFor makes an id that can name a file and depends on no other row. A digest stands for what it has to leave out.
func idFor(prompt benchmark.Prompt) string {
	const maxSlugLength = 48
	slug := text.FileName(strings.ReplaceAll(prompt.Country+" "+prompt.Text, ".", " "))
	if len(slug) <= maxSlugLength && !strings.ContainsFunc(text.Plain(prompt.Text), func(r rune) bool { return r > unicode.MaxASCII }) {
		return slug
	}
	slug = strings.TrimSuffix(slug[:min(len(slug), maxSlugLength)], "-")
	return fmt.Sprintf("%s-%.3x", slug, sha256.Sum256([]byte(text.Fold(prompt.Text))))
}

// Survey is what people said matters in their culture, by country.
type Survey map[string][]Answer

// Answer is one person's own words.
type Answer struct {
	Line int
	Text string
}

// ReadSurvey reads a table with the columns country and answer. It skips people who gave no answer.
func ReadSurvey(file intake.File, limits intake.Limits) (survey Survey, warnings []benchmark.Problem, err error) {
	survey = Survey{}
	warnings, err = intake.ReadRecords(file, []string{"country", "answer"}, limits, func(row *record.Value) {
		country, answer := row.Field("country"), row.Field("answer")
		if text := answer.Prose(); text == "" {
			answer.Warn("is blank here and perhaps further on; such rows are passed over")
		} else if code := intake.ReadCountry(country); code != "" {
			survey[code] = append(survey[code], Answer{Line: row.Line(), Text: text})
		}
	})
	return survey, warnings, err
}
