package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// unpackArchive downloads a board's archive, and gives its folder.
func unpackArchive(t *testing.T, site *webtest.Site, benchmarkID, query string) string {
	t.Helper()
	body := site.Get(t, "/api/v1/benchmarks/"+benchmarkID+"/archive.zip?"+query).Body
	files, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	root, _, _ := strings.Cut(files.File[0].Name, "/")
	return filepath.Join(folder, root)
}

type scoreList struct {
	Scores []benchmark.Score `json:"scores"`
}

// reproduceArchive scores each entry from the archive alone, holds that against the site's figures, and counts the entries.
func reproduceArchive(t *testing.T, site *webtest.Site, benchmarkID, query, evidenceFile string) int {
	t.Helper()
	return reproduceArchiveWith(t, site, benchmarkID, query, "benchmark.json", evidenceFile)
}

func reproduceArchiveWith(t *testing.T, site *webtest.Site, benchmarkID, query, benchmarkFile, evidenceFile string) int {
	t.Helper()
	root := unpackArchive(t, site, benchmarkID, query)
	files, _ := filepath.Glob(filepath.Join(root, "entries", "*", evidenceFile)) // the pattern is well formed
	for _, results := range files {
		folder := filepath.Dir(results)
		entryID := folder[strings.LastIndexAny(folder, "-/")+1:]
		served := webtest.Decode[scoreList](site.Get(t, "/api/v1/entries/"+entryID+"/scores?"+query))
		if len(served.Scores) == 0 {
			t.Fatalf("%s has no scores", folder)
		}
		packed, err := os.ReadFile(filepath.Join(folder, "scores.json"))
		if err != nil {
			t.Fatal(err)
		}
		scored := execute(t, "score", "--benchmark", filepath.Join(root, benchmarkFile), "--json", results).ok(t)
		if scored.notes != "" {
			t.Errorf("%s: %s", results, scored.notes)
		}
		for name, content := range map[string][]byte{"scores.json": packed, "score": []byte(scored.out)} {
			var got scoreList
			if err := json.Unmarshal(content, &got); err != nil || !reflect.DeepEqual(got, served) {
				t.Errorf("%s: %s differs from the site's figures: %v", folder, name, err)
			}
		}
	}
	return len(files)
}

func reproduceEveryArchive(t *testing.T, site *webtest.Site) {
	total := 0
	for _, b := range site.Benchmarks(t) {
		scored := 0
		for _, row := range site.Leaderboard(t, b.ID, "").Rows {
			if row.Evidence != string(benchmark.Reported) {
				scored++
			}
		}
		if total += scored; scored > 0 && reproduceArchive(t, site, b.ID, "", "results.jsonl") != scored {
			t.Errorf("the archive of %s lacks some of its %d entries", b.ID, scored)
		}
	}
	if t.Logf("reproduced %d entries", total); total == 0 {
		t.Error("there was nothing to reproduce")
	}
}

func TestTheDemosArchivesReproduceEveryFigure(t *testing.T) {
	t.Parallel()
	reproduceEveryArchive(t, webtest.Demo(t))
}

func TestTheDishesArchivesReproduceEveryFigure(t *testing.T) {
	t.Parallel()
	dishes := webtest.Dishes(t)
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, dishes...)
	reproduceEveryArchive(t, site)
}

// spelledCosines gives a text that is a number just that similarity to every other text.
type spelledCosines struct{}

func (spelledCosines) Embed(_ context.Context, _ string, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		cosine, err := strconv.ParseFloat(text, 64)
		if err != nil {
			cosine = 1
		}
		vectors = append(vectors, []float32{float32(cosine), float32(math.Sqrt(1 - cosine*cosine))})
	}
	return vectors, nil
}

func nearTheThreshold(t *testing.T, version string, threshold float64, reference string, dimensions ...string) benchmark.Bundle {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "near", Version: version, Title: "Near misses (made up)", Modality: "image", Method: "descriptors",
		Protocol: benchmark.Protocol{Matcher: descriptors.Embedding, EmbeddingModel: "made-up", Threshold: threshold},
	}
	references := map[string][]string{}
	for _, id := range dimensions {
		b.Dimensions, references[id] = append(b.Dimensions, benchmark.Dimension{ID: id}), []string{reference}
	}
	described, supplied := benchmark.Run{Details: benchmark.Details{Model: "Made-up Described"}}, benchmark.Run{Details: benchmark.Details{Model: "Made-up Supplied"}}
	add := func(run *benchmark.Run, prompt, id string, evidence descriptors.Evidence) {
		sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt, ID: id}, evidence)
		if err != nil {
			t.Fatal(err)
		}
		run.Samples = append(run.Samples, sample)
	}
	// The second and third round to 0.52: one is a miss at that threshold, and the other a hit at 0.52004.
	for i, cosine := range []string{"0.9", "0.51997", "0.520045", "-0.3", "0.51997", "0.520045", "0.6", "0.1"} {
		id := "p" + strconv.Itoa(i)
		b.Prompts = append(b.Prompts, benchmark.Prompt{ID: id, Country: []string{"FR", "NG"}[i/4], Text: "A made-up scene", References: references})
		add(&described, id, "2", descriptors.Evidence{Descriptors: map[string][]string{"objects": {cosine, "0.2"}, "attire": {"0.7"}}})
		add(&described, id, "10", descriptors.Evidence{Descriptors: map[string][]string{}})
		described.Samples = append(described.Samples, benchmark.Sample{Prompt: id, ID: "3", Refused: true})
		add(&supplied, id, "0", descriptors.Evidence{
			ReferenceSimilarities:  map[string]map[string]float64{"objects": {reference: 0.519999}},
			DescriptorSimilarities: map[string]map[string]float64{"objects": {"thing": 0.7}},
		})
	}
	return benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{described, supplied}}
}

func TestAnEmbeddingBenchmarksArchiveNeedsNoEndpointOnAnyVersion(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Publisher.Tools.Embedder = spelledCosines{}
	site.Add(t, nearTheThreshold(t, "1", 0.52, "drum", "objects", "attire"))
	// The later version drops a prompt and a dimension, and has a reference that the supplied similarities lack.
	later := nearTheThreshold(t, "2", 0.52004, "flute", "objects").Benchmark
	later.Prompts = later.Prompts[1:]
	site.Add(t, benchmark.Bundle{Benchmark: later})

	for query, want := range map[string]int{"version=1": 2, "at=1": 2, "": 1} {
		if got := reproduceArchive(t, site, "near", query, "similarities.jsonl"); got != want {
			t.Errorf("at %q, %d entries were reproduced, want %d", query, got, want)
		}
	}
	root := unpackArchive(t, site, "near", "")
	if unfit, _ := filepath.Glob(filepath.Join(root, "entries", "made-up-supplied-*", "unfit.jsonl")); len(unfit) != 1 {
		t.Errorf("the evidence that no longer fits is in %q", unfit)
	}
	asSent, _ := filepath.Glob(filepath.Join(root, "entries", "*", "results.jsonl"))
	execute(t, "score", "--benchmark", filepath.Join(root, "benchmark.json"), asSent[0]).fails(t, "is not on this machine")
}

// rescoredSite has a method's example as revision 2, by an older formula, and as revision 3 by one that scores as today would.
func rescoredSite(t *testing.T, method string, today *benchmark.Benchmark, results string) *webtest.Site {
	home := siteHome{Config: storetest.SQLite(t)}
	home.run(t, "benchmark", "add", example(method, "benchmark.json")).ok(t)
	home.run(t, "entry", "add", "--benchmark", today.ID, "--model", "Made-up A", scratchFile(t, results)).ok(t)
	storetest.ScoredByOlderFormula(t, home.Config, today)
	home.run(t, "entry", "add", "--benchmark", today.ID, "--model", "Made-up B", scratchFile(t, results)).ok(t)
	return home.serve(t).Site
}

func TestAnOlderMatchersFiguresAreReproducedFromItsSimilarities(t *testing.T) {
	t.Parallel()
	// The older formula matched exactly, so it missed the plural.
	today := exampleWith(t, "descriptors", `"exact"`, `"lexical"`)
	results := strings.Replace(contentOf(t, example("descriptors", "results.jsonl")), `"accordion"`, `"cheese boards"`, 1)
	site := rescoredSite(t, "descriptors", today, results)
	if *site.Leaderboard(t, today.ID, "at=2").Rows[0].Value >= *site.Leaderboard(t, today.ID, "at=3").Rows[0].Value {
		t.Fatal("the two formulas do not differ")
	}
	old := reproduceArchiveWith(t, site, today.ID, "at=2", "benchmark-similarities.json", "similarities.jsonl")
	if rescored := reproduceArchive(t, site, today.ID, "at=3", "results.jsonl"); old != 1 || rescored != 1 {
		t.Errorf("%d and %d entries were reproduced", old, rescored)
	}
	root := unpackArchive(t, site, today.ID, "at=2")
	mustSay(t, contentOf(t, filepath.Join(root, "README.md")),
		"was scored by formula", "For each, it prints", "entries/*/similarities.jsonl; do", "--benchmark benchmark-similarities.json")

	// These two files are all that an archive has which the older release packed.
	asSent, _ := filepath.Glob(filepath.Join(root, "entries", "*", "results.jsonl"))
	mustSay(t, execute(t, "score", "--benchmark", filepath.Join(root, "benchmark.json"), "--json", asSent[0]).ok(t).notes,
		"these figures differ from those in", "scores descriptors by formula")
}

func TestWhatWordingsStandForIsInArchivesAndBackups(t *testing.T) {
	t.Parallel()
	b := exampleWith(t, "descriptors", `"prompts"`, `"stands_for": {"objects": {"bun": ["bun", "bread"], "rice": ["polo", "chelo"]}}, "prompts"`)
	results := `{"prompt": "fr-dinner", "descriptors": {"objects": ["bun"]}}` + "\n" + `{"prompt": "ir-dinner", "descriptors": {"objects": ["polo"]}}`
	file, err := json.Marshal(b)
	noErrors(t, err)
	from, to := siteHome{Config: storetest.SQLite(t)}, siteHome{Config: storetest.SQLite(t)}
	from.run(t, "benchmark", "add", scratchFile(t, string(file))).ok(t)
	from.run(t, "entry", "add", "--benchmark", b.ID, "--model", "Made-up A", scratchFile(t, results)).ok(t)
	to.run(t, "restore", from.backUp(t)).ok(t)
	storetest.ShiftFormulas(t, to.Config, +1)
	site := to.serve(t).Site
	mustSay(t, contentOf(t, filepath.Join(unpackArchive(t, site, b.ID, ""), "benchmark.json")), "chelo")
	direct := reproduceArchive(t, site, b.ID, "", "results.jsonl")
	if supplied := reproduceArchiveWith(t, site, b.ID, "", "benchmark-similarities.json", "similarities.jsonl"); direct != 1 || supplied != 1 {
		t.Errorf("%d and %d entries were reproduced", direct, supplied)
	}
}

func TestAnArchiveNamesTheEntriesThatThisFormulaCannotReproduce(t *testing.T) {
	t.Parallel()
	readme := func(method string, today *benchmark.Benchmark) (string, *webtest.Site) {
		site := rescoredSite(t, method, today, contentOf(t, example(method, "results.jsonl")))
		return contentOf(t, filepath.Join(unpackArchive(t, site, today.ID, "at=2"), "README.md")), site
	}
	// No similarity can stand in for another way to combine excesses.
	said, _ := readme("descriptors", exampleWith(t, "descriptors", `"exact"`, `"exact", "exaggeration": "mean"`))
	mustSay(t, said, "does not give the figures of `scores.json`:**\n\n- Made-up A")

	// A raised number need not move every entry's figures.
	said, site := readme("ratings", exampleWith(t, "ratings", "", ""))
	mustSay(t, said, "was scored by formula", "For each, it prints", "entries/*/results.jsonl; do")
	if reproduceArchive(t, site, smallBoard, "at=2", "results.jsonl") != 1 {
		t.Error("the archive lacks the entry")
	}
}
