package web_test

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
	"cultureboard/internal/route/openapi"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

// contract holds a site's answers to the OpenAPI file that it serves.
type contract struct {
	*webtest.Site
	t          *testing.T
	operations map[string]openapi.Operation
	schemas    *jsonschema.Compiler
	// met holds the operations that have been seen to succeed.
	met map[string]bool
}

func contractOf(t *testing.T, site *webtest.Site) *contract {
	c := &contract{Site: site, t: t, operations: map[string]openapi.Operation{}, schemas: jsonschema.NewCompiler(), met: map[string]bool{}}
	document, err := openapi.Read()
	if err != nil {
		t.Fatal(err)
	}
	for _, tag := range document.Tags {
		for _, operation := range document.Operations(tag.Name) {
			c.operations[operation.Method+" "+operation.Path] = operation
		}
	}
	file, err := jsonschema.UnmarshalJSON(bytes.NewReader(site.Get(t, route.OpenAPI).Body))
	if err != nil {
		t.Fatal(err)
	}
	forbidUnlistedFields(file)
	c.schemas.AssertFormat()
	if err := c.schemas.AddResource("openapi.json", file); err != nil {
		t.Fatal(err)
	}
	return c
}

// forbidUnlistedFields is stricter than the file, which leaves room for later fields. Each use of a shape is closed,
// but not a shape that is one part of another.
func forbidUnlistedFields(node any) {
	object, _ := node.(map[string]any)
	for name, member := range object {
		if name != "allOf" {
			forbidUnlistedFields(member)
		}
	}
	if reference, _ := object["$ref"].(string); strings.HasPrefix(reference, "#/components/schemas/") {
		object["unevaluatedProperties"] = false
	}
}

// fault says how an answer breaks the contract, or is "".
func (c *contract) fault(route string, status int, mediaType string, body []byte) string {
	responses := c.operations[route].Responses
	response := responses.Get(strconv.Itoa(status))
	if response.Description == "" && status >= http.StatusBadRequest && status != http.StatusInternalServerError {
		response = responses.Get("default")
	}
	schema := response.Content.Get(mediaType).Schema
	switch {
	case response.Description == "":
		return "the status is not in the file"
	case len(response.Content) == 0 && len(body) == 0:
		return ""
	case schema.Ref == "" && len(schema.Type) == 0:
		return "the type " + mediaType + " is not in the file"
	case !strings.HasSuffix(mediaType, "json"):
		return ""
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err == nil && schema.Ref != "" {
		err = c.closed(schema.Ref).Validate(value)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func (c *contract) closed(reference string) *jsonschema.Schema {
	name := strings.TrimPrefix(reference, "#/components/schemas/") + ".json"
	_ = c.schemas.AddResource(name, map[string]any{"$ref": "openapi.json" + reference, "unevaluatedProperties": false}) // it may be there already
	return c.schemas.MustCompile(name)
}

// ask sends a request to one of the file's routes, and checks the answer.
func (c *contract) ask(suffix, path string, header http.Header, body io.Reader) *webtest.Response {
	c.t.Helper()
	method, _, _ := strings.Cut(suffix, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+route.API+path, body)
	if err != nil {
		c.t.Fatal(err)
	}
	maps.Copy(request.Header, header)
	answer, err := c.Client().Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer func() { _ = answer.Body.Close() }()
	r := &webtest.Response{Status: answer.StatusCode, Header: answer.Header}
	if r.Body, err = io.ReadAll(answer.Body); err != nil {
		c.t.Fatal(err)
	}
	if fault := c.fault(suffix, r.Status, r.Type(), r.Body); fault != "" {
		c.t.Errorf("%s %s, status %d: %.900s", method, path, r.Status, fault)
	}
	c.met[suffix] = c.met[suffix] || r.Status < http.StatusMultipleChoices
	return r
}

var routeParameter = regexp.MustCompile(`:(\w+)`)

func TestTheRouterAndTheOpenAPIFileHaveTheSameRoutes(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	router, ok := site.Web.Handler.(*echo.Echo)
	if !ok {
		t.Fatal("the site's handler is not its router")
	}
	described, page := contractOf(t, site).operations, site.Get(t, route.APIPage).Texts(".operation summary code")
	for _, suffix := range router.Routes() {
		if !strings.HasPrefix(suffix.Path, "/api/") || suffix.Method == http.MethodHead {
			continue
		}
		name := suffix.Method + " " + routeParameter.ReplaceAllString(strings.TrimPrefix(suffix.Path, route.API), "{$1}")
		if _, ok := described[name]; !ok || !slices.Contains(page, name) {
			t.Errorf("%s is not in the file, or not on its page", name)
		}
		delete(described, name)
	}
	for name := range described {
		t.Errorf("%s is in the file, but has no route", name)
	}
}

func TestTheContractCanBeBroken(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	c, good := contractOf(t, site), site.Get(t, "/api/v1/benchmarks/cultivate/leaderboard").Text()
	for from, to := range map[string]string{`"rank":null`: `"rank":null,"extra":1`, `"total":`: `"extra":1,"total":`, `"rank_best":null,`: "", `"demo":false`: `"demo":"no"`} {
		if c.fault("GET /benchmarks/{benchmark}/leaderboard", http.StatusOK, webtest.JSON, []byte(strings.Replace(good, from, to, 1))) == "" {
			t.Errorf("%s passes for %s", to, from)
		}
	}
}

func TestEveryAnswerKeepsToTheOpenAPIFile(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	site.Add(t, hostile(t), commentedTrees(t))
	c := contractOf(t, site)
	for _, b := range site.Benchmarks(t) {
		c.readEverything(b.ID)
	}
	c.submitAndReview()
	for route := range c.operations {
		if !c.met[route] {
			t.Errorf("%s was never seen to succeed", route)
		}
	}
}

// readEverything asks every public route about one benchmark: plainly, again with its ETag, and with a bad parameter.
func (c *contract) readEverything(benchmarkID string) {
	entry, model := "none", "none"
	if rows := c.Leaderboard(c.t, benchmarkID, "").Rows; len(rows) > 0 {
		entry, model = rows[0].Entry, url.PathEscape(text.NameSlug(rows[0].Model))
	}
	query := url.Values{"descriptor": {"none"}}
	for _, failure := range c.Get(c.t, route.TablePath(benchmarkID, route.Failures)+".csv?limit=1").Records() {
		query.Set("descriptor", strings.TrimPrefix(failure["descriptor"], "'"))
	}
	fill := strings.NewReplacer("{benchmark}", benchmarkID, "{entry}", entry, "{model}", model, "{country}", "NG", "{submission}", "none")
	for route, operation := range c.operations {
		if operation.Method != http.MethodGet {
			continue
		}
		path := fill.Replace(operation.Path) + "?" + query.Encode()
		if tag := c.ask(route, path, nil, nil).Header.Get("Etag"); tag != "" {
			if r := c.ask(route, path, http.Header{"If-None-Match": {tag}}, nil); r.Status != http.StatusNotModified {
				c.t.Errorf("%s: status %d for its own ETag", path, r.Status)
			}
		}
		if slices.ContainsFunc(operation.Parameters, func(p openapi.Parameter) bool { return p.Name == "at" }) {
			if r := c.ask(route, path+"&at=999&benchmark="+benchmarkID, nil, nil); r.Status != http.StatusNotFound {
				c.t.Errorf("%s: status %d for a revision that there is not", path, r.Status)
			}
		}
	}
	c.ask("GET /benchmarks/{benchmark}/failures", "/benchmarks/"+benchmarkID+"/failures?sort=distinctive", nil, nil)
}

type submissionState struct{ ID, Token, Status, Entry string }

func (c *contract) upload(model string, samples []benchmark.Sample) *webtest.Response {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, value := range map[string]string{"benchmark": "trees", "model": model, "relationship": "third-party", "contact": contact} {
		_ = form.WriteField(name, value) // a buffer takes everything
	}
	file, _ := form.CreateFormFile("results", "results.jsonl")
	if err := benchmark.WriteResults(file, samples); err != nil || form.Close() != nil {
		c.t.Fatal(err)
	}
	return c.ask("POST /submissions", "/submissions", http.Header{"Content-Type": {form.FormDataContentType()}}, &body)
}

// act asks a route below a submission, and gives the submission as it is answered.
func (c *contract) act(route string, sub submissionState, token, body string) (after submissionState) {
	_, path, _ := strings.Cut(strings.NewReplacer("{submission}", sub.ID, "{entry}", sub.Entry).Replace(route), " ")
	r := c.ask(route, path, http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {webtest.JSON}}, strings.NewReader(body))
	_ = json.Unmarshal(r.Body, &after) // an answer that is no submission leaves it empty
	return after
}

func (c *contract) submitAndReview() {
	t, maintainers := c.t, auth.Maintainers{Store: c.Store}
	if err := maintainers.Add(t.Context(), "keeper", "a long made-up password"); err != nil {
		t.Fatal(err)
	}
	maintainer, err := maintainers.NewToken(t.Context(), "keeper")
	if err != nil {
		t.Fatal(err)
	}
	if r := c.upload(birch, []benchmark.Sample{{Prompt: "none"}}); r.Status != http.StatusUnprocessableEntity {
		t.Errorf("a bad file gets status %d", r.Status)
	}
	const own, reason = "/submissions/{submission}", `{"reason": "A made-up reason."}`
	for model, last := range map[string]string{alder: "/withdraw", birch: "/reject", cedar: "/approve"} {
		var sub submissionState
		if err := json.Unmarshal(c.upload(model+" II", trees(t, model).Runs[0].Samples).Body, &sub); err != nil {
			t.Fatal(err)
		}
		c.act("GET "+own, sub, sub.Token, "")
		c.scoreSubmission(sub.ID)
		for _, table := range (list{"/compare", "/compare.csv", "/failures", "/failures.csv", "/findings.csv"}) {
			c.act("GET "+own+table, sub, sub.Token, "")
		}
		c.act("POST "+own+"/request-review", sub, sub.Token, "")
		c.act("POST "+own+"/approve", sub, sub.Token, "")
		token := map[bool]string{true: sub.Token, false: maintainer}[last == "/withdraw"]
		if sub = c.act("POST "+own+last, sub, token, reason); sub.Entry != "" {
			c.act("POST /entries/{entry}/retract", sub, maintainer, reason)
			c.ask("GET /entries/{entry}", "/entries/"+sub.Entry, nil, nil)
			c.act("POST /entries/{entry}/purge", sub, maintainer, reason)
			c.ask("GET /entries/{entry}", "/entries/"+sub.Entry, nil, nil)
		}
		c.act("POST "+own+"/purge", sub, maintainer, reason)
	}
	c.sendAndReviewStudies(maintainer, reason)
}

func (c *contract) sendAndReviewStudies(maintainer, reason string) {
	const own = "/studies/{submission}"
	for _, last := range (list{"/withdraw", "/reject", "/approve"}) {
		var sub submissionState
		contentType, body := webtest.FilesForm(hushedFiles(c.t, 3, 8))
		if err := json.Unmarshal(c.ask("POST /studies", "/studies", http.Header{"Content-Type": {contentType}}, body).Body, &sub); err != nil {
			c.t.Fatal(err)
		}
		contentType, body = webtest.FilesForm(hushedFiles(c.t, 4, 8))
		header := http.Header{"Content-Type": {contentType}, "Authorization": {"Bearer " + sub.Token}}
		c.ask("POST "+own+"/table", "/studies/"+sub.ID+"/table", header, body)
		c.act("GET "+own+"/plan", sub, sub.Token, "")
		c.act("POST "+own+"/plan", sub, sub.Token, "{}")
		c.act("POST "+own+"/plan", sub, sub.Token, hushedPlan(c.t, nil))
		c.scoreSubmission(sub.ID)
		c.act("GET "+own, sub, sub.Token, "")
		c.act("POST "+own+"/request-review", sub, sub.Token, "")
		// One of the two is refused.
		c.act("POST "+own+last, sub, sub.Token, reason)
		c.act("POST "+own+last, sub, maintainer, reason)
		c.act("POST "+own+"/purge", sub, maintainer, reason)
	}
}

// scoreSubmission does the work that a running server does in the background.
func (c *contract) scoreSubmission(id string) {
	if err := c.Web.Submissions.Score(c.t.Context(), id, 1); err != nil {
		c.t.Fatal(err)
	}
}
