package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestAddingABenchmarkEntriesAndAPapersFigures(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		// With nothing but the environment to name the database.
		t.Setenv("CULTUREBOARD_DATA_DIR", config.DataDir)
		t.Setenv("CULTUREBOARD_DATABASE_URL", config.DatabaseURL)
		addBenchmark := []string{"benchmark", "add", example("ratings", "benchmark.json")}
		addEntry := []string{"entry", "add", "--benchmark", "example-ratings", "--model", "Made-up A", "--contact", "private@example.org", example("ratings", "results.jsonl")}
		addReported := []string{"entry", "add", "--benchmark", "example-ratings", "--reported", scratchFile(t, "model,metric,dimension,scope,value,source\nMade-up B,score,all,all,0.5,A made-up paper\n")}
		mustSay(t, execute(t, addBenchmark...).ok(t).out, "Added example-ratings")
		scoredID, reportedID := execute(t, addEntry...).ok(t).out, execute(t, addReported...).ok(t).out

		opened := storetest.Open(t, config)
		b := defaultBoard(t, opened, "example-ratings")
		if len(b.Listed()) != 2 || b.Scored[0].ID+"\n" != scoredID || b.Reported[0].ID+"\n" != reportedID || b.Scored[0].Contact != "" {
			t.Errorf("printed %q and %q; the board lists %+v", scoredID, reportedID, b.Listed())
		}
		if len(defaultBoard(t, opened, "cultivate").Reported) == 0 {
			t.Error("a new database lacks the papers' figures")
		}
		changesNothing(t, opened, func() {
			mustSay(t, execute(t, addBenchmark...).ok(t).out, "nothing changed")
			if execute(t, addEntry...).ok(t).out != scoredID || execute(t, addReported...).ok(t).out != reportedID {
				t.Error("the same entry got another id")
			}
		})
	})
}

func TestBadInputIsListedInFullAndStoresNothing(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		execute(t, on(config, "benchmark", "add", example("facets", "benchmark.json"))...).ok(t)
		results := scratchFile(t, `{"prompt": "fr-describe", "facets": []}
{"prompt": "ir-describ", "facets": []}
{"prompt": "ng-describe", "facets": ["cusine"]}`)
		figures := scratchFile(t, "model,metric,dimension,scope,value,source\nMade-up A,pearson,all,FR,0.5,Made up\nMade-up A,pearson,all,IR,5,Made up\n")
		changesNothing(t, storetest.Open(t, config), func() {
			execute(t, on(config, "entry", "add", "--benchmark", "example-facets", "--model", "Made-up A", "--url", "nowhere", results)...).
				fails(t, "url: must be", "2 problems", `line 2: prompt: unknown prompt "ir-describ"`, "line 3: facets[0]", `nearest valid value: "cuisine"`)
			execute(t, on(config, "entry", "add", "--benchmark", "example-facets", "--reported", figures)...).fails(t, "line 3: value: 5 is out of range")
			execute(t, on(config, "benchmark", "add", scratchFile(t, `{"format": 1}`))...).fails(t, "id: is required", "prompts: is required")
		})
		if kept, _ := os.ReadDir(filepath.Join(config.DataDir, "files")); len(kept) > 0 {
			t.Errorf("a refused upload was kept: %v", kept)
		}
	})
}

func TestCommandsRunAtOnceOnANewDatabase(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		const commands, models = 6, 3
		var group sync.WaitGroup
		printed := make([]string, commands)
		for i := range commands {
			group.Go(func() {
				added := execute(t, on(config, "benchmark", "add", example("ratings", "benchmark.json"))...)
				entered := execute(t, on(config, "entry", "add", "--benchmark", "example-ratings", "--model", fmt.Sprint("Made-up ", i%models), example("ratings", "results.jsonl"))...)
				if printed[i] = strings.TrimSpace(entered.out); added.status != 0 || entered.status != 0 {
					t.Error(added.notes, entered.notes)
				}
			})
		}
		group.Wait()
		opened := storetest.Open(t, config)
		b := defaultBoard(t, opened, "example-ratings")
		if len(b.Scored) != models || b.Revision.Number != 1+models || defaultBoard(t, opened, "cultivate").Revision.Number != 1 {
			t.Fatalf("%d entries at revision %d; want each entry, and the papers' figures, added once", len(b.Scored), b.Revision.Number)
		}
		for i, id := range printed {
			if b.Scored[i%models].ID != id {
				t.Errorf("command %d printed %q, want %q", i, id, b.Scored[i%models].ID)
			}
		}
	})
}

func TestAnUnrankedEntryIsToldWhy(t *testing.T) {
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database)
	execute(t, on(database, "benchmark", "add", withJudge(t, "ratings", "Made-up panel"))...).ok(t)
	entry := func(judge string) []string {
		return []string{"--benchmark", "example-ratings", "--model", "Made-up A", "--judge", judge, example("ratings", "results.jsonl")}
	}
	add := func(judge string) ran {
		return execute(t, on(database, append([]string{"entry", "add"}, entry(judge)...)...)...).ok(t)
	}
	const reason = "Its judge is Friends; this benchmark ranks only entries judged by Made-up panel."
	added := add("Friends")
	mustSay(t, added.notes, "Made-up A is shown, but not ranked. "+reason)
	if id := site.Leaderboard(t, "example-ratings", "").Rows[0].Entry; added.out != id+"\n" {
		t.Errorf("standard output is %q, want only %s", added.out, id)
	}
	mustNotSay(t, add("made-up panel").notes, "not ranked")
	sent := execute(t, append([]string{"submit", "--server", site.URL}, entry("Friends")...)...).ok(t)
	mustSay(t, sent.notes, "It would have no rank. "+reason)
}
