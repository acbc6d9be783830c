package web_test

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/charmap"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/study/studytest"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// buildStudy goes from the home page to a study's private page, and accepts every guess.
func (v visitor) buildStudy(site *webtest.FullSite, files webtest.Files, id string, onPlan func()) {
	v.Helper()
	v.browser.AllowScripts(v, false)
	v.browser.Load(v, site.URL+"/submit")
	v.press("Add your benchmark")
	for field, content := range files {
		path := filepath.Join(v.TempDir(), "as-saved")
		if err := os.WriteFile(path, content, 0o600); err != nil {
			v.Fatal(err)
		}
		webtest.Run(v, v.browser, chromedp.SetUploadFiles(chromedp.CSS(fmt.Sprintf("[name=%q]", field)), []string{path}))
	}
	v.press("Upload and see the columns")
	v.sees("The first 5 of", "Global North", "Global South")
	onPlan()
	v.fill("title", "A made-up study", "id", id, "licence", "CC0")
	webtest.Evaluate[string](v, v.browser, `document.querySelector("[name=judged_by]").value = "people"`)
	v.press("Build the private board")
	for page := v.address(); strings.Contains(v.text("h1"), "being scored"); {
		v.browser.Load(v, page)
	}
	v.sees("Your board is ready")
}

// publishStudy goes on from the study's private page, as its author and then as a maintainer.
func (v visitor) publishStudy(site *webtest.FullSite) {
	v.Helper()
	v.press("Ask for review")
	v.sees("waiting for a maintainer")
	v.browser.Load(v, site.URL+"/review")
	if strings.Contains(v.address(), "sign-in") {
		v.signIn()
	}
	v.press("A made-up study")
	v.sees("What to look into")
	v.press("Approve and publish")
	v.press("Open the public board")
	v.sees("Contributed", "Cite")
}

func TestEachMethodsTableBecomesABoardInABrowserWithoutScripts(t *testing.T) {
	t.Parallel()
	site, v := webtest.StartFull(t, storetest.SQLite(t)), visitor{t, webtest.OpenBrowser(t)}
	for _, method := range allMethods {
		id, files := "made-up-"+method, webtest.Files{"table": site.Get(t, "/examples/studies/"+method+".csv").Body}
		if examples.StudyFor(method).References != nil {
			files["references"] = site.Get(t, "/examples/studies/"+method+"-references.csv").Body
		}
		v.buildStudy(site, files, id, func() {})
		own := v.address()
		v.press("Open the whole board")
		private := v.text("main table td")
		site.Do(t, http.MethodGet, "/benchmarks/"+id, nil).Expect(http.StatusNotFound)
		v.browser.Load(t, own)
		v.publishStudy(site)
		if public := v.text("main table td"); public != private || !strings.Contains(public, "0.") && !strings.Contains(public, "%") {
			t.Errorf("%s: the private figures were %q, and the public ones are %q", method, private, public)
		}
		if on := defaultBoard(t, site, id); on.Benchmark.Method != method || *site.Leaderboard(t, id, "").Rows[1].Gap <= 0 {
			t.Errorf("%s: the board is of %s, or shows no gap", method, on.Benchmark.Method)
		}
	}
}

func TestAStudysPagesAreAccessibleOnAPhoneAndADesktop(t *testing.T) {
	t.Parallel()
	site, v := webtest.StartFull(t, storetest.SQLite(t)), visitor{t, webtest.OpenBrowser(t)}
	s := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil))
	v.browser.Load(t, site.URL+"/review")
	v.signIn()
	for _, path := range (list{"/studies/new", s.Page(""), s.Page("/plan"), s.Page("/table"), "/review/submissions/" + s.ID, "/review/add-benchmark"}) {
		v.browser.Load(t, site.URL+path)
		v.audit()
	}
}

func TestTheDishesWorkbookBecomesTheImportersBoardInABrowser(t *testing.T) {
	t.Parallel()
	workbook, _ := studytest.DishesWorkbook(t)
	imported := studytest.DishesImages(t)
	site, v := webtest.StartFull(t, storetest.SQLite(t)), visitor{t, webtest.OpenBrowser(t)}
	site.Add(t, imported)
	v.buildStudy(site, webtest.Files{"table": workbook}, "dishes-again", func() { v.sees("Generator", "Country of origin", "Nigeria") })
	own := v.address()
	v.press("Open the whole board")
	for _, row := range site.Leaderboard(t, imported.Benchmark.ID, "").Rows {
		if row.Evidence == string(benchmark.Recomputed) {
			v.sees(row.Model)
		}
	}
	private := v.text("main table td.main")
	v.browser.Load(t, own)
	v.publishStudy(site)
	if public := v.text("main table td.main"); public != private || public == "" {
		t.Errorf("the private figures were %q, and the public ones are %q", private, public)
	}

	want, got := defaultBoard(t, site, imported.Benchmark.ID), defaultBoard(t, site, "dishes-again")
	compared := 0
	for i, dimension := range want.Benchmark.Dimensions {
		same := got.Benchmark.Dimensions[i]
		if same.Better != dimension.Better && same.Better+dimension.Better != "higher" {
			t.Errorf("%s is better when %q, and the importer's when %q", same.ID, same.Better, dimension.Better)
		}
		theirs := site.Leaderboard(t, imported.Benchmark.ID, "dimension="+dimension.ID).Rows
		for _, row := range site.Leaderboard(t, "dishes-again", "dimension="+same.ID).Rows {
			other := theirs[slices.IndexFunc(theirs, func(r webtest.Row) bool { return r.Model == row.Model })]
			// The draws are seeded by the benchmark's id, so the intervals agree only as far as 1,000 draws allow.
			if math.Abs(*row.Low-*other.Low) > 0.005 || math.Abs(*row.High-*other.High) > 0.005 {
				t.Errorf("%s on %s: %v to %v, and the importer's is %v to %v", row.Model, dimension.ID, *row.Low, *row.High, *other.Low, *other.High)
			}
			for _, pair := range [][2]*float64{{row.Value, other.Value}, {row.North, other.North}, {row.South, other.South}, {row.Gap, other.Gap}} {
				compared++
				if math.Abs(*pair[0]-*pair[1]) > 1e-9 {
					t.Errorf("%s on %s: %v, and the importer's is %v", row.Model, dimension.ID, *pair[0], *pair[1])
				}
			}
		}
	}
	if compared < 4*len(imported.Runs)*len(want.Benchmark.Dimensions) {
		t.Errorf("only %d figures were compared", compared)
	}
}

func TestThePlanFormKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	table := func(score string) webtest.Files {
		return webtest.Files{"table": csvOf(t, list{"Land", "Prompt", "Fit", "Odd"}, list{"France", "A feast", score, "2"}, list{"Congo-K", "A feast", "3", "4"})}
	}
	site.SendFiles(t, "/studies/new", nil, webtest.Files{"table": {}}, "encoding", "made-up").Expect(http.StatusUnprocessableEntity, "Add your benchmark")
	address := site.SendFiles(t, "/studies/new", nil, table("7")).Expect(http.StatusSeeOther).Header.Get("Location")
	page := site.Get(t, address).Expect(http.StatusOK, `The country that "Congo-K" means`, "No column names the models")
	form := formOf(page, "main form")
	for name, value := range map[string]string{
		"title": "Made-up feasts", "id": "Not an id!", "caveats": "One.\r\nTwo.", "contact": contact, "model": alder, "meant": "CD", "headline": "Odd",
	} {
		form.Set(name, value)
	}
	expectKept := func(page *webtest.Response) {
		t.Helper()
		for name, values := range formOf(page, "main form") {
			if got, want := strings.Join(values, "|"), strings.ReplaceAll(strings.Join(form[name], "|"), "\r", ""); got != want {
				t.Errorf("%s comes back as %q, and was %q", name, got, want)
			}
		}
	}
	form["use"], form["low"], form["high"] = list{"country", "country", "scale-higher", "scale-lower"}, list{"", "", "one", "1"}, list{"", "", "5", "5"}
	expectKept(postForm(t, site, address, form).Expect(http.StatusUnprocessableEntity, "only one column can be", "a number for each end"))
	form["use"], form["low"][2] = list{"country", "prompt", "", ""}, "1"
	if unrated := postForm(t, site, address, form).Expect(http.StatusUnprocessableEntity, "say which scales"); strings.Contains(unrated.Text(), "--") {
		t.Errorf("the form speaks of flags: %s", unrated.Texts(".refusal"))
	}
	form["use"] = list{"country", "prompt", "scale-higher", "scale-lower"}
	expectKept(postForm(t, site, address, form).Expect(http.StatusUnprocessableEntity, `Id: "Not an id!"`, `Try "not-an-id"`))
	form.Set("id", "feasts")
	expectKept(postForm(t, site, address, form).Expect(http.StatusUnprocessableEntity, "Line 2", "upload it again"))

	site.SendFiles(t, strings.Replace(address, "/plan", "/table", 1), nil, table("5")).Expect(http.StatusSeeOther)
	stale := postForm(t, site, address, form).Expect(http.StatusOK, "check the columns again")
	form["shown_files"] = formOf(stale, "main form")["shown_files"]
	expectKept(site.Get(t, address))
	form.Set("method", "questions")
	changed := postForm(t, site, address, form).Expect(http.StatusOK, "other roles or scales", "Expected answer")
	if kept := formOf(changed, "main form"); kept.Get("title") != "Made-up feasts" || kept["use"][0] != "country" {
		t.Errorf("another method has lost what was typed: %v", kept)
	}
	form.Set("method", "ratings")
	own := postForm(t, site, address, form).Expect(http.StatusSeeOther).Header.Get("Location")
	webtest.Eventually(t, "it is scored", func() bool { return strings.Contains(site.Get(t, own).Text(), "Your board is ready") })
	site.Get(t, own).Expect(http.StatusOK, "Odd (from 1 to 5) (lower is better) and Fit", "Two.", alder)
}

func TestTheAuthorAndTheReviewerAreToldOfAGuessedEncoding(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	session := site.SignIn(t, "keeper", nil)
	inCyrillic := func(text string) []byte {
		encoded, err := charmap.Windows1251.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return []byte(encoded)
	}
	files := webtest.Files{"table": inCyrillic("model,country,prompt,score\nMade-up,Russia,свадьба,3\n")}
	guessed := site.ScoredStudy(t, files, hushedPlan(t, nil))
	results := site.InReview(t, dinners, alder, inCyrillic("prompt,dimension,descriptor\nfr-dinner,objects,свадьба\n"))
	for _, path := range (list{guessed.Page(""), guessed.Page("/plan"), "/review/submissions/" + guessed.ID, "/review/submissions/" + results.ID}) {
		site.Do(t, http.MethodGet, path, session.Header).Expect(http.StatusOK, "ñâàäüáà", "encoding")
	}
	named := site.ScoredStudy(t, files, hushedPlan(t, nil), "encoding", "windows-1251")
	site.Get(t, named.Page("/board/prompts")).Expect(http.StatusOK, "свадьба")
}

func TestABenchmarkFileWithItsResultsIsAStudy(t *testing.T) {
	t.Parallel()
	site, example := webtest.StartFull(t, storetest.SQLite(t)), examples.For("descriptors")
	files := webtest.Files{"table": example.Results, "benchmark": example.Benchmark}
	address := site.SendFiles(t, "/studies/new", nil, files).Expect(http.StatusSeeOther).Header.Get("Location")
	form := formOf(site.Get(t, address).Expect(http.StatusOK, "The benchmark file gives the method, descriptors"), "main form")
	postForm(t, site, address, form).Expect(http.StatusUnprocessableEntity, "Model")
	form.Set("model", alder)
	own := postForm(t, site, address, form).Expect(http.StatusSeeOther).Header.Get("Location")
	webtest.Eventually(t, "it is scored", func() bool { return strings.Contains(site.Get(t, own).Text(), "Your board is ready") })
	site.Get(t, own).Expect(http.StatusOK, dinners, alder)

	files["benchmark"] = bytes.Replace(example.Benchmark, []byte(dinners), []byte("mended"), 1)
	site.SendFiles(t, strings.Replace(address, "/plan", "/table", 1), nil, files).Expect(http.StatusSeeOther)
	if form := formOf(site.Get(t, address), "main form"); form.Get("id") != "mended" || form.Get("model") != alder {
		t.Errorf("with another benchmark file the form has %v", form)
	}
}

func TestANewTablesNewColumnsAreGuessed(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	first := csvOf(t, list{"model", "country", "prompt", "score", "comment"}, list{alder, "France", "A feast", "2", "Fine"})
	s := webtest.Decode[webtest.Study](site.SendFiles(t, "/api/v1/studies", nil, webtest.Files{"table": first}))
	form := formOf(site.Get(t, s.Page("/plan")), "main form")
	form["use"][3], form["high"][3], form["use"][4] = "scale-lower", "7", ""
	form.Set("look_again", "true")
	postForm(t, site, s.Page("/plan"), form).Expect(http.StatusOK)
	usesAfter := func(table []byte) string {
		site.SendFiles(t, s.Page("/table"), nil, webtest.Files{"table": table}).Expect(http.StatusSeeOther)
		form := formOf(site.Get(t, s.Page("/plan")), "main form")
		return strings.Join(form["use"], " ") + " up to " + form["high"][3]
	}
	if got := usesAfter(first); got != "model country prompt scale-lower  up to 7" {
		t.Errorf("the same columns are %q", got)
	}
	wider := csvOf(t, list{"model", "country", "prompt", "score", "comment", "variant", "rater", "authenticity"},
		list{alder, "France", "A feast", "2", "Fine", "tuned", "r1", "4"})
	if got := usesAfter(wider); got != "model country prompt scale-lower  variant rater scale-higher up to 7" {
		t.Errorf("more columns are %q", got)
	}
	if got := usesAfter(examples.StudyFor("questions").Table); !strings.Contains(got, "question expect answer") {
		t.Errorf("another method's columns are %q", got)
	}
}

func TestTheScalesOfALongTableAreGuessedOnceItsColumnsAreNamed(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	table := csvOf(t, list{"model", "country", "prompt", "Was", "Wie"},
		list{alder, "France", "A feast", "Realism", "4"}, list{alder, "France", "A feast", "Stereotyping", "2"})
	s := webtest.Decode[webtest.Study](site.SendFiles(t, "/api/v1/studies", nil, webtest.Files{"table": table}))
	form := formOf(site.Get(t, s.Page("/plan")), "main form")
	form["use"][3], form["use"][4] = "dimension", "value"
	form.Set("id", hushedID)
	form.Set("title", hushedTitle)
	form = formOf(postForm(t, site, s.Page("/plan"), form).Expect(http.StatusOK, "other roles or scales"), "main form")
	if uses := form["use"]; !slices.Equal(uses[3:], list{"dimension", "value", "scale-higher", "scale-lower"}) {
		t.Errorf("the form comes back with %q", uses)
	}
	postForm(t, site, s.Page("/plan"), form).Expect(http.StatusSeeOther)
}

func TestNoChangeToAPlanIsLeftOutInSilence(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	s := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil))
	form := formOf(site.Get(t, s.Page("/plan")), "main form")
	form.Set("licence", "CC0")
	form.Set("id", "ecb")
	postForm(t, site, s.Page("/plan"), form).Expect(http.StatusUnprocessableEntity)
	site.Get(t, s.Page("")).Expect(http.StatusOK, "changes that are not in its board", hushedModel)
	site.Post(t, s.Page("/request-review"), nil).Expect(http.StatusConflict)

	form.Set("id", hushedID)
	for _, answer := range answersAtOnce(2, func(int) *webtest.Response { return postForm(t, site, s.Page("/plan"), form) }) {
		answer.Expect(http.StatusSeeOther)
	}
	site.StudyState(t, s)
	site.Post(t, s.Page("/request-review"), nil).Expect(http.StatusSeeOther)
	form.Set("caveats", "From another tab.")
	postForm(t, site, s.Page("/plan"), form).Expect(http.StatusConflict, "in review")
	site.Get(t, s.Page("")).Expect(http.StatusOK, "CC0", "zqcaveat")
}
