//go:build soak

package web_test

import (
	"net/url"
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
	site.Add(t, cellarBundle(t))
	site.Add(t, awkward(t, false)...)
	var tables, references strings.Builder
	addresses := list{
		cellarAPI + "/failures.tex?q=" + url.QueryEscape("фасоль"), cellarAPI + "/failures.tex?country=NG&shared=all&wordings=merged&staples=hide",
		cellarAPI + "/failures.tex?sort=distinctive", cellarAPI + "/failures.tex?page=99", cellarAPI + "/cliches.tex?country=NG",
		cellarAPI + "/gap.tex?country=NG&region=europe", "/api/v1/benchmarks/awkward-descriptors/failures.tex?q=" + url.QueryEscape("خبز"),
		"/api/v1/benchmarks/hostile/failures.tex?category=" + url.QueryEscape(markup) + "&q=" + url.QueryEscape(hostileNames[1]),
	}
	for _, b := range site.Benchmarks(t) {
		for _, page := range []route.BoardPage{route.Leaderboard, route.Gap, route.Cliches, route.Failures} {
			addresses = append(addresses, route.TablePath(b.ID, page)+".tex")
		}
		references.WriteString(site.Get(t, route.BoardPath(b.ID, route.Cite)).Page().Find("#bibtex").Text())
	}
	for _, address := range addresses {
		tables.WriteString(site.Get(t, address).Text() + "\\clearpage\n")
	}
	for _, row := range site.Leaderboard(t, "hostile", "").Rows {
		both := site.Get(t, route.EntryPath(row.Entry)+route.Cite).Page().Find("#bibtex").Text()
		references.WriteString(both[strings.Index(both, "@misc{cultureboard-"):])
	}
	compile := func(folder, engine, body string) string {
		return runTool(t, folder, map[string]string{"paper.tex": `\documentclass{article}\usepackage{booktabs,url}\begin{document}` + "\n" + body + `\end{document}`},
			engine, "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex")
	}
	for _, engine := range (list{"pdflatex", "xelatex"}) {
		folder := t.TempDir()
		compile(folder, engine, tables.String())
		// The second run reads the captions back.
		if log := compile(folder, engine, `\listoftables`+tables.String()); strings.Contains(log, "multiply") {
			t.Errorf("two tables have one label:\n%s", log)
		}
		if aux, err := os.ReadFile(filepath.Join(folder, "paper.aux")); err != nil || strings.Count(string(aux), `\newlabel{tab:`) != len(addresses) {
			t.Errorf("%s did not set %d tables: %v\n%s", engine, len(addresses), err, aux)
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
