package export

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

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
	row := func(cells []string, anchor string) {
		set := make([]string, len(cells))
		for c, cell := range cells {
			set[c] = s.Columns[c].fit(cell, anchor)
		}
		out.WriteString("    " + strings.Join(set, " & ") + " \\\\\n")
	}
	names, alignments := s.header("l", "r")
	out.WriteString(latexHead + "\\begin{table}\n  \\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n")
	fmt.Fprintf(&out, "  \\caption{%s}\n  \\label{tab:%s}\\smallskip\n", forAnyEngine(s.Caption), text.FileName(s.Label))
	fmt.Fprintf(&out, "  \\begin{tabular}{@{}%s@{}}\n    \\toprule\n", strings.Join(alignments, ""))
	row(names, "b")
	for _, section := range s.Sections {
		out.WriteString("    \\midrule\n")
		if section.Title != "" {
			fmt.Fprintf(&out, "    \\multicolumn{%d}{@{}l}{\\emph{%s}} \\\\\n", len(s.Columns), forAnyEngine(section.Title))
		}
		for _, cells := range section.Rows {
			row(cells, "t")
		}
	}
	out.WriteString("    \\bottomrule\n  \\end{tabular}\n  \\par\\smallskip\\raggedright\n")
	if lostLetters.MatchString(out.String()) {
		out.WriteString("  \\unicodeor{}{A question mark may stand for a letter that pdfLaTeX cannot set.}\n")
	}
	for _, note := range s.Notes {
		out.WriteString("  " + forAnyEngine(note) + "\n")
	}
	fmt.Fprintf(&out, "  \\texttt{%s}\\par\n\\end{table}\n", addressBreaks.Replace(forAnyEngine(s.Source)))
	return out.String()
}

// fit sets a text in the column, on several lines if it is too long. The anchor is the line that stands level with
// the other columns: "t" for the top one, "b" for the bottom one.
func (h Heading) fit(cell, anchor string) string {
	if h.Letters == 0 || utf8.RuneCountInString(cell) <= h.Letters {
		return forAnyEngine(cell)
	}
	ragged := `\raggedright`
	if h.Numeric {
		ragged = `\raggedleft`
	}
	const emsPerLetter = 0.5
	return fmt.Sprintf(`\parbox[%s]{%gem}{%s\strut %s\strut}`, anchor, emsPerLetter*float64(h.Letters), ragged, forAnyEngine(cell))
}

// lostLetters finds a stand-in that is not the same letter without its accents.
var lostLetters = regexp.MustCompile(`\\unicodeor\{[^{}]*\}\{[^{}]*\?`)

var addressBreaks = strings.NewReplacer("?", `\allowbreak?`, `\&`, `\allowbreak\&`)

// Braces are spelt out because BibTeX counts even escaped ones; "[" and "*" are guarded because \\ would take them as its own.
var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`, "#", `\#`, "$", `\$`, "%", `\%`, "&", `\&`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	`"`, `\texttt{\char34}`, "`", `\textasciigrave{}`, "[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-{}", "−", "$-$", "†", `\dag{}`,
	// These set right-to-left text apart on a page, and TeX's fonts have nothing for them.
	"\u2068", "", "\u2069", "",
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
