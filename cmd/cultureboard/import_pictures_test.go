package main

import (
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/dataset"
	"cultureboard/internal/datatest"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// pictureSets lists the data sets whose pictures are links, each with figures that were worked out apart from this program.
var pictureSets = []struct {
	name                        string
	entries, prompts, countries int
	model                       string
	// figures gives the model's headline figure by scope.
	figures map[string]float64
}{
	{"ecb", 5, 468, 6, "FLUX.1-schnell", map[string]float64{benchmark.All: 0.638889, "gap": 0.051282}},
	{"transcreation", 3, 3550, 7, "cap-edit", map[string]float64{benchmark.All: 0.069237}},
	{"worldcuisines", 17, 370, 68, "GPT-4o", map[string]float64{benchmark.All: 0.904069}},
}

func TestPictureSetsGiveTheirKnownFigures(t *testing.T) {
	for _, set := range pictureSets {
		t.Run(set.name, func(t *testing.T) {
			t.Parallel()
			folder := datatest.Path(t, set.name)
			storetest.Both(t, func(t *testing.T, config store.Config) {
				t.Parallel()
				args := on(config, "import", set.name, "--from", folder)
				if first := execute(t, args...).ok(t); strings.Contains(first.notes+first.out, "pinned revision") {
					t.Errorf("a checksum is wrong:\n%s", first.notes)
				}
				opened := storetest.Open(t, config)
				b := defaultBoard(t, opened, set.name)
				got := []int{len(b.Scored), len(b.Benchmark.Prompts), len(b.Benchmark.Countries)}
				if !slices.Equal(got, []int{set.entries, set.prompts, set.countries}) {
					t.Errorf("entries, prompts and countries are %v", got)
				}
				figures := headlineFigures(b, set.model)
				for scope, want := range set.figures {
					if math.Abs(figures[scope]-want) > 5e-7 {
						t.Errorf("%s, %s is %v, want %v", set.model, scope, figures[scope], want)
					}
				}
				mustFitItsSource(t, b)
				changesNothing(t, opened, func() { mustSay(t, execute(t, args...).ok(t).out, "nothing changed") })
			})
		})
	}
}

func headlineFigures(b *board.Board, model string) map[string]float64 {
	figures := map[string]float64{}
	for _, entry := range b.Scored {
		for _, score := range b.Scores(entry, board.Filter{}, nil) {
			if entry.Model == model && score.Metric == "score" && score.Dimension == benchmark.All {
				figures[score.Scope] = score.Value
			}
		}
	}
	return figures
}

// mustFitItsSource holds a board to what its data set says of itself before any download.
func mustFitItsSource(t *testing.T, b *board.Board) {
	t.Helper()
	source, err := dataset.Find(b.Benchmark.ID)
	if err != nil || source.Versions[b.Benchmark.ID] != b.Benchmark.Version {
		t.Fatalf("the version is %s, but the source says %v (%v)", b.Benchmark.Version, source.Versions, err)
	}
	for _, prompt := range b.Benchmark.Prompts {
		if prompt.Input == nil {
			continue
		}
		if address, err := url.Parse(prompt.Input.URL); err != nil || !slices.Contains(source.PictureHosts, address.Host) {
			t.Errorf("%s is on none of %v", prompt.Input.URL, source.PictureHosts)
		}
	}
	for _, entry := range b.Scored {
		if entry.Judge == "" || entry.Judge != b.Benchmark.Protocol.Judge {
			t.Errorf("%s is judged by %q, and the benchmark asks for %q", entry.Model, entry.Judge, b.Benchmark.Protocol.Judge)
		}
	}
}

func TestAPictureSetWithItsLastFileCutStoresNothing(t *testing.T) {
	t.Parallel()
	const last = "human_evaluation/part-1/united-states/human_eval.csv"
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(datatest.Path(t, "transcreation"))); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(filepath.Join(folder, last))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.SplitAfter(string(content), "\n")
	if err := os.WriteFile(filepath.Join(folder, last), []byte(strings.Join(rows[:501], "")), 0o600); err != nil {
		t.Fatal(err)
	}
	config := storetest.SQLite(t)
	changesNothing(t, storetest.Open(t, config), func() {
		execute(t, on(config, "import", "transcreation", "--from", folder)...).fails(t, last, "cut short: it ends after 500 rows")
	})
}
