//go:build soak

package web_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cultureboard/internal/route"
)

func TestTheLaTeXAndBibTeXCompile(t *testing.T) {
	for _, program := range (list{"pdflatex", "xelatex", "bibtex"}) {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s: install texlive-latex-recommended and texlive-xetex", program)
		}
	}
	site := exportsSite(t)
	var tables, references strings.Builder
	benchmarks := site.Benchmarks(t)
	for _, b := range benchmarks {
		tables.WriteString(site.Get(t, route.TablePath(b.ID, route.Leaderboard)+".tex").Text() + "\\clearpage\n")
		references.WriteString(site.Get(t, route.BoardPath(b.ID, route.Cite)).Page().Find("#bibtex").Text())
	}
	for _, row := range site.Leaderboard(t, "hostile", "").Rows {
		both := site.Get(t, route.EntryPath(row.Entry)+route.Cite).Page().Find("#bibtex").Text()
		references.WriteString(both[strings.Index(both, "@misc{cultureboard-"):])
	}
	compile := func(folder, engine, body string) {
		runTool(t, folder, map[string]string{"paper.tex": `\documentclass{article}\usepackage{booktabs,url}\begin{document}` + "\n" + body + `\end{document}`},
			engine, "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex")
	}
	for _, engine := range (list{"pdflatex", "xelatex"}) {
		folder := t.TempDir()
		compile(folder, engine, tables.String())
		// The second run reads the captions back.
		compile(folder, engine, `\listoftables`+tables.String())
		if aux, err := os.ReadFile(filepath.Join(folder, "paper.aux")); err != nil || strings.Count(string(aux), `\newlabel{tab:`) != len(benchmarks) {
			t.Errorf("%s did not set %d tables: %v\n%s", engine, len(benchmarks), err, aux)
		}
	}
	const bibliography = `\nocite{*}\bibliographystyle{plain}\bibliography{cited}.`
	folder := t.TempDir()
	compile(folder, "xelatex", bibliography)
	runTool(t, folder, map[string]string{"cited.bib": references.String()}, "bibtex", "paper")
	compile(folder, "xelatex", bibliography)
	if set, err := os.ReadFile(filepath.Join(folder, "paper.bbl")); err != nil || strings.Count(string(set), `\bibitem`) != strings.Count(references.String(), "@misc{") {
		t.Errorf("some references were lost: %v\n%s", err, set)
	}
}
