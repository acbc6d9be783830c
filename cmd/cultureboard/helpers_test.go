package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/store"
)

// ran is what a command line came to.
type ran struct {
	status     int
	out, notes string
}

func executeWithInput(t *testing.T, input string, args ...string) ran {
	t.Helper()
	var out, notes bytes.Buffer
	status := run(&console{ctx: t.Context(), in: strings.NewReader(input), out: &out, notes: &notes}, args)
	return ran{status, out.String(), notes.String()}
}

func execute(t *testing.T, args ...string) ran {
	t.Helper()
	return executeWithInput(t, "", args...)
}

func (r ran) ok(t *testing.T) ran {
	t.Helper()
	if r.status != 0 {
		t.Fatalf("exit status %d: %s", r.status, r.notes)
	}
	return r
}

func (r ran) fails(t *testing.T, saying ...string) {
	t.Helper()
	if r.status != 1 || r.out != "" {
		t.Errorf("want exit status 1 and no output, got %+v", r)
	}
	mustSay(t, r.notes, saying...)
}

func mustSay(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// on adds the flags that name a database.
func on(config store.Config, args ...string) []string {
	return append(args, "--data-dir", config.DataDir, "--database-url", config.DatabaseURL)
}

func example(method, name string) string { return filepath.Join("..", "..", "examples", method, name) }

func scratchFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "given")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func defaultBoard(t *testing.T, s *store.Store, id string) *board.Board {
	t.Helper()
	snapshot, err := catalog.New(s).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	b, err := snapshot.Board(t.Context(), id, catalog.Pin{})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func changesNothing(t *testing.T, s *store.Store, work func()) {
	t.Helper()
	state := func() (int64, benchmark.History) {
		generation, err := s.Generation(t.Context())
		revisions, revisionsErr := s.Revisions(t.Context())
		if err != nil || revisionsErr != nil {
			t.Fatal(err, revisionsErr)
		}
		return generation, revisions
	}
	generation, revisions := state()
	work()
	if generationNow, revisionsNow := state(); generationNow != generation || !slices.Equal(revisionsNow, revisions) {
		t.Errorf("generation %d became %d, and %d revisions became %d", generation, generationNow, len(revisions), len(revisionsNow))
	}
}
