package web_test

import (
	"net/http"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const (
	importCultivate  = "cultureboard import cultivate --out data"
	toCultivateSteps = `a[href^="/submit?benchmark=cultivate"]`
)

func TestASiteWithOnlyThePaperSaysHowToGetThePrompts(t *testing.T) {
	t.Parallel()
	webtest.Demo(t).Check(t,
		scenario{Path: "/benchmarks/cultivate/prompts", Has: list{toCultivateSteps}, Omits: list{importCultivate}},
		scenario{Path: "/submit?benchmark=cultivate", Says: list{"only from its paper", importCultivate, "data/cultivate/benchmark.json"}},
		scenario{Path: "/submit?benchmark=culturescore", Lacks: list{"#prompts"}},
		scenario{Path: "/benchmarks/culturescore/prompts", Omits: list{"How to get the prompts"}},
	)
}

func TestWhereverPromptsAreWithheldTheSiteLeadsToThem(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	add := func(version string) {
		b := exampleBenchmark(t, "descriptors")
		b.ID, b.Version, b.Restricted = "cultivate", version, true
		site.Add(t, benchmark.Bundle{Benchmark: b})
	}
	set, _ := dataset.ThatMakes("cultivate")
	whole := set.Versions["cultivate"]

	add(whole + "-partial-00000000")
	site.Check(t,
		scenario{Path: "/benchmarks/cultivate/prompts", Has: list{".downloads " + toCultivateSteps}, Omits: list{importCultivate}},
		scenario{Path: "/benchmarks/cultivate/method", Has: list{"li " + toCultivateSteps}, Omits: list{importCultivate}},
		scenario{
			Path: "/submit?benchmark=cultivate", Says: list{importCultivate, "--from", "The command makes version " + whole + ", and"},
			Has: list{"#prompts", `#other-version a[href="/api/v1/benchmarks/cultivate/template.csv"]`},
		},
	)
	site.Do(t, http.MethodGet, "/api/v1/benchmarks/cultivate/benchmark.json", nil).
		Expect(http.StatusForbidden, "/submit?benchmark=cultivate")

	add(whole)
	site.Check(t, scenario{Path: "/submit?benchmark=cultivate", Says: list{importCultivate}, Lacks: list{"#other-version"}})
}
