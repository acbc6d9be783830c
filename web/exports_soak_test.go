//go:build soak

package web_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
	"cultureboard/web/webtest"
)

var namesForExports = slices.Concat(hostileNames, list{
	`[1em] \input{none} \end{table} Made-up`, `*Made-up $x^^41$ #1 ~_% ` + "`q`" + ` --- |`, "-Made-up, \"quoted\"; +1",
	"虚构模型 三", "Выдуманная модель", "काल्पनिक मॉडल", "Mô hình giả Ở Ħþ ßçñ", "Made-up 🌳 e\u0301 \u200fמודל",
})

// exportsSite has the demo, and the hostile benchmark with an entry under each name.
func exportsSite(t *testing.T) *webtest.Site {
	site, bundle := webtest.Demo(t), hostile(t)
	for i, name := range namesForExports[len(hostileNames):] {
		samples := bundle.Runs[i%len(hostileNames)].Samples
		// Every other one lacks a prompt, and so stands among the unranked and in the notes.
		bundle.Runs = append(bundle.Runs, benchmark.Run{Details: benchmark.Details{Model: name}, Samples: samples[i%2:]})
	}
	site.Add(t, bundle)
	return site
}

// runTool runs a program in a folder that holds some files, and gives its output.
func runTool(t *testing.T, folder string, files map[string]string, program string, args ...string) string {
	t.Helper()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out[max(0, len(out)-2000):])
	}
	return string(out)
}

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

const readWithPandas = `
import json, sys, pandas
tables = {}
for address in sys.argv[1:]:
    table = pandas.read_csv(address, keep_default_na=False, na_values=[""])
    names = table["model"].dropna().unique().tolist() if "model" in table else []
    tables[address] = {"rows": len(table), "names": names, "numbers": table.select_dtypes("number").columns.tolist()}
print(json.dumps(tables))
`

func TestTheCSVOpensInPandas(t *testing.T) {
	pythons := slices.DeleteFunc(list{"python3", "/usr/bin/python3"}, func(python string) bool {
		return exec.CommandContext(t.Context(), python, "-c", "import pandas").Run() != nil
	})
	if len(pythons) == 0 {
		t.Skip("needs pandas: install python3-pandas")
	}
	site := exportsSite(t)
	addresses := list{site.URL + "/api/v1/changes.csv", site.URL + "/api/v1/countries/NG/scores.csv", site.Address(t, "/api/v1/entries/{hostile}/scores.csv")}
	for _, table := range (list{"leaderboard", "countries", "gap", "metrics", "failures", "prompts", "compare", "validity", "versions"}) {
		addresses = append(addresses, site.URL+"/api/v1/benchmarks/hostile/"+table+".csv", site.URL+"/api/v1/benchmarks/demo-facets/"+table+".csv")
	}
	var tables map[string]struct {
		Rows           int
		Names, Numbers []string
	}
	if out := runTool(t, t.TempDir(), nil, pythons[0], append(list{"-c", readWithPandas}, addresses...)...); json.Unmarshal([]byte(out), &tables) != nil {
		t.Fatal(out)
	}
	for _, address := range addresses {
		if want := len(site.Get(t, strings.TrimPrefix(address, site.URL)).Records()); tables[address].Rows != want {
			t.Errorf("%s has %d rows in pandas, want %d", address, tables[address].Rows, want)
		}
	}
	leaderboard := tables[site.URL+"/api/v1/benchmarks/hostile/leaderboard.csv"]
	for _, name := range site.Leaderboard(t, "hostile", "").Models() {
		if !slices.Contains(leaderboard.Names, name) && !slices.Contains(leaderboard.Names, "'"+name) {
			t.Errorf("pandas lacks %q: %q", name, leaderboard.Names)
		}
	}
	if len(leaderboard.Names) != len(namesForExports) || !slices.Contains(leaderboard.Numbers, "value") || !slices.Contains(leaderboard.Numbers, "gap") {
		t.Errorf("pandas reads the leaderboard as %+v", leaderboard)
	}
}
