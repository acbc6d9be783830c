package web_test

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const purgeReason = "It broke the made-up rules"

// dumpOf is each table's rows, a line each after the names of its columns.
func dumpOf(t *testing.T, db *store.Store) map[string]string {
	t.Helper()
	buffers := map[string]*bytes.Buffer{}
	err := db.Dump(t.Context(), func(name string) (io.Writer, error) {
		buffers[name] = &bytes.Buffer{}
		return buffers[name], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	tables := map[string]string{}
	for name, rows := range buffers {
		tables[strings.TrimSuffix(name, ".jsonl")] = rows.String()
	}
	return tables
}

// storedFiles reads the data folder, which with SQLite has the database and its journal too.
func storedFiles(t *testing.T, database store.Config) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(database.DataDir, func(path string, entry fs.DirEntry, err error) error {
		// Closing a file drops the locks that the process has on it, and those on this one guard SQLite's readers.
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "-shm") {
			return err
		}
		content, err := os.ReadFile(path)
		files[strings.TrimPrefix(filepath.ToSlash(path), filepath.ToSlash(database.DataDir))] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func holding(word string, contents map[string]string) list {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(contents)), func(name string) bool { return !strings.Contains(contents[name], word) })
}

func countBlobs(files map[string]string) (count int) {
	for name := range files {
		if strings.HasPrefix(name, "/files/") {
			count++
		}
	}
	return count
}

func awaitPurge(t *testing.T, site *webtest.FullSite, session webtest.Session, id string) {
	t.Helper()
	webtest.Eventually(t, "the purge is finished", func() bool {
		return strings.Contains(site.Do(t, http.MethodGet, "/review/purge/"+id, session.Header).Text(), "Its files are deleted too")
	})
}

func TestAPurgedEntrysWordsAreAtNoPublicAddressAndInNoStorage(t *testing.T) {
	t.Parallel()
	for _, name := range allMethods {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storetest.Both(t, func(t *testing.T, database store.Config) {
				o := commitOffence(t, database, name)
				entry, session := o.submission.Entry, o.SignIn(t, "keeper", nil)
				words := append(o.words, offender, offendersNotes, "zqretraction")
				o.Post(t, "/entries/"+entry+"/report?prompt=NG0&sample=bad", nil, "verdict", "offensive", "reason", "zqreport").Expect(http.StatusOK)
				o.Action(t, session, "/review/entries/"+entry+"/retract", "reason", "zqretraction").Expect(http.StatusSeeOther)
				said := o.whereSaid(t, words...)
				for _, word := range words {
					if len(said[word]) == 0 {
						t.Errorf("before the purge, %q is nowhere", word)
					}
				}
				if tables := holding("zq", dumpOf(t, o.Store)); len(tables) < 5 || countBlobs(storedFiles(t, database)) < 4 {
					t.Errorf("before the purge, only %q hold its words, and the files are too few", tables)
				}
				harmless := o.Get(t, "/api/v1/entries/"+o.harmless+"/scores.csv?at=3")

				form := "/review/purge/" + entry
				o.Do(t, http.MethodGet, form, session.Header).Expect(http.StatusOK, "Purge "+offender+"?", "2 revisions")
				o.Action(t, session, form, "reason", purgeReason, "confirmed", "true").Expect(http.StatusSeeOther)
				o.expectSaidNowhere(t, words...)
				awaitPurge(t, o.FullSite, session, entry)

				tables, files := dumpOf(t, o.Store), storedFiles(t, database)
				for _, word := range append(words, offendersRater, "zqreport", "zq.png") {
					if places := append(holding(word, tables), holding(word, files)...); len(places) > 0 {
						t.Errorf("%q is still in %q", word, places)
					}
				}
				// Packed rows cannot be searched, but belong to rows that name the entry.
				if named := holding(entry, tables); !slices.Equal(named, list{"acts", "purges"}) || countBlobs(files) != 1 {
					t.Errorf("%q name the entry, and there are %d files beside the harmless upload", named, countBlobs(files)-1)
				}
				if blocks := strings.Count(tables["blocks"], "\n") - 1; blocks != 2*4 {
					t.Errorf("there are %d blocks, want the harmless entry's 4 on each version", blocks)
				}
				if again := o.Get(t, harmless.Path); again.Text() != harmless.Text() {
					t.Errorf("the other entry's scores are now %s", again.Text())
				}
			})
		})
	}
}

func TestAPurgeLeavesANoteWhereTheEntryWasPublic(t *testing.T) {
	t.Parallel()
	o := commitOffence(t, storetest.SQLite(t), "ratings")
	entry, page, api := o.submission.Entry, "/benchmarks/"+o.benchmark.ID, "/api/v1/benchmarks/"+o.benchmark.ID
	purge := "/api/v1/entries/" + entry + "/purge"
	session, form := o.SignIn(t, "keeper", nil), "/review/purge/"+entry
	o.Post(t, purge, nil, "reason", purgeReason).Expect(http.StatusUnauthorized)
	o.Post(t, purge, webtest.Bearer(o.submission.Token), "reason", purgeReason).Expect(http.StatusForbidden)
	o.Post(t, purge, webtest.Bearer(o.Token)).Expect(http.StatusUnprocessableEntity, "reason")
	o.Post(t, "/api/v1/entries/aaaaaaaaaaaa/purge", webtest.Bearer(o.Token), "reason", purgeReason).Expect(http.StatusNotFound)
	o.Action(t, session, form, "reason", purgeReason).Expect(http.StatusBadRequest, "tick the box")
	o.Get(t, "/entries/"+entry)

	// A double click, and a client that tries again.
	for _, answer := range answersAtOnce(2, func(int) *webtest.Response {
		return o.Action(t, session, form, "reason", purgeReason, "confirmed", "true")
	}) {
		answer.Expect(http.StatusSeeOther)
	}
	o.Post(t, purge, webtest.Bearer(o.Token), "reason", "Another").Expect(http.StatusNoContent)
	if log := o.Do(t, http.MethodGet, "/review/log", session.Header).Text(); strings.Count(log, "purged an entry") != 1 {
		t.Errorf("the log says %s", log)
	}
	const note, cause = "An entry was removed from this revision", "An entry was removed from revisions 3 to 4: " + purgeReason
	o.Check(t,
		scenario{Path: "/entries/" + entry, Status: http.StatusGone, Says: list{purgeReason}},
		scenario{Path: "/entries/" + entry + "/media?prompt=NG0&sample=bad&at=3", Status: http.StatusGone},
		scenario{Path: "/api/v1/entries/" + entry + "/samples", Status: http.StatusGone, Type: webtest.Problem, Says: list{purgeReason}},
		scenario{Path: page + "/failures?at=3&entry=" + entry, Status: http.StatusGone},
		scenario{Path: o.submission.Page(), Status: http.StatusGone, Says: list{purgeReason}, Has: list{`main a[href="/changes"]`}},
		scenario{Path: o.submission.API(), Status: http.StatusGone, Type: webtest.Problem, Says: list{purgeReason}},
		scenario{Path: "/changes", Says: list{"unless a notice here says"}, Omits: list{"for good"}},
		scenario{Path: page + "?at=3", Says: list{note, purgeReason, alder}},
		scenario{Path: page + "?version=1", Says: list{note}},
		scenario{Path: page + "?at=2", Omits: list{note}},
		scenario{Path: page, Omits: list{note}},
		scenario{Path: api + "/leaderboard?at=4", Type: webtest.JSON, Says: list{note}},
		scenario{Path: api + "/leaderboard.md?at=4", Type: "text/markdown", Says: list{note}},
		scenario{Path: "/changes", Says: list{cause, "Results were added for an entry that was later removed.", "Results were added for " + alder}},
		scenario{Path: "/changes.atom", Type: "application/atom+xml", Says: list{cause}},
	)
	archive := o.Get(t, api+"/archive.zip?at=3")
	if !strings.Contains(archiveText(t, archive), note) {
		t.Error("the archive does not say that an entry was removed")
	}
	expectArchiveToReproduce(t, archive)
}

func TestASubmissionIsPurgedInAnyStateAndLeavesNoPublicTrace(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		session := site.SignIn(t, "keeper", nil)
		upload := func(width int) []byte {
			return withPictures(t, `{"prompt":"ng-dinner","media":"a.png","descriptors":{"setting":["zqword"]}}`, map[string]int{"a.png": width})
		}
		stays := site.Approve(t, site.InReview(t, dinners, alder, upload(8)))
		blobs, changes := countBlobs(storedFiles(t, database)), site.Get(t, "/changes").Text()

		sharesFiles := site.Scored(t, dinners, offender, upload(8))
		inReview := site.InReview(t, dinners, offender, upload(9))
		rejected := site.InReview(t, dinners, offender, upload(10))
		site.Post(t, rejected.API()+"/reject", webtest.Bearer(site.Token), "reason", offender+" is no model").Expect(http.StatusOK)
		withdrawn := site.Scored(t, dinners, offender, upload(11))
		site.Post(t, withdrawn.API()+"/withdraw", webtest.Bearer(withdrawn.Token)).Expect(http.StatusOK)
		justSent := webtest.Decode[webtest.Submission](site.Upload(t, nil, upload(12), "benchmark", dinners, "model", offender))
		all := []webtest.Submission{justSent, sharesFiles, inReview, rejected, withdrawn}
		for _, sub := range all {
			site.Post(t, sub.API()+"/purge", webtest.Bearer(site.Token), "reason", purgeReason).Expect(http.StatusNoContent)
			site.Do(t, http.MethodGet, sub.Page(), nil).Expect(http.StatusNotFound, "a maintainer may have removed")
		}
		for _, sub := range all {
			awaitPurge(t, site, session, sub.ID)
		}
		webtest.Eventually(t, "only the other entry's files are left", func() bool { return countBlobs(storedFiles(t, database)) == blobs })
		if tables := holding(offender, dumpOf(t, site.Store)); len(tables) > 0 {
			t.Errorf("%q still name the model", tables)
		}
		site.Get(t, "/entries/"+stays.Entry+"/thumbnail?prompt=ng-dinner")
		site.Get(t, "/entries/"+stays.Entry+"/media?prompt=ng-dinner")
		site.Do(t, http.MethodGet, "/entries/"+inReview.Entry, nil).Expect(http.StatusNotFound)
		if site.Get(t, "/changes").Text() != changes {
			t.Error("the purge of what was never public shows among the changes")
		}
	})
}

func TestPurgingASuccessorSaysThatTheEarlierEntryStaysOffUntilItIsSentAgain(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	session := site.SignIn(t, "keeper", nil)
	earlier := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults))
	site.Approve(t, site.InReview(t, dinners, birch, dinnerResults))
	later := site.Approve(t, site.InReview(t, dinners, alder, bytes.ReplaceAll(dinnerResults, []byte("bread"), []byte("kite"))), "supersede", "true")
	confirmation := func(sub webtest.Submission) *webtest.Response {
		title := exampleBenchmark(t, "descriptors").Title
		return site.Do(t, http.MethodGet, "/review/purge/"+sub.ID, session.Header).Expect(http.StatusOK, title, "Figure", sub.ID, sub.Entry)
	}
	confirmation(later).Expect(http.StatusOK, "It replaced entry "+earlier.Entry, "stays off today’s board", "send its results again")
	for _, sub := range []webtest.Submission{earlier, site.Scored(t, dinners, alder, dinnerResults)} {
		if strings.Contains(confirmation(sub).Text(), "It replaced") {
			t.Errorf("%s is said to have replaced an entry", sub.ID)
		}
	}

	site.Action(t, session, "/review/purge/"+later.ID, "reason", purgeReason, "confirmed", "true").Expect(http.StatusSeeOther)
	const cause = "Results were added for an entry that was later removed. They replace the earlier ones for the removed entry’s model."
	site.Get(t, "/changes").Expect(http.StatusOK, cause)
	if left := defaultBoard(t, site, dinners).Scored; len(left) != 1 {
		t.Errorf("the board has %d entries, want only the other model's", len(left))
	}
	if again := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults)); defaultBoard(t, site, dinners).Entry(again.Entry) == nil {
		t.Error("the earlier results did not come back")
	}
}
