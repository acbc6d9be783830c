package main

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestARunningServerSeesAPurgeByTheCommand(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		const id, picture = "example-ratings", "https://pictures.example/a.png"
		home := siteHome{Config: config}
		home.run(t, "benchmark", "add", example("ratings", "benchmark.json")).ok(t)
		results := `{"prompt":"fr-wedding","media":"` + picture + `","ratings":[{"scores":{"alignment":0},"tags":["zqtag"]}]}`
		entry := strings.TrimSpace(home.run(t, "entry", "add", "--benchmark", id, "--model", "Made-up A", scratchFile(t, results)).ok(t).out)
		previews := filepath.Join(home.DataDir, "previews")
		own := filepath.Join(previews, benchmark.PreviewKey(picture)+".jpg")
		another := filepath.Join(previews, benchmark.PreviewKey("https://pictures.example/b.png")+".jpg")
		noErrors(t, os.MkdirAll(previews, 0o750), os.WriteFile(own, nil, 0o600), os.WriteFile(another, nil, 0o600))
		site := home.serve(t)
		const failures = "/benchmarks/" + id + "/failures?at=2"

		home.run(t, "entry", "purge", entry, "--reason", "Abuse").fails(t, "nothing was removed", "Made-up A", "1 revision", "--yes")
		home.run(t, "entry", "purge", entry, "--yes").fails(t, "--reason")
		home.run(t, "entry", "purge", "Made-up A", "--reason", "Abuse", "--yes").fails(t, `no entry or submission "Made-up A"`)
		site.Get(t, failures).Expect(http.StatusOK, "zqtag")

		mustSay(t, home.run(t, "entry", "purge", entry, "--reason", "Abuse", "--yes").ok(t).out, "Purged "+entry+" from 1 revision")
		again := home.run(t, "entry", "purge", entry, "--reason", "Another", "--yes").ok(t).out
		if !strings.HasPrefix(again, entry+" was purged already") || !strings.HasSuffix(again, "Its reason stays: Abuse.\n") {
			t.Errorf("a second purge says %q", again)
		}
		site.Do(t, http.MethodGet, "/entries/"+entry, nil).Expect(http.StatusGone, "Reason: Abuse.")
		if page := site.Get(t, failures).Text(); strings.Contains(page, "zqtag") || strings.Contains(page, "Made-up A") {
			t.Errorf("the server still shows it: %s", page)
		}
		_, ownErr := os.Stat(own)
		_, anotherErr := os.Stat(another)
		if !errors.Is(ownErr, fs.ErrNotExist) || anotherErr != nil {
			t.Errorf("its preview gives %v, and another %v", ownErr, anotherErr)
		}
		noErrors(t, filepath.WalkDir(filepath.Join(home.DataDir, "files"), func(path string, file fs.DirEntry, err error) error {
			if err == nil && !file.IsDir() {
				t.Errorf("%s is still stored", path)
			}
			return err
		}))
		log, err := site.Store.AuditLogOf(t.Context(), entry)
		if len(log) != 1 || log[0].Actor != benchmark.ActorOperator || log[0].Action != "purged an entry" {
			t.Errorf("the log has %+v: %v", log, err)
		}
	})
}

func TestThePurgeCommandNamesTheEntryThatStaysOffTheBoard(t *testing.T) {
	t.Parallel()
	home := siteHome{Config: storetest.SQLite(t)}
	home.run(t, "benchmark", "add", example("ratings", "benchmark.json")).ok(t)
	add := func(score string) string {
		file := scratchFile(t, `{"prompt":"fr-wedding","ratings":[{"scores":{"alignment":`+score+`}}]}`)
		return strings.TrimSpace(home.run(t, "entry", "add", "--benchmark", "example-ratings", "--model", "Made-up A", "--supersede", file).ok(t).out)
	}
	earlier, later := add("0"), add("1")
	home.run(t, "entry", "purge", later, "--reason", "Abuse").fails(t, "It replaced entry "+earlier, "send its results again")
	home.run(t, "entry", "purge", later, "--reason", "Abuse", "--yes").ok(t)
	if again := add("0"); again == earlier || !benchmark.IsID(again) {
		t.Errorf("sending the earlier results again gives %q", again)
	}
}
