//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/datatest"
	"cultureboard/internal/store/storetest"
)

// cultivateSite has CULTIVate and no endpoint. Its model is a stand-in with random weights.
type cultivateSite struct {
	*site
	benchmarkFile, modelsDir, resultsFile string
}

func newCultivateSite(t *testing.T) cultivateSite {
	out, modelsDir := t.TempDir(), t.TempDir()
	must(t, os.CopyFS(filepath.Join(modelsDir, "all-MiniLM-L6-v2"), os.DirFS("../llm/encoder/testdata/tiny")))
	run(t, "", "import", "cultivate", "--from", datatest.Path(t, "cultivate"), "--out", out)
	s := cultivateSite{
		site:          newSite(t, storetest.SQLite(t), "--models-dir", modelsDir),
		benchmarkFile: filepath.Join(out, "cultivate", "benchmark.json"), modelsDir: modelsDir, resultsFile: filepath.Join(out, "results.jsonl"),
	}
	run(t, "", s.args("import", "cultivate", "--from", datatest.Path(t, "cultivate"))...)

	content, err := os.ReadFile(s.benchmarkFile)
	must(t, err)
	var b benchmark.Benchmark
	must(t, json.Unmarshal(content, &b))
	var results bytes.Buffer
	for n, prompt := range b.Prompts {
		described := map[string][]string{}
		for dimension, references := range prompt.References {
			described[dimension] = append(references[:len(references)/2:len(references)/2], fmt.Sprint("made-up ", dimension, " ", n))
		}
		must(t, json.NewEncoder(&results).Encode(struct {
			Prompt      string              `json:"prompt"`
			Descriptors map[string][]string `json:"descriptors"`
		}{prompt.ID, described}))
	}
	must(t, os.WriteFile(s.resultsFile, results.Bytes(), 0o600))
	return s
}

func TestASiteWithNoEndpointScoresCultivateWhileItServesPages(t *testing.T) {
	t.Parallel()
	s := newCultivateSite(t)
	at := s.start("--log-format", "json").ready(t)
	if steps := at.get("/submit?benchmark=cultivate").expect(t, http.StatusOK).body; bytes.Contains(steps, []byte("cannot score")) {
		t.Error("the Submit page says that the site cannot score it")
	}
	u := (&upload{}).accepted(t, at.postFile("cultivate", s.resultsFile))
	waitFor(t, "it was scored", func() bool {
		at.get("/benchmarks/cultivate/prompts").expect(t, http.StatusOK)
		return at.submission(t, u).Status != benchmark.Scoring
	})

	var want struct{ Scores []benchmark.Score }
	must(t, json.Unmarshal(run(t, "", "score", "--json", "--benchmark", s.benchmarkFile, "--models-dir", s.modelsDir, "--cache-dir", t.TempDir(), s.resultsFile), &want))
	if got := at.submission(t, u); got.Status != benchmark.Scored || len(got.Scores) == 0 || !reflect.DeepEqual(got.Scores, want.Scores) {
		t.Errorf("it is %s (%s), and its %d figures are not the score command's", got.Status, got.Reason, len(got.Scores))
	}
	for line := range strings.Lines(at.log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("the log has the line %q", line)
		}
	}
	if !strings.Contains(at.log(), "texts with all-MiniLM-L6-v2") {
		t.Error("the log does not tell of the embedding")
	}
}

func TestAModelThatIsCutShortOrAbsentGivesNoScore(t *testing.T) {
	t.Parallel()
	s := newCultivateSite(t)
	folder := filepath.Join(s.modelsDir, "all-MiniLM-L6-v2")
	must(t, os.Truncate(filepath.Join(folder, "model.safetensors"), 100_000))
	at := s.serve()
	u := (&upload{}).accepted(t, at.postFile("cultivate", s.resultsFile))
	waitFor(t, "it had failed", func() bool { return at.submission(t, u).Status != benchmark.Scoring })
	got := at.submission(t, u)
	if got.Status != benchmark.Failed || !strings.Contains(got.Reason, "Nothing is wrong with your file") || strings.Contains(got.Reason, folder) {
		t.Errorf("it is %s: %s", got.Status, got.Reason)
	}
	if !strings.Contains(at.log(), "model.safetensors is damaged or cut short") {
		t.Errorf("the log does not give the cause: %s", at.log())
	}

	must(t, os.RemoveAll(folder))
	if refusal := at.postFile("cultivate", s.resultsFile).expect(t, http.StatusUnprocessableEntity); !bytes.Contains(refusal.body, []byte("--models-dir")) {
		t.Errorf("the refusal is %s", refusal)
	}
}
