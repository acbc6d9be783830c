//go:build unix

package e2e

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"fmt"
	"math"
	"net/http"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

const (
	maintainer, password = "keeper", "a made-up password"
	// promise is how soon after a fault all that was accepted is scored.
	promise = 30 * time.Second
)

// site is a database, and a record of everything that was done to it, to hold it against.
type site struct {
	t *testing.T
	// storage is the flags that every command needs.
	storage []string
	db      *sql.DB

	token     string
	version   int
	files     []*results
	uploads   []*upload
	reference reference
}

func newSite(t *testing.T, config store.Config, flags ...string) *site {
	s := &site{t: t, storage: append(flags, "--data-dir", config.DataDir), reference: reference{}, files: []*results{makeResults(t, 1), makeResults(t, 2)}}
	// Read-only, and never left open, so that recovering the file is left to the program.
	driver, source := "sqlite", "file:"+filepath.Join(config.DataDir, "cultureboard.db")+"?mode=ro&_pragma=busy_timeout(30000)"
	if config.DatabaseURL != "" {
		driver, source, s.storage = "pgx", config.DatabaseURL, append(s.storage, "--database-url", config.DatabaseURL)
	}
	var err error
	s.db, err = sql.Open(driver, source)
	must(t, err)
	if driver == "sqlite" {
		s.db.SetMaxIdleConns(0)
	}
	t.Cleanup(func() { _ = s.db.Close() })
	return s
}

func (s *site) args(args ...string) []string { return slices.Concat(args, s.storage) }

// furnish adds the benchmark and a maintainer.
func (s *site) furnish() *site {
	run(s.t, "", s.nextVersion()...)
	run(s.t, password, s.args("maintainer", "add", maintainer)...)
	s.token = strings.TrimSpace(string(run(s.t, "", s.args("maintainer", "token", maintainer)...)))
	return s
}

// nextVersion is the command that adds one.
func (s *site) nextVersion() []string {
	s.version++
	return s.args("benchmark", "add", benchmarkFile(s.t, s.version))
}

// start does not wait for the server. Later flags win.
func (s *site) start(flags ...string) *server {
	args := append(s.args("serve", "--addr", "127.0.0.1:0", "--submissions-per-hour", "10000"), flags...)
	return &server{started: time.Now(), process: launch(s.t, args...)}
}

func (s *site) serve() *server { return s.start().ready(s.t) }

// newUpload must have been accepted by the next audit.
func (s *site) newUpload() *upload {
	u := &upload{model: fmt.Sprintf("Made-up model %d", len(s.uploads)+1), key: rand.Text(), results: s.files[len(s.uploads)%len(s.files)]}
	s.uploads = append(s.uploads, u)
	return u
}

func (s *site) approve(at *server, u *upload) {
	s.t.Helper()
	at.act(u, "approve", s.token).expect(s.t, http.StatusOK)
	u.approved = true
}

func (s *site) count(from string, args ...any) (rows int) {
	s.t.Helper()
	must(s.t, s.db.QueryRow("SELECT count(*) FROM "+from, args...).Scan(&rows))
	return rows
}

// tasks is the work that is not done, as a table for count.
const tasks = `(SELECT args ->> 'name' AS kind, args ->> 'subject' AS subject, state, attempt, metadata ->> 'snoozes' AS snoozes
	FROM river_job WHERE state <> 'completed' AND args ->> 'name' <> 'clear') AS tasks`

// held counts the tasks of a kind that a program is at work on, or died at.
func (s *site) held(kind string) int {
	return s.count(tasks+" WHERE kind = $1 AND state = 'running'", kind)
}

// awaitScoring returns once a submission's scoring has begun, or is over.
func (s *site) awaitScoring(u *upload) {
	waitFor(s.t, "scoring began", func() bool { return s.count(tasks+" WHERE subject = $1 AND state <> 'running'", u.receipt.ID) == 0 })
}

// settle waits for all work to be done, and says how long after a moment that was.
func (s *site) settle(since time.Time) time.Duration {
	s.t.Helper()
	waitUntil(s.t, since.Add(promise), "all work was done", func() bool { return s.count(tasks) == 0 })
	return time.Since(since).Round(100 * time.Millisecond)
}

// checkWhole looks for anything that is half there. It holds at every moment, whatever is under way.
func (s *site) checkWhole() {
	s.t.Helper()
	// Every site also has the figures of papers, which have no samples.
	const ours = "benchmark_id = '" + benchmarkID + "'"
	const (
		entries  = "(SELECT id FROM entries WHERE " + ours + ") e"
		scorings = "(SELECT * FROM scorings WHERE entry_id IN (SELECT id FROM " + entries + ")) s"
		head     = "(SELECT max(id) FROM revisions WHERE is_default AND " + ours + ")"
	)
	for fault, from := range map[string]string{
		"entries that lack samples":                   fmt.Sprintf(entries+" WHERE (SELECT count(*) FROM samples WHERE entry_id = e.id) <> %d", prompts*samplesPerPrompt),
		"entries that lack their media":               entries + " WHERE id NOT IN (SELECT entry_id FROM media)",
		"entries with no scoring":                     entries + " WHERE id NOT IN (SELECT entry_id FROM scorings)",
		"entries with no submission":                  entries + " WHERE id NOT IN (SELECT entry_id FROM submissions)",
		"scorings that lack prompts":                  fmt.Sprintf(scorings+" WHERE (SELECT count(*) FROM blocks WHERE scoring_id = s.id) <> %d", prompts),
		"submissions whose status and entry disagree": "submissions WHERE (status = 'scoring') = (entry_id IN (SELECT id FROM entries))",
		"submissions that nothing will score":         "submissions WHERE status = 'scoring' AND id NOT IN (SELECT subject FROM " + tasks + ")",
		"versions that nothing will release":          "versions WHERE id NOT IN (SELECT version_id FROM revisions) AND CAST(id AS TEXT) NOT IN (SELECT subject FROM " + tasks + ")",
		"submissions whose status and board entry disagree": `submissions u WHERE CASE status WHEN 'published' THEN 1 ELSE 0 END <>
			(SELECT count(*) FROM revision_scorings JOIN scorings s ON s.id = scoring_id WHERE s.entry_id = u.entry_id AND revision_id = ` + head + ")",
		"board entries scored on another version": "revision_scorings JOIN revisions r ON r.id = revision_id JOIN " + scorings + " ON s.id = scoring_id WHERE s.version_id <> r.version_id",
	} {
		if found := s.count(from); found > 0 {
			s.t.Fatalf("there are %d %s", found, fault)
		}
	}
}

type leaderboard struct {
	Version string
	Rows    []struct {
		Model string
		Value float64
	}
}

// checkBoard holds every row of a board that a reader got against the version that the board names.
func (s *site) checkBoard(a answer) (version string, models []string) {
	s.t.Helper()
	board := decode[leaderboard](s.t, a.expect(s.t, http.StatusOK))
	for _, row := range board.Rows {
		at := slices.IndexFunc(s.uploads, func(u *upload) bool { return u.model == row.Model })
		if at < 0 || slices.Contains(models, row.Model) {
			s.t.Fatalf("%s is on the board once too often: %s", row.Model, a)
		}
		if want := s.reference.scores(s.t, s.uploads[at].results, board.Version)[0].Value; math.Abs(row.Value-want) > 1e-12 {
			s.t.Fatalf("on version %s, %s has %v, want %v", board.Version, row.Model, row.Value, want)
		}
		models = append(models, row.Model)
	}
	return board.Version, models
}

// audit holds a settled site against the record, as its submitters and readers see it.
func (s *site) audit(at *server) {
	t := s.t
	t.Helper()
	s.checkWhole()
	if stored := s.count("submissions"); stored != len(s.uploads) {
		t.Fatalf("%d uploads made %d submissions", len(s.uploads), stored)
	}
	version, models := s.checkBoard(at.get(leaderboardAPI))
	if version != strconv.Itoa(s.version) {
		t.Fatalf("the board is on version %s, want %d", version, s.version)
	}
	for _, u := range s.uploads {
		got, scoredOn := at.submission(t, u), version
		if u.approved != slices.Contains(models, u.model) || u.approved != (got.Status == benchmark.Published) {
			t.Fatalf("%s (approved: %t) is %s, and the board has %v", u.model, u.approved, got.Status, models)
		}
		if u.approved {
			got.Scores = decode[struct{ Scores []benchmark.Score }](t, at.get("/api/v1/entries/"+got.Entry+"/scores").expect(t, http.StatusOK)).Scores
			s.checkPicture(at, u, got.Entry)
		} else {
			must(t, s.db.QueryRow("SELECT label FROM versions v JOIN submissions u ON v.id = u.version_id WHERE u.id = $1", u.receipt.ID).Scan(&scoredOn))
		}
		if !reflect.DeepEqual(got.Scores, s.reference.scores(t, u.results, scoredOn)) {
			t.Fatalf("%s (%s %s) does not have the score command's figures for version %s: %v", u.model, got.Status, got.Reason, scoredOn, got.Scores)
		}
	}
}

func (s *site) checkPicture(at *server, u *upload, entry string) {
	s.t.Helper()
	if got := at.get("/entries/"+entry+"/media?prompt=p0&sample=0").expect(s.t, http.StatusOK); !bytes.Equal(got.body, u.results.picture) {
		s.t.Fatalf("the picture of %s is not the one that was sent", u.model)
	}
}
