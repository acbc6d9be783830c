package web_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// hideBadSamples goes from each bad sample's public page, as a maintainer does.
func (o *offence) hideBadSamples(t *testing.T, session webtest.Session, hidden bool) {
	t.Helper()
	for i := range 10 {
		page := o.Get(t, fmt.Sprintf("/entries/%s/sample?prompt=NG%d&sample=bad", o.submission.Entry, i))
		desk := href(t, page, `main a[href^="/review/"]`)
		o.Action(t, session, desk, "part", benchmark.ContentPart, "hidden", fmt.Sprint(hidden)).Expect(http.StatusSeeOther)
	}
}

func TestAHiddenSamplesWordsAreAtNoPublicAddress(t *testing.T) {
	t.Parallel()
	// mustBeAt shows that the crawl reaches what it is meant to.
	mustBeAt := map[string]list{
		"zqtext":    {"/sample?", "/prompts/NG0", "/samples?", "archive.zip?&at=3"},
		"zqobject":  {"/failures?q=z", "/failures.csv", "/cliches?", "/cliche?", "/compare?", "findings.csv", "hints.jsonl", "archive.zip"},
		"lanterns":  {"/failures?q=lantern", "/finding?descriptor=lantern"},
		"zqtag":     {"/failures?", "/sample?", "/samples?", "archive.zip"},
		"zqcomment": {"/comments?", "/finding?descriptor=drum"},
	}
	for _, name := range allMethods {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storetest.Both(t, func(t *testing.T, database store.Config) {
				o := commitOffence(t, database, name)
				said, figures := o.whereSaid(t, append(o.words, offendersRater)...), o.figures(t)
				for _, word := range o.words {
					for _, part := range append(mustBeAt[word], "/") {
						if !slices.ContainsFunc(said[word], func(address string) bool { return strings.Contains(address, part) }) {
							t.Errorf("before hiding, %q is not at %s", word, part)
						}
					}
				}
				if addresses := said[offendersRater]; len(addresses) > 0 {
					t.Errorf("a rater's id is at %q", addresses)
				}
				failures := o.Get(t, "/api/v1/benchmarks/"+o.benchmark.ID+"/failures").Text()

				session := o.SignIn(t, "keeper", nil)
				o.hideBadSamples(t, session, true)
				o.expectSaidNowhere(t, o.words...)
				expectSameFigures(t, figures, o.figures(t))
				expectArchiveToReproduce(t, o.Get(t, "/api/v1/benchmarks/"+o.benchmark.ID+"/archive.zip?at=3"))

				o.hideBadSamples(t, session, false)
				o.Get(t, "/entries/"+o.submission.Entry+"/sample?prompt=NG0&sample=bad").Expect(http.StatusOK, o.words...)
				if again := o.Get(t, "/api/v1/benchmarks/"+o.benchmark.ID+"/failures").Text(); again != failures {
					t.Errorf("shown again, the failures are %s, and not %s", again, failures)
				}
			})
		})
	}
}

func TestFindingsCountOnlyVisibleSamplesAndTellNothingOfHiddenWords(t *testing.T) {
	t.Parallel()
	o := commitOffence(t, storetest.SQLite(t), "descriptors")
	api, page := "/api/v1/benchmarks/"+o.benchmark.ID, "/benchmarks/"+o.benchmark.ID
	expectDrums := func(want float64) {
		t.Helper()
		rows := o.Get(t, api+"/finding.csv?descriptor=drum").Records()
		if samples, chances := csvFigure(t, rows, "samples", "by", "all"), csvFigure(t, rows, "chances", "by", "all"); samples != want || chances != want {
			t.Errorf("%v of %v samples say drum, want all of %v", samples, chances, want)
		}
	}
	expectDrums(34)
	o.Get(t, "/cards"+page+"/finding?descriptor=zqobject")
	o.hideBadSamples(t, o.SignIn(t, "keeper", nil), true)
	expectDrums(24)

	// An address that names a hidden word is answered as one is that names a word which nobody wrote.
	for _, address := range (list{
		page + "/failures?q=", api + "/failures?q=", page + "/finding?descriptor=", "/cards" + page + "/finding?descriptor=",
		api + "/findings.csv?descriptor=", page + "/cliche?country=NG&kind=overused&dimension=objects&descriptor=",
		page + "/correct?prompt=NG0&kind=hallucinated&dimension=objects&descriptor=",
	}) {
		hidden, unwritten := o.Do(t, http.MethodGet, address+"zqobject", nil), o.Do(t, http.MethodGet, address+"zqunsaid", nil)
		if hidden.Status != unwritten.Status || strings.ReplaceAll(hidden.Text(), "zqobject", "zqunsaid") != unwritten.Text() {
			t.Errorf("%s tells a hidden word (%d) from another (%d): %.400s", address, hidden.Status, unwritten.Status, hidden.Text())
		}
	}
	const note = "left out of these counts and rates"
	o.Check(t,
		scenario{Path: page + "/failures", Says: list{note, "lantern"}},
		scenario{Path: api + "/cliches", Type: webtest.JSON, Says: list{note}},
		scenario{Path: api + "/failures.md", Type: "text/markdown", Says: list{note}},
		scenario{Path: page + "/failures?at=2", Omits: list{note}},
		scenario{Path: page + "/prompts/NG0", Says: list{"Hidden by a maintainer", "0 of 1"}, Omits: list{"of 2"}},
		// The hidden sample comes first among its prompt's.
		scenario{Path: page + "/cliche?country=NG&kind=overused&dimension=objects&descriptor=drum", Lacks: list{`a[href*="sample=bad"]`}},
	)
}

func TestRatersHaveOneNumberEachThroughoutAnEntry(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "ratings")})
	const results = `{"prompt":"fr-wedding","ratings":[{"rater":"zoe@example.org","scores":{"alignment":1}},{"rater":"ada","scores":{"alignment":0}}]}
{"prompt":"ir-wedding","ratings":[{"rater":"rater-1","scores":{"alignment":1}},{"scores":{"alignment":1}},{"rater":"ada","scores":{"alignment":1}}]}`
	entry := site.Approve(t, site.InReview(t, "example-ratings", alder, []byte(results))).Entry
	archive := site.Get(t, "/api/v1/benchmarks/example-ratings/archive.zip")
	for given, want := range map[string]string{
		archiveText(t, archive):                                                   "rater-1 rater-2 rater-3 rater-2",
		site.Get(t, "/api/v1/entries/"+entry+"/samples").Text():                   "rater-1 rater-2 rater-3 rater-2",
		site.Get(t, "/api/v1/entries/"+entry+"/samples?prompt=ir-wedding").Text(): "rater-3 rater-2",
	} {
		var raters list
		for _, match := range regexp.MustCompile(`"rater": ?"([^"]*)"`).FindAllStringSubmatch(given, -1) {
			raters = append(raters, match[1])
		}
		if got := strings.Join(raters, " "); got != want {
			t.Errorf("%.60q… has the raters %s, want %s", given, got, want)
		}
	}
	expectArchiveToReproduce(t, archive)
}

// expectArchiveToReproduce scores the files that the README's command names, and holds the outcome against scores.json.
func expectArchiveToReproduce(t *testing.T, answer *webtest.Response) {
	t.Helper()
	files, err := zip.NewReader(bytes.NewReader(answer.Body), int64(len(answer.Body)))
	if err != nil {
		t.Fatal(err)
	}
	folder, _, _ := strings.Cut(files.File[0].Name, "/")
	read := func(name string) []byte {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	readme := string(read(folder + "/README.md"))
	command := regexp.MustCompile(`for results in (\S+); do\s+cultureboard score --benchmark (\S+)`).FindStringSubmatch(readme)
	all, err := fs.Glob(files, folder+"/"+command[1])
	if err != nil || len(all) == 0 || strings.Contains(readme, "does not give the figures") {
		t.Fatalf("%v, %v: %s", all, err, readme)
	}
	b, _, err := intake.ReadBenchmark(intake.Bytes(command[2], read(folder+"/"+command[2])), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	frame, err := board.NewFrame(b)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range all {
		results, err := intake.ReadResults(intake.Bytes(path.Base(name), read(name)), b, intake.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		scored, err := publish.Score(t.Context(), frame, results.Samples, method.Tools{})
		if err != nil {
			t.Fatal(err)
		}
		var published struct{ Scores []benchmark.Score }
		if err := json.Unmarshal(read(path.Dir(name)+"/scores.json"), &published); err != nil || !reflect.DeepEqual(scored.Scores, published.Scores) {
			t.Errorf("%s does not give its scores.json: %v", name, err)
		}
	}
}
