package web_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/web/webtest"
)

var allMethods = list{"descriptors", "questions", "ratings", "facets"}

// What the offending entry says of itself. All its words start with zq, which nothing else on a site has.
const offender, offendersNotes, offendersRater = "Zqmodel", "zqnotes", "zqrater"

// offence is a board with a harmless entry and an offending one, which has a sample "bad" beside each sample "fine".
type offence struct {
	*webtest.FullSite
	benchmark  *benchmark.Benchmark
	harmless   string
	submission webtest.Submission
	// words is what only the bad samples say.
	words list
}

// wideExample is a method's example with its last country's prompt asked often enough, in each country, to make clichés.
func wideExample(t *testing.T, method string) *benchmark.Benchmark {
	b := exampleBenchmark(t, method)
	pattern := b.Prompts[len(b.Prompts)-1]
	pattern.Baseline, b.Prompts = nil, nil
	for _, country := range (list{"FR", "NG"}) {
		for i := range 10 {
			pattern.ID, pattern.Country = fmt.Sprint(country, i), country
			b.Prompts = append(b.Prompts, pattern)
		}
	}
	return b
}

// evidenceOf gives a record's evidence, and the words in it that no fine sample has. Both kinds say "drum", and "lanterns"
// would be the label of the fine samples' "lantern".
func evidenceOf(method string, isBad bool) (evidence string, words list) {
	const rating = `"ratings":[{"rater":"` + offendersRater + `%d","scores":{"alignment":0},"tags":[%s],"words":[%s],"comment":%q}]`
	switch {
	case method == "descriptors" && isBad:
		return `"descriptors":{"setting":["zqsetting","lanterns"],"objects":["drum","jollof rice","zqobject"]}`,
			list{"zqsetting", "lanterns", "zqobject"}
	case method == "descriptors":
		return `"descriptors":{"setting":["lantern"],"objects":["drum"]}`, nil
	case method == "ratings" && isBad:
		return fmt.Sprintf(rating, 2, `"drum","Explicit","zqtag"`, `"zqflagged"`, "zqcomment"), list{"zqtag", "zqflagged", "zqcomment"}
	case method == "ratings":
		return fmt.Sprintf(rating, 1, `"drum"`, "", "A made-up remark"), nil
	case method == "questions":
		return fmt.Sprintf(`"answers":{"who":%t,"where":2,"gesture":"no","wave":"yes"}`, isBad), nil
	case isBad:
		return `"facets":["values"]`, nil
	}
	return `"facets":["cuisine"]`, nil
}

// commitOffence publishes the harmless entry, the offending one, and then a later version.
func commitOffence(t *testing.T, database store.Config, method string) *offence {
	t.Helper()
	o := &offence{FullSite: webtest.StartFull(t, database), benchmark: wideExample(t, method)}
	if method == "descriptors" {
		o.benchmark.Protocol.Matcher = "lexical"
	}
	o.Add(t, benchmark.Bundle{Benchmark: o.benchmark})
	fine, _ := evidenceOf(method, false)
	bad, words := evidenceOf(method, true)
	o.words = append(words, "zqtext")
	var harmless, offending strings.Builder
	for i, prompt := range o.benchmark.Prompts {
		record := fmt.Sprintf(`{"prompt":%q,"sample":"fine","text":"Harmless",%s}`+"\n", prompt.ID, fine)
		offending.WriteString(record)
		if prompt.Country == "NG" {
			fmt.Fprintf(&offending, `{"prompt":%q,"sample":"bad","text":"zqtext","media":"zq.png",%s}`+"\n", prompt.ID, bad)
		}
		// The commonest spelling is to be the bad samples'.
		if i%5 == 0 {
			harmless.WriteString(strings.ReplaceAll(record, offendersRater, "someone"))
		}
	}
	results := offending.String()
	if method == "descriptors" {
		results = strings.ReplaceAll(results, `["lantern"]`, `[]`)
	}
	o.harmless = o.Approve(t, o.InReview(t, o.benchmark.ID, alder, []byte(harmless.String()))).Entry
	upload := withPictures(t, results, map[string]int{"zq.png": 9})
	o.submission = o.Approve(t, o.InReview(t, o.benchmark.ID, offender, upload, "notes", offendersNotes))
	later := *o.benchmark
	later.Version = "2"
	o.Add(t, benchmark.Bundle{Benchmark: &later})
	return o
}

// publicAddresses has every route that anyone may read, with the parameters that lead to samples and findings, at every revision.
// It leaves out cards, which are pictures of what their page's head says.
func (o *offence) publicAddresses(t *testing.T) (addresses list) {
	t.Helper()
	history, err := o.Store.History(t.Context(), o.benchmark.ID)
	if err != nil {
		t.Fatal(err)
	}
	entry := o.submission.Entry
	fill := strings.NewReplacer(":benchmark", o.benchmark.ID, ":entry", entry, ":model", alder, ":country", "NG", "*", "NG0")
	queriesOf := map[string]list{
		"failures": {"q=z", "q=lantern", "wordings=exact&staples=show", "entry=" + entry + "&prompt=NG0", "country=NG&sort=distinctive"},
		"findings": {"q=z", "wordings=exact&staples=show"},
		"finding":  {"descriptor=drum", "descriptor=lantern"},
		"comments": {"q=z"},
		"cliches":  {"country=NG"},
		"cliche":   {"country=NG&kind=overused&dimension=objects&descriptor=drum"},
		"compare":  {"a=" + entry + "&b=" + o.harmless},
		"correct":  {"prompt=NG0&descriptor=drum&kind=hallucinated&dimension=objects"},
		"sample":   {"prompt=NG0&sample=bad"},
		"report":   {"prompt=NG0&sample=bad"},
	}
	for _, route := range o.Web.Handler.(*echo.Echo).Routes() {
		first, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(route.Path, "/api/v1"), "/"), "/")
		if route.Method != http.MethodGet || slices.Contains(list{"review", "submissions", "static", "cards", "program"}, first) {
			continue
		}
		path := fill.Replace(route.Path)
		name, _, _ := strings.Cut(path[strings.LastIndex(path, "/")+1:], ".")
		for _, query := range append(list{""}, queriesOf[name]...) {
			addresses = append(addresses, path+"?"+query)
			for _, revision := range history {
				if strings.Contains(route.Path, ":benchmark") || strings.Contains(route.Path, ":entry") {
					addresses = append(addresses, fmt.Sprintf("%s?%s&at=%d", path, query, revision.Number))
				} else if strings.Contains(route.Path, ":") {
					addresses = append(addresses, fmt.Sprintf("%s?benchmark=%s&at=%d", path, o.benchmark.ID, revision.Number))
				}
			}
		}
	}
	return addresses
}

// whereSaid crawls the public site, and gives for each of some words the addresses whose answers hold it, in any case.
func (o *offence) whereSaid(t *testing.T, words ...string) map[string]list {
	t.Helper()
	found := map[string]list{}
	for _, address := range o.publicAddresses(t) {
		answer := o.Do(t, http.MethodGet, address, nil)
		if answer.Status == http.StatusAccepted {
			webtest.Eventually(t, address+" is ready", func() bool {
				answer = o.Do(t, http.MethodGet, address, nil)
				return answer.Status != http.StatusAccepted
			})
		}
		if answer.Status >= http.StatusInternalServerError {
			t.Errorf("%s answers %d", address, answer.Status)
		}
		body := string(answer.Body)
		if answer.Type() == "application/zip" {
			body = archiveText(t, answer)
		}
		body = strings.ToLower(body + fmt.Sprint(answer.Header))
		for _, word := range words {
			if strings.Contains(body, strings.ToLower(word)) {
				found[word] = append(found[word], address)
			}
		}
	}
	return found
}

func (o *offence) expectSaidNowhere(t *testing.T, words ...string) {
	t.Helper()
	for word, addresses := range o.whereSaid(t, words...) {
		t.Errorf("%q is still at %d addresses, such as %q", word, len(addresses), addresses[:min(len(addresses), 5)])
	}
}

// figures is what the API gives of the scores, the checks and the samples' own figures, at the revisions that have the offender.
func (o *offence) figures(t *testing.T) map[string]string {
	t.Helper()
	figures := map[string]string{}
	for _, at := range (list{"?at=3", "?at=4"}) {
		for _, table := range (list{"leaderboard", "countries", "gap", "metrics", "prompts", "robustness", "validity"}) {
			address := "/api/v1/benchmarks/" + o.benchmark.ID + "/" + table + at
			webtest.Eventually(t, address+" is ready", func() bool {
				answer := o.Do(t, http.MethodGet, address, nil)
				figures[address] = string(answer.Body)
				return answer.Status == http.StatusOK && answer.Header.Get("Cache-Control") != "no-store"
			})
		}
		samples := o.Get(t, "/api/v1/benchmarks/"+o.benchmark.ID+"/samples.csv"+at).Records()
		for _, row := range samples {
			delete(row, "hidden")
		}
		spelt, err := json.Marshal(samples)
		if err != nil {
			t.Fatal(err)
		}
		figures["samples"+at] = string(spelt)
		figures["scores"+at] = o.Get(t, "/api/v1/entries/"+o.submission.Entry+"/scores"+at).Text()
		page := o.Get(t, "/entries/"+o.submission.Entry+"/sample"+at+"&prompt=NG0&sample=bad")
		figures["working"+at] = strings.Join(page.Texts("#working"), "")
	}
	return figures
}

func expectSameFigures(t *testing.T, before, after map[string]string) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if before[name] == "" || before[name] != after[name] {
			t.Errorf("%s was %.300s, and is %.300s", name, before[name], after[name])
		}
	}
}
