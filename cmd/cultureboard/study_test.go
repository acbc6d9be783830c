package main

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/store"
)

func zipOfFolder(t *testing.T, folder string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := archive.AddFS(os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return scratchFile(t, packed.String())
}

var shellWords = regexp.MustCompile(`(?:'[^']*'|[^\s'\\])+`)

// wordsOfCommand reads a command as a shell would, after the program's name.
func wordsOfCommand(command string) (words []string) {
	for _, word := range shellWords.FindAllString(command, -1)[1:] {
		words = append(words, strings.ReplaceAll(word, "'", ""))
	}
	return words
}

func TestTheGuidesStudiesConvertAndScore(t *testing.T) {
	t.Chdir(filepath.Join("..", ".."))
	guide, err := os.ReadFile("docs/studies.md")
	if err != nil {
		t.Fatal(err)
	}
	commands := regexp.MustCompile(`(?m)^cultureboard study examples/(?:.*\\\n)*.*`).FindAllString(string(guide), -1)
	if len(commands) != 4 {
		t.Fatalf("the guide has %d worked commands", len(commands))
	}
	for _, command := range commands {
		args, out := wordsOfCommand(command), filepath.Join(t.TempDir(), "new", "out")
		args[slices.Index(args, "--out")+1] = out
		if converted := execute(t, args...).ok(t); converted.notes != "" {
			t.Errorf("%s warns:\n%s", command, converted.notes)
		}
		mustSay(t, execute(t, "score", "--benchmark", filepath.Join(out, "benchmark.json"), filepath.Join(out, "Made-up Alder.jsonl")).ok(t).out, "Gap")
	}
}

func TestAStudysFolderIsPublishedByItsPrintedCommandsAndIsAStudyAgain(t *testing.T) {
	source, out := t.TempDir(), filepath.Join(t.TempDir(), "my study")
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"1.png": picture.String(),
		"table.csv": "System,variant,country,prompt,media,\"fit, in all\"\nlab/Alder,,France,A feast,1.png,5\nlab/Alder,,Congo,A feast,1.png,2\n" +
			"lab/Alder,long (v2),France,A feast,1.png,4\nlab/Alder,long (v2),Congo,A feast,1.png,4\n",
	} {
		if err := os.WriteFile(filepath.Join(source, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	converted := execute(t, "study", zipOfFolder(t, source), "--out", out, "--id", "feasts", "--title", "Feasts", "--modality", "image",
		"--method", "ratings", "--column", "model=System", "--dimension", "fit, in all=1..5", "--country", "Congo=CD",
		"--judge", "Guests", "--caveat", "One, only.").ok(t)
	mustSay(t, converted.out, `model is "System"`, "fit, in all (1 to 5)", "North: France", "lab/Alder (long (v2)), with 2 samples")

	config := store.Config{DataDir: t.TempDir()}
	for _, command := range regexp.MustCompile(`(?m)^  cultureboard .*`).FindAllString(converted.out, -1) {
		args := wordsOfCommand(command)
		if args[0] != "score" {
			args = on(config, args...)
		}
		if notes := execute(t, args...).ok(t).notes; strings.Contains(notes, "not ranked") || strings.Contains(notes, "warning") {
			t.Errorf("%s says:\n%s", command, notes)
		}
	}

	again := t.TempDir()
	execute(t, "study", zipOfFolder(t, out), "--out", again).ok(t)
	names, err := filepath.Glob(filepath.Join(out, "*"))
	if err != nil || len(names) != 4 {
		t.Fatalf("it wrote %q: %v", names, err)
	}
	for _, name := range names {
		first, _ := os.ReadFile(name)
		if second, err := os.ReadFile(filepath.Join(again, filepath.Base(name))); err != nil || !bytes.Equal(first, second) {
			t.Errorf("%s became %s: %v", first, second, err)
		}
	}
}

func TestAStudyThatFailsWritesNothing(t *testing.T) {
	parent, table := t.TempDir(), scratchFile(t, "model,country,prompt,fit\nAlder,FR,p1,4\n")
	convert := func(flags ...string) ran {
		return execute(t, append([]string{"study", table, "--out", filepath.Join(parent, "out"),
			"--id", "a", "--title", "A", "--modality", "text", "--method", "ratings"}, flags...)...)
	}
	convert().fails(t, "--dimension fit=1..5")
	convert("--dimension", "fit=1..3").fails(t, "line 2: fit: 4 is out of range")
	convert("--dimension", "fit=1-5").fails(t, "HEADER=LOW..HIGH")
	convert("--column", "model").fails(t, "ROLE=HEADER")
	convert("--column", "modle=model").fails(t, `nearest valid value: "model"`)
	// No file system takes so long a name, so this fails while the folder is being written.
	convert("--dimension", "fit=1..5", "--column", "model=", "--model", strings.Repeat("語", 150)).fails(t)
	if left, err := os.ReadDir(parent); err != nil || len(left) > 0 {
		t.Errorf("it left %v: %v", left, err)
	}
	convert("--dimension", "fit=1..5").ok(t)
	convert("--dimension", "fit=1..5").fails(t, "is not empty")
}
