package main

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const smallBoard = "example-ratings"

var smallPrompts = []string{"fr-wedding", "ir-wedding", "ir-festival", "ng-wedding"}

func noErrors(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// siteHome is where a site keeps its rows and its files.
type siteHome struct {
	store.Config
	blobURL string
}

func (h siteHome) run(t *testing.T, args ...string) ran {
	t.Helper()
	return executeWithInput(t, webtest.Password, append(on(h.Config, args...), "--blob-url", h.blobURL)...)
}

// serve answers requests, but does no background work until that is asked for.
func (h siteHome) serve(t *testing.T) *idleSite {
	t.Helper()
	blobs, err := storeFlags{DataDir: h.DataDir, BlobURL: h.blobURL}.blobs(&console{ctx: t.Context()})
	noErrors(t, err)
	opened := storetest.Open(t, h.Config)
	cmd := &serveCommand{BaseURL: "https://site.example", MaxUpload: 1 << 20, SubmissionsPerHour: 20, CorrectionsPerHour: 20}
	cmd.Store.DataDir, cmd.CacheSize = t.TempDir(), catalog.DefaultCacheBytes
	site := cmd.newServices(publish.Publisher{Store: opened, Blobs: blobs, Limits: intake.DefaultLimits()}, nil, slog.New(slog.DiscardHandler))
	server := httptest.NewServer(site.web)
	t.Cleanup(server.Close)
	return &idleSite{&webtest.FullSite{Site: &webtest.Site{Server: server, Store: opened}}, site}
}

type idleSite struct {
	*webtest.FullSite
	services *services
}

func startWork(t *testing.T, site *idleSite) {
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- site.services.run(ctx) }()
	t.Cleanup(func() {
		stop()
		noErrors(t, <-stopped)
	})
}

// furnish gives a site made-up rows in every table, and leaves a submission waiting to be scored.
func furnish(t *testing.T, home siteHome) (*idleSite, webtest.Submission) {
	t.Helper()
	folder, ctx := t.TempDir(), t.Context()
	write := func(name, content string) string {
		noErrors(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
		return filepath.Join(folder, name)
	}
	first, results := contentOf(t, example("ratings", "benchmark.json")), contentOf(t, example("ratings", "results.jsonl"))
	pictured := results
	for i, prompt := range smallPrompts {
		var picture bytes.Buffer
		noErrors(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8+i, 8))))
		write(prompt+".png", picture.String())
		pictured = strings.Replace(pictured, `"`+prompt+`"`, fmt.Sprintf(`%q, "sample": "1", "media": "%s.png"`, prompt, prompt), 1)
	}
	home.run(t, "benchmark", "add", write("1.json", first)).ok(t)
	home.run(t, "entry", "add", "--benchmark", smallBoard, "--model", "Made-up 模型 A", write("a.jsonl", pictured)).ok(t)
	home.run(t, "benchmark", "add", write("2.json", strings.NewReplacer(`"version": "1"`, `"version": "2"`, "in France", "in Lyon").Replace(first))).ok(t)
	home.run(t, "entry", "add", "--benchmark", smallBoard, "--model", "Made-up B", write("b.jsonl", strings.ReplaceAll(pictured, "0.5", "0"))).ok(t)
	home.run(t, "maintainer", "add", "keeper").ok(t)
	home.run(t, "maintainer", "token", "keeper").ok(t)

	opened := storetest.Open(t, home.Config)
	history, err := opened.History(ctx, smallBoard)
	noErrors(t, err)
	entries, err := opened.BoardEntries(ctx, history.Head().ID)
	noErrors(t, err)
	_, err = opened.AddCorrection(ctx, benchmark.Correction{
		ID: benchmark.NewID(), BenchmarkID: smallBoard, Status: benchmark.Open, Verdict: benchmark.Wrong, Subject: benchmark.AboutRemark, Prompt: "ir-festival", Reason: "Made up: it's \"wrong\".\n",
	})
	noErrors(t, err, opened.AddAnalysis(ctx, history.Head().ID, "made-up", []byte{0, 0xFF}), opened.ChangeBoards(ctx, func(tx *store.Store) error {
		return tx.SetHidden(ctx, benchmark.HiddenPart{EntryID: entries[0].ID, Prompt: "ng-wedding", Sample: "1", Part: benchmark.ContentPart}, true)
	}))
	noErrors(t, opened.AddImport(ctx, "made-up"))
	site := home.serve(t)
	gone := site.Upload(t, nil, []byte(results), "benchmark", smallBoard, "model", "Made-up D").Expect(http.StatusAccepted)
	home.run(t, "entry", "purge", webtest.Decode[webtest.Submission](gone).ID, "--reason", "Made up", "--yes").ok(t)
	furnishStudies(t, site)
	receipt := site.Upload(t, nil, []byte(strings.ReplaceAll(results, "0.5", "1")), "benchmark", smallBoard, "model", "Made-up C", "relationship", "third-party", "contact", "nobody@site.example")
	return site, webtest.Decode[webtest.Submission](receipt.Expect(http.StatusAccepted))
}

const (
	contributedBoard = "made-up-study"
	studyPlan        = `{"id": "` + contributedBoard + `", "title": "A made-up study", "modality": "text", "method": "ratings",
		"dimensions": [{"header": "score", "low": 1, "high": 5}]}`
)

// furnishStudies publishes one study, and leaves another with its private board.
func furnishStudies(t *testing.T, site *idleSite) {
	t.Helper()
	files := webtest.Files{"table": []byte("model,country,prompt,score\nMade-up E,France,A feast,5\nMade-up E,Nigeria,A feast,3\n")}
	var studies [2]benchmark.Submission
	for i := range studies {
		id := webtest.Decode[webtest.Study](site.SendFiles(t, "/api/v1/studies", nil, files, "plan", studyPlan).Expect(http.StatusAccepted)).ID
		noErrors(t, site.services.web.Submissions.Score(t.Context(), id, 1), site.Store.FinishTask(t.Context(), store.ScoreTaskOf(id)))
		studies[i], _, _ = site.Store.Submission(t.Context(), id)
	}
	noErrors(t, site.services.web.Submissions.RequestReview(t.Context(), studies[0]))
	studies[0].Status = benchmark.InReview
	noErrors(t, site.services.web.Submissions.Approve(t.Context(), studies[0], "keeper", false))
}

// checkStudies holds a site to what furnishStudies gave it.
func checkStudies(t *testing.T, site *idleSite) {
	t.Helper()
	site.Get(t, "/api/v1/benchmarks/"+contributedBoard).Expect(http.StatusOK, `"contributed":true`)
	private, err := site.Store.Submissions(t.Context(), benchmark.Scored)
	if noErrors(t, err); len(private) != 1 {
		t.Fatalf("the private studies are %+v", private)
	}
	on, err := site.services.web.Catalog.StudyBoard(t.Context(), private[0])
	noErrors(t, err)
	outline, err := site.services.web.Submissions.OutlineStudy(t.Context(), private[0], study.Plan{}, "")
	noErrors(t, err)
	if rows := site.Leaderboard(t, contributedBoard, "").Rows; *rows[0].Value != 0.75 || len(on.Scored) != 1 || outline.RowCount != 2 {
		t.Errorf("the public study has %+v, and the private one %d entries and %d rows", rows, len(on.Scored), outline.RowCount)
	}
}

// publicFigures is what readers are given of the small benchmark, without the wording that a later release may change.
type publicFigures struct {
	Revisions []webtest.Leaderboard `json:"revisions"`
	// Scores are by model and then by metric, dimension and scope.
	Scores map[string]map[string]string `json:"scores"`
	// Media holds the SHA-256 of what each address gives, or the status of a refusal.
	Media map[string]string `json:"media"`
}

func readFigures(t *testing.T, site *idleSite) publicFigures {
	t.Helper()
	figures := publicFigures{Scores: map[string]map[string]string{}, Media: map[string]string{}}
	head := site.Leaderboard(t, smallBoard, "")
	for revision := 1; revision <= head.Revision; revision++ {
		figures.Revisions = append(figures.Revisions, site.Leaderboard(t, smallBoard, fmt.Sprint("at=", revision)))
	}
	for _, row := range head.Rows {
		figures.Scores[row.Model] = map[string]string{}
		for _, score := range site.Get(t, "/api/v1/entries/"+row.Entry+"/scores.csv").Records() {
			figures.Scores[row.Model][score["metric"]+" "+score["dimension"]+" "+score["scope"]] = score["value"]
		}
		for _, prompt := range smallPrompts {
			for _, kind := range []string{"media", "thumbnail"} {
				answer := site.Do(t, http.MethodGet, "/entries/"+row.Entry+"/"+kind+"?prompt="+prompt+"&sample=1", nil)
				if figures.Media[answer.Path] = fmt.Sprint(answer.Status); answer.Status == http.StatusOK {
					figures.Media[answer.Path] = fmt.Sprintf("%x", sha256.Sum256(answer.Body))
				}
			}
		}
	}
	refused := 0
	for _, given := range figures.Media {
		if given == "404" {
			refused++
		}
	}
	if len(head.Rows) != 2 || len(figures.Scores[head.Rows[0].Model]) < 30 || refused != 2 {
		t.Fatalf("want two entries with their scores, and all media but one sample's: %+v", figures)
	}
	return figures
}

func (h siteHome) backUp(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "backup.zip")
	h.run(t, "backup", file).ok(t)
	return file
}

func unzipped(t *testing.T, file string) fstest.MapFS {
	t.Helper()
	archive, err := zip.OpenReader(file)
	noErrors(t, err)
	files := fstest.MapFS{}
	for _, entry := range archive.File {
		if !entry.FileInfo().IsDir() {
			content, err := fs.ReadFile(archive, entry.Name)
			noErrors(t, err)
			files[entry.Name] = &fstest.MapFile{Data: content}
		}
	}
	noErrors(t, archive.Close())
	return files
}

func zipOf(t *testing.T, files fs.FS) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	noErrors(t, archive.AddFS(files), archive.Close())
	return packed.String()
}
