package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/evaluate/frames"
	"cultureboard/internal/llm/openai/openaitest"
)

// workshop is a folder to work in, and a made-up judge.
type workshop struct {
	*openaitest.Server
	t   *testing.T
	dir string
}

func newWorkshop(t *testing.T, options openaitest.Options) workshop {
	return workshop{openaitest.New(t, options), t, t.TempDir()}
}

func (w workshop) path(name string) string { return filepath.Join(w.dir, name) }

func (w workshop) put(name, content string) string {
	w.t.Helper()
	if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o750); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(w.path(name), []byte(content), 0o600); err != nil {
		w.t.Fatal(err)
	}
	return w.path(name)
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// paint saves an image of one grey, by which a made-up judge can know it.
func (w workshop) paint(name string, grey uint8) {
	w.t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, imaging.New(64, 32, color.Gray{Y: grey})); err != nil {
		w.t.Fatal(err)
	}
	w.put(name, encoded.String())
}

func greyOf(picture image.Image) uint8 {
	return color.GrayModel.Convert(picture.At(0, 0)).(color.Gray).Y
}

// paintExample gives each prompt of the descriptors example a sample, and those with no baseline photographs.
func (w workshop) paintExample() {
	for name, grey := range map[string]uint8{
		"samples/fr-dinner.png": 50, "samples/ir-dinner/2.png": 60, "samples/ir-dinner/10.png": 70, "samples/IR-Greeting.PNG": 80, "samples/ng-dinner.png": 90,
		"real/ir-greeting/a.png": 10, "real/ir-greeting/b.png": 30, "real/ng-dinner.png": 100,
	} {
		w.paint(name, grey)
	}
}

func (w workshop) film(names ...string) {
	w.t.Helper()
	if err := frames.CheckFFmpeg(); err != nil {
		w.t.Skip(err)
	}
	for _, name := range names {
		w.put(name, contentOf(w.t, filepath.Join("..", "..", "internal", "intake", "media", "testdata", "clip"+filepath.Ext(name))))
	}
}

// judged starts a command line with the flags that name the judge.
func (w workshop) judged(command string, args ...string) []string {
	return append([]string{command, "--judge-url", w.URL, "--judge-model", openaitest.Judge, "--cache-dir", w.path("cache")}, args...)
}

// evaluate works on a method's example, from the folder "samples" to the file "out.jsonl".
func (w workshop) evaluate(method string, args ...string) ran {
	w.t.Helper()
	return execute(w.t, w.evaluation(method, args...)...)
}

func (w workshop) evaluation(method string, args ...string) []string {
	return append(w.judged("evaluate", "--benchmark", example(method, "benchmark.json"), "--samples", w.path("samples"), "--out", w.path("out.jsonl")), args...)
}

// misbehave has the next requests meet every kind of fault that passes. Each call meets at most two that count.
func (w workshop) misbehave() (flags []string) {
	w.Next(openaitest.RateLimited("0"), openaitest.RunOut(`{"can_`), func(rw http.ResponseWriter, r *http.Request) {
		rw.Header().Set("Retry-After", "0")
		openaitest.Fail(500, "server_error", "Oops.")(rw, r)
	}, openaitest.Reply(200, "<html>"), openaitest.Hang, w.Answer, openaitest.Say(" "), openaitest.CutOff)
	return []string{"--timeout", "750ms", "--parallel", "1"}
}

// wantScores holds figures, named "metric dimension scope", against what `score` makes of a results file.
func wantScores(t *testing.T, benchmarkFile, results string, want map[string]float64) {
	t.Helper()
	scored := execute(t, "score", "--json", "--benchmark", benchmarkFile, results).ok(t)
	var got struct{ Scores []benchmark.Score }
	if err := json.Unmarshal([]byte(scored.out), &got); err != nil || scored.notes != "" {
		t.Fatal(err, scored.notes)
	}
	values := map[string]float64{}
	for _, score := range got.Scores {
		values[strings.Join([]string{score.Metric, score.Dimension, score.Scope}, " ")] = score.Value
	}
	for name, value := range want {
		if found, ok := values[name]; !ok || math.Abs(found-value) > 1e-9 {
			t.Errorf("%s = %g (there at all: %v), want %g", name, found, ok, value)
		}
	}
}

func mustNotSay(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func (w workshop) wantRequests(count int) {
	w.t.Helper()
	if sent := len(w.Requests()); sent != count {
		w.t.Errorf("%d requests, want %d", sent, count)
	}
}

// withJudge is a file of a method's example benchmark that ranks only one judge's entries.
func withJudge(t *testing.T, method, judge string) string {
	t.Helper()
	var b benchmark.Benchmark
	if err := json.Unmarshal([]byte(contentOf(t, example(method, "benchmark.json"))), &b); err != nil {
		t.Fatal(err)
	}
	b.Protocol.Judge = judge
	content, err := json.Marshal(b)
	if err != nil {
		t.Fatal(err)
	}
	return scratchFile(t, string(content))
}
