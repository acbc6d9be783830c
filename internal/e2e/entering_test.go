//go:build unix

package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image/color"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/disintegration/imaging"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/datatest"
	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/store/storetest"
)

// builder has a model, an empty folder and a shell, and knows only what the site's pages say.
type builder struct {
	t      *testing.T
	at     *server
	folder string
	steps  *goquery.Document
}

// newBuilder chooses a benchmark on the Submit page, and gets the program and the prompts as its steps say.
func newBuilder(t *testing.T, at *server, title string) *builder {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("needs curl, as the page's commands do")
	}
	b := &builder{t: t, at: at, folder: t.TempDir()}
	b.steps = b.open(b.open("/submit").Find(fmt.Sprintf("main a:contains(%q)", title)).AttrOr("href", ""))
	b.shell(b.says("#install-command"))
	if digest := fmt.Sprintf("%x", sha256.Sum256(b.read("cultureboard"))); digest != b.says("#program-digest") {
		t.Errorf("the program has the SHA-256 %s, and the page says %s", digest, b.says("#program-digest"))
	}
	b.shell(b.says("#fetch-command"))
	return b
}

func (b *builder) open(path string) *goquery.Document {
	b.t.Helper()
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(b.at.get(path).expect(b.t, http.StatusOK).body))
	must(b.t, err)
	return page
}

func (b *builder) says(selector string) string {
	b.t.Helper()
	words := b.steps.Find(selector).Text()
	if words == "" {
		b.t.Fatalf("the steps have no %s", selector)
	}
	return words
}

// shell runs commands. Each shell is a new one, so it is given the PATH that the first step leaves.
func (b *builder) shell(commands string) (printed, notes string) {
	b.t.Helper()
	var out, errors strings.Builder
	sh := exec.Command("sh", "-ec", commands)
	sh.Dir, sh.Stdout, sh.Stderr = b.folder, &out, &errors
	sh.Env = []string{"HOME=" + b.folder, "PATH=" + b.folder + ":" + os.Getenv("PATH")}
	if err := sh.Run(); err != nil {
		b.t.Fatalf("%s: %v\n%s", commands, err, &errors)
	}
	return strings.TrimSpace(out.String()), errors.String()
}

// fillIn puts the builder's own value where a command has an example.
func (b *builder) fillIn(commands, example, own string) string {
	b.t.Helper()
	if !strings.Contains(commands, example) {
		b.t.Fatalf("%s is not in %s", example, commands)
	}
	return strings.Replace(commands, example, own, 1)
}

func (b *builder) read(name string) []byte {
	b.t.Helper()
	content, err := os.ReadFile(filepath.Join(b.folder, name))
	must(b.t, err)
	return content
}

// draw makes a picture for each prompt, named as the page's example is, and gives the last one's prompt and file.
func (b *builder) draw() (promptID, name string) {
	var file benchmark.Benchmark
	must(b.t, json.Unmarshal(b.read("benchmark.json"), &file))
	example, exampleID := b.says("#sample-file"), b.says(".example-prompt > :first-child dd")
	for i, prompt := range file.Prompts {
		promptID, name = prompt.ID, b.fillIn(example, exampleID, prompt.ID)
		var picture bytes.Buffer
		must(b.t, png.Encode(&picture, imaging.New(8, 8, color.Gray{Y: uint8(i % 256)})))
		must(b.t, os.MkdirAll(filepath.Dir(filepath.Join(b.folder, name)), 0o750))
		must(b.t, os.WriteFile(filepath.Join(b.folder, name), picture.Bytes(), 0o600))
	}
	return promptID, name
}

func TestAFolderOfImagesGetsARankByTheSitesOwnWords(t *testing.T) {
	ecb := datatest.Path(t, "ecb")
	const model, required, served = "Made-up Painter", "Qwen2-VL-7B-Instruct", "Qwen/Qwen2-VL-7B-Instruct"
	s := newSite(t, storetest.SQLite(t)).furnish()
	run(t, "", s.args("import", "ecb", "--from", ecb)...)
	at, judge := s.serve(), openaitest.New(t, openaitest.Options{Models: []string{served}})

	b := newBuilder(t, at, "Exposing Blindspots")
	promptID, picture := b.draw()
	judging := b.fillIn(b.says("#evidence-command"), "http://localhost:8000/v1", judge.URL)
	if _, notes := b.shell(b.fillIn(judging, required, served)); strings.Contains(notes, "warning") {
		t.Errorf("evaluate warns:\n%s", notes)
	}
	link, notes := b.shell(b.fillIn(b.says("#submit-command"), "My model", model))
	if !strings.Contains(notes, "It would have rank ") {
		t.Errorf("submit says:\n%s", notes)
	}

	private, err := url.Parse(link)
	must(t, err)
	askForReview := b.open(private.RequestURI()).Find(`form:contains("Ask for review")`).AttrOr("action", "")
	at.send(http.MethodPost, askForReview, http.Header{}, nil).expect(t, http.StatusSeeOther)
	at.send(http.MethodPost, "/api/v1"+private.Path+"/approve", bearer(s.token), nil).expect(t, http.StatusOK)

	type row struct {
		Model, Entry string
		Rank         int
	}
	rows := decode[struct{ Rows []row }](t, at.get("/api/v1/benchmarks/ecb/leaderboard").expect(t, http.StatusOK)).Rows
	own := slices.IndexFunc(rows, func(r row) bool { return r.Model == model && r.Rank > 0 })
	if own < 0 || len(rows) != 6 {
		t.Fatalf("the board is %+v", rows)
	}
	entry, sample := "/entries/"+rows[own].Entry, "?prompt="+url.QueryEscape(promptID)
	at.get(entry+"/thumbnail"+sample).expect(t, http.StatusOK)
	if !bytes.Equal(at.get(entry+"/media"+sample).body, b.read(picture)) {
		t.Errorf("the board does not show %s", picture)
	}
}
