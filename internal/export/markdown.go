package export

import (
	"regexp"
	"strings"
)

var markdownMarks = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#$@]")

// EscapeMarkdown makes any text one line of plain words.
func EscapeMarkdown(text string) string { return markdownMarks.ReplaceAllString(oneLine(text), `\$0`) }

// Markdown sets the sheet as a table in GitHub's flavour.
func (s Sheet) Markdown() string {
	var out strings.Builder
	row := func(cells []string) { out.WriteString("| " + joinEscaped(cells, EscapeMarkdown, " | ") + " |\n") }
	names, alignments := s.header(":---", "---:")
	out.WriteString(EscapeMarkdown(s.Caption) + "\n\n")
	for _, section := range s.Sections {
		if section.Title != "" {
			out.WriteString("**" + EscapeMarkdown(section.Title) + "**\n\n")
		}
		row(names)
		row(alignments)
		for _, cells := range section.Rows {
			row(cells)
		}
		out.WriteString("\n")
	}
	return out.String() + joinEscaped(s.Notes, EscapeMarkdown, " ") + " <" + s.Source + ">\n"
}
