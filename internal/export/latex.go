package export

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cultureboard/internal/text"
)

// pdfLaTeX stops at a letter that it does not know, so each such run comes with a stand-in.
const latexHead = `% Needs \usepackage{booktabs}. For names in other scripts, use XeLaTeX or LuaLaTeX with a font that has them;
% pdfLaTeX prints a stand-in.
\providecommand{\unicodeor}[2]{\ifdefined\Umathcode#1\else#2\fi}
`

// LaTeX sets the sheet as a booktabs table.
func (s Sheet) LaTeX() string {
	var out strings.Builder
	row := func(cells []string) { out.WriteString("    " + joinEscaped(cells, forAnyEngine, " & ") + " \\\\\n") }
	names, alignments := s.header("l", "r")
	out.WriteString(latexHead + "\\begin{table}\n  \\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n")
	fmt.Fprintf(&out, "  \\caption{%s}\n  \\label{tab:%s}\\smallskip\n", forAnyEngine(s.Caption), text.FileName(s.Label))
	fmt.Fprintf(&out, "  \\begin{tabular}{@{}%s@{}}\n    \\toprule\n", strings.Join(alignments, ""))
	row(names)
	for _, section := range s.Sections {
		out.WriteString("    \\midrule\n")
		if section.Title != "" {
			fmt.Fprintf(&out, "    \\multicolumn{%d}{@{}l}{\\emph{%s}} \\\\\n", len(s.Columns), forAnyEngine(section.Title))
		}
		for _, cells := range section.Rows {
			row(cells)
		}
	}
	out.WriteString("    \\bottomrule\n  \\end{tabular}\n  \\par\\smallskip\\raggedright\n")
	for _, note := range s.Notes {
		out.WriteString("  " + forAnyEngine(note) + "\n")
	}
	fmt.Fprintf(&out, "  \\texttt{%s}\\par\n\\end{table}\n", addressBreaks.Replace(forAnyEngine(s.Source)))
	return out.String()
}

var addressBreaks = strings.NewReplacer("?", `\allowbreak?`, `\&`, `\allowbreak\&`)

// Braces are spelt out because BibTeX counts even escaped ones; "[" and "*" are guarded because \\ would take them as its own.
var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`, "#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	`"`, `\texttt{\char34}`, "`", `\textasciigrave{}`, "[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-{}", "−", "$-$", "†", `\dag{}`,
)

// EscapeTeX makes any text one line of plain words for LaTeX and BibTeX. Letters beyond ASCII stay as they are.
func EscapeTeX(text string) string {
	return texEscapes.Replace(oneLine(text))
}

func oneLine(s string) string {
	return norm.NFC.String(text.CollapseSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == unicode.ReplacementChar {
			return ' '
		}
		return r
	}, s)))
}

// beyondPDFLaTeX finds the runs that pdfLaTeX cannot set with its default fonts.
var beyondPDFLaTeX = regexp.MustCompile(`[^ -~À-ÏÑ-Ýß-ïñ-ýÿ–—‘’“”…·]+`)

func forAnyEngine(text string) string {
	return beyondPDFLaTeX.ReplaceAllStringFunc(EscapeTeX(text), func(run string) string {
		return `\unicodeor{` + run + "}{" + strings.Map(standIn, run) + "}"
	})
}

// standIn is a letter without its accents, or "?".
func standIn(r rune) rune {
	plain := text.Plain(string(r))
	switch {
	case plain == "":
		return -1
	case len(plain) > 1 || !unicode.IsLetter(rune(plain[0])):
		return '?'
	case unicode.IsUpper(r):
		return unicode.ToUpper(rune(plain[0]))
	}
	return rune(plain[0])
}
