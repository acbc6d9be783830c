package main

import (
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
)

func TestAVersionThatCannotBeScoredIsCancelledAndItsLabelUsedAgain(t *testing.T) {
	t.Parallel()
	const id = "example-descriptors"
	home := siteHome{Config: storetest.SQLite(t)}
	home.run(t, "benchmark", "add", example("descriptors", "benchmark.json")).ok(t)
	home.run(t, "entry", "add", "--benchmark", id, "--model", "Made-up A", example("descriptors", "results.jsonl")).ok(t)
	second := strings.Replace(contentOf(t, example("descriptors", "benchmark.json")), `"version": "1"`, `"version": "2"`, 1)
	needsEndpoint := strings.Replace(second, `"exact"`, `"embedding", "embedding_model": "made-up"`, 1)
	home.run(t, "benchmark", "add", scratchFile(t, needsEndpoint)).fails(t, "is not on this machine", "benchmark cancel "+id+" 2")

	mustSay(t, home.run(t, "benchmark", "cancel", id, "2").ok(t).out, "Cancelled version 2")
	home.run(t, "benchmark", "cancel", id, "2").fails(t, `no version "2"`)
	mustSay(t, home.run(t, "benchmark", "add", scratchFile(t, second)).ok(t).out, "Added "+id+", version 2")
	home.run(t, "benchmark", "cancel", id, "2").fails(t, "is released")
	log, err := storetest.Open(t, home.Config).AuditLogOf(t.Context(), id)
	if len(log) != 1 || log[0].Actor != "the operator" || log[0].Action != "cancelled a version" || log[0].Note != "2" {
		t.Errorf("the log has %+v: %v", log, err)
	}
}
