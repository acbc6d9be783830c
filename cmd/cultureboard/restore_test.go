package main

import (
	"bytes"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/store"
	"cultureboard/internal/store/blob/blobtest"
	"cultureboard/internal/store/storetest"
	"cultureboard/migrations"
	"cultureboard/web/webtest"
)

// linesOf gives a table's columns and rows, in an order that does not depend on the database.
func linesOf(backup fstest.MapFS, table string) []string {
	file := backup["tables/"+table+".jsonl"]
	if file == nil {
		return nil
	}
	return slices.Sorted(strings.Lines(string(file.Data)))
}

func tablesInMigrations(t *testing.T) (tables []string) {
	names, err := fs.Glob(migrations.Files, "sqlite/*.sql")
	noErrors(t, err)
	for _, name := range names {
		content, err := fs.ReadFile(migrations.Files, name)
		noErrors(t, err)
		for _, found := range regexp.MustCompile(`(CREATE|DROP) TABLE (\w+)`).FindAllStringSubmatch(string(content), -1) {
			tables = slices.DeleteFunc(tables, func(table string) bool { return table == found[2] })
			if found[1] == "CREATE" {
				tables = append(tables, found[2])
			}
		}
	}
	if !slices.Contains(tables, "samples") {
		t.Fatal("the migrations were not read")
	}
	return tables
}

func TestARestoredSiteIsTheSame(t *testing.T) {
	local := func(t *testing.T) siteHome { return siteHome{Config: storetest.SQLite(t)} }
	shared := func(t *testing.T) siteHome { return siteHome{storetest.Postgres(t), blobtest.S3URL(t)} }
	for name, homes := range map[string][2]func(*testing.T) siteHome{
		"from SQLite and a folder to PostgreSQL and S3": {local, shared}, "and back": {shared, local}, "on one machine": {local, local},
	} {
		t.Run(name, func(t *testing.T) {
			from, to := homes[0](t), homes[1](t)
			before, waiting := furnish(t, from)
			file := from.backUp(t)
			to.run(t, "maintainer", "list").ok(t) // which seeds it
			to.run(t, "restore", file).ok(t)

			saved, again := unzipped(t, file), unzipped(t, to.backUp(t))
			for _, table := range tablesInMigrations(t) {
				if table == "secrets" || table == "analyses" {
					if len(linesOf(saved, table)) > 1 {
						t.Errorf("table %s is in the backup", table)
					}
					continue
				}
				if len(linesOf(saved, table)) < 2 {
					t.Errorf("table %s is not in the backup, or furnish gives it no rows", table)
				}
				// The generation rises.
				if changes := table == "site"; slices.Equal(linesOf(saved, table), linesOf(again, table)) == changes {
					t.Errorf("table %s was\n%.900q\nand is\n%.900q", table, linesOf(saved, table), linesOf(again, table))
				}
			}
			after := to.serve(t)
			if want, got := readFigures(t, before), readFigures(t, after); !reflect.DeepEqual(want, got) {
				t.Errorf("want %+v\ngot %+v", want, got)
			}
			addresses := []string{"/api/v1/benchmarks", "/api/v1/changes", "/api/v1/benchmarks/" + smallBoard + "/failures", "/api/v1/benchmarks/" + smallBoard + "/prompts"}
			for _, board := range before.Benchmarks(t) {
				addresses = append(addresses, "/api/v1/benchmarks/"+board.ID+"/leaderboard")
				for _, row := range before.Leaderboard(t, board.ID, "").Rows {
					addresses = append(addresses, "/api/v1/entries/"+row.Entry, "/api/v1/entries/"+row.Entry+"/scores")
				}
			}
			for _, address := range addresses {
				if want, got := before.Get(t, address), after.Get(t, address); !bytes.Equal(want.Body, got.Body) {
					t.Errorf("%s was\n%.900s\nand is\n%.900s", address, want.Body, got.Body)
				}
			}

			// Scoring and publishing take new ids.
			startWork(t, after)
			webtest.Eventually(t, "the waiting submission is scored", func() bool { return after.State(t, waiting).Status == "scored" })
			to.run(t, "entry", "add", "--benchmark", smallBoard, "--model", "Made-up D", example("ratings", "results.jsonl")).ok(t)
			to.run(t, "restore", file).fails(t, "not empty")
		})
	}
}

func TestABadBackupRestoresNothing(t *testing.T) {
	from := siteHome{Config: storetest.SQLite(t)}
	furnish(t, from)
	file := from.backUp(t)
	whole, saved := contentOf(t, file), unzipped(t, file)
	stored, err := fs.Glob(saved, "files/*")
	noErrors(t, err)
	with := func(name, content string) string {
		files := maps.Clone(saved)
		if files[name] = (&fstest.MapFile{Data: []byte(content)}); content == "" {
			delete(files, name)
		}
		return zipOf(t, files)
	}
	flipped := []byte(whole)
	flipped[strings.Index(whole, "tables/samples.jsonl")+100] ^= 1
	storetest.Both(t, func(t *testing.T, config store.Config) {
		to := siteHome{Config: config}
		to.run(t, "maintainer", "list").ok(t)
		seeded := unzipped(t, to.backUp(t))
		for _, test := range [][2]string{
			{"cut off", whole[:len(whole)-30]},
			{"not a backup", with("cultureboard-backup.json", "")},
			{"damaged", string(flipped)},
			{"no longer matches", with(stored[0], "other content")},
			{"damaged", with(stored[len(stored)-1], "")},
			{"table samples", with("tables/samples.jsonl", "")},
			{"table submissions", with("tables/submissions.jsonl", `["id"] ["lacks the other columns"]`)},
			{"newer release (schema 9999", with("cultureboard-backup.json", `{"format": 1, "schema": 9999}`)},
			{"newer release (format 2", with("cultureboard-backup.json", `{"format": 2}`)},
		} {
			to.run(t, "restore", scratchFile(t, test[1])).fails(t, test[0])
		}
		now := unzipped(t, to.backUp(t))
		for _, table := range tablesInMigrations(t) {
			if !slices.Equal(linesOf(seeded, table), linesOf(now, table)) {
				t.Errorf("table %s has changed", table)
			}
		}
		if left, _ := filepath.Glob(filepath.Join(config.DataDir, "files", "*")); len(left) > 0 {
			t.Errorf("files were stored: %v", left)
		}
		to.run(t, "benchmark", "add", example("facets", "benchmark.json")).ok(t)
		to.run(t, "restore", file).fails(t, "not empty", "benchmarks")
	})
}

func TestABackupOfTheFirstSchemaIsMigrated(t *testing.T) {
	from := siteHome{Config: storetest.SQLite(t)}
	from.run(t, "maintainer", "list").ok(t)
	saved := unzipped(t, from.backUp(t))
	old := fstest.MapFS{"cultureboard-backup.json": {Data: []byte(`{"format": 1, "schema": 1}`)}}
	for _, table := range []string{"samples", "scorings", "blocks", "revisions", "revision_scorings"} {
		old["tables/"+table+".jsonl"] = saved["tables/"+table+".jsonl"]
	}
	// Each of these has since got one more column, which is its last.
	lastCell := regexp.MustCompile(`(?m),\s*("[^"]*"|false)\]$`)
	for _, table := range []string{"benchmarks", "entries", "versions"} {
		old["tables/"+table+".jsonl"] = &fstest.MapFile{Data: lastCell.ReplaceAll(saved["tables/"+table+".jsonl"].Data, []byte("]"))}
	}
	old["tables/site.jsonl"] = &fstest.MapFile{Data: []byte(`["id", "generation"] [1, 1]`)}
	before := from.serve(t)
	storetest.Both(t, func(t *testing.T, config store.Config) {
		to := siteHome{Config: config}
		to.run(t, "restore", scratchFile(t, zipOf(t, old))).ok(t)
		if want, got := before.Leaderboard(t, "cultivate", ""), to.serve(t).Leaderboard(t, "cultivate", ""); len(want.Rows) == 0 || !reflect.DeepEqual(want, got) {
			t.Errorf("want %+v\ngot %+v", want, got)
		}
	})
}
