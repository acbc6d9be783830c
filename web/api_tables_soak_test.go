//go:build soak

package web_test

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const readWithPandas = `
import json, sys, pandas
tables = {}
for address in sys.argv[1:]:
    table = pandas.read_csv(address, keep_default_na=False, na_values=[""])
    names = table["model"].dropna().unique().tolist() if "model" in table else []
    tables[address] = {"rows": len(table), "names": names, "numbers": table.select_dtypes("number").columns.tolist()}
    if "country_name" in table:
        tables[address]["namibia"] = table[table.country_name == "Namibia"].country.unique().tolist()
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
	site.Add(t, cellarBundle(t))
	files := list{site.URL + cellarAPI + "/samples.csv", site.URL + cellarAPI + "/findings.csv?country=NA&against=include"}
	addresses = append(addresses, files...)
	for _, table := range (list{
		"leaderboard", "countries", "gap", "metrics", "cliches", "failures", "prompts", "compare", "validity", "versions", "samples", "findings",
	}) {
		addresses = append(addresses, site.URL+"/api/v1/benchmarks/hostile/"+table+".csv", site.URL+"/api/v1/benchmarks/demo-facets/"+table+".csv")
	}
	var tables map[string]struct {
		Rows                    int
		Names, Numbers, Namibia []string
	}
	if out := runTool(t, t.TempDir(), nil, pythons[0], append(list{"-c", readWithPandas}, addresses...)...); json.Unmarshal([]byte(out), &tables) != nil {
		t.Fatal(out)
	}
	for _, address := range addresses {
		if want := len(site.Get(t, strings.TrimPrefix(address, site.URL)).Records()); tables[address].Rows != want {
			t.Errorf("%s has %d rows in pandas, want %d", address, tables[address].Rows, want)
		}
	}
	for _, file := range files {
		if !slices.Equal(tables[file].Namibia, list{"NA"}) {
			t.Errorf("pandas reads Namibia's code in %s as %q", file, tables[file].Namibia)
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
