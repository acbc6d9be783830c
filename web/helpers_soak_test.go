//go:build soak

package web_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/web/webtest"
)

var namesForExports = slices.Concat(hostileNames, list{
	`[1em] \input{none} \end{table} Made-up`, `*Made-up $x^^41$ #1 ~_% ` + "`q`" + ` --- |`, "-Made-up, \"quoted\"; +1",
	"虚构模型 三", "Выдуманная модель", "काल्पनिक मॉडल", "Mô hình giả Ở Ħþ ßçñ", "Made-up 🌳 e\u0301 \u200fמודל",
})

// exportsSite has the demo, and the hostile benchmark with an entry under each name.
func exportsSite(t *testing.T) *webtest.Site {
	site, bundle := webtest.Demo(t), hostile(t)
	for i, name := range namesForExports[len(hostileNames):] {
		samples := bundle.Runs[i%len(hostileNames)].Samples
		// Every other one lacks a prompt, and so stands among the unranked and in the notes.
		bundle.Runs = append(bundle.Runs, benchmark.Run{Details: benchmark.Details{Model: name}, Samples: samples[i%2:]})
	}
	site.Add(t, bundle)
	return site
}

// runTool runs a program in a folder that holds some files, and gives its output.
func runTool(t *testing.T, folder string, files map[string]string, program string, args ...string) string {
	t.Helper()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out[max(0, len(out)-2000):])
	}
	return string(out)
}
