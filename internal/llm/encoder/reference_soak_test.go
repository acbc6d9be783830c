//go:build soak

package encoder

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// reference runs testdata/reference.py.
func reference(t *testing.T, args ...string) []byte {
	t.Helper()
	python := os.Getenv("CULTUREBOARD_TEST_PYTHON")
	if python == "" {
		t.Skip("set CULTUREBOARD_TEST_PYTHON to a Python that has what testdata/reference.py needs")
	}
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), python, append([]string{"testdata/reference.py"}, args...)...)
	command.Stderr, command.Env = &complaints, append(os.Environ(), "HF_HUB_OFFLINE=1")
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &complaints)
	}
	return output
}

func TestModelsGiveWhatSentenceTransformersGives(t *testing.T) {
	for _, kind := range []string{"full", "cased"} {
		t.Run(kind, func(t *testing.T) {
			folder := t.TempDir()
			reference(t, "model", folder, kind)
			checkAgainst(t, os.DirFS(folder), readExpected(reference(t, "expect", folder, "1000")))
			// This capital is newer than Go's tables, which therefore cannot make it small.
			isTooNew := func(letter expected) bool { return letter.Text == "a\uA7DCb" }
			checkTokens(t, must(Load(os.DirFS(folder))), slices.DeleteFunc(readExpected(reference(t, "letters", folder)), isTooNew))
		})
	}
}
