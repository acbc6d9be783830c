package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

// warnIfArchiveDiffers is for results inside an archive, which have their published figures beside them. An archive that
// an earlier release packed cannot know of a later formula, and its figures would seem wrong with nothing to say why.
func warnIfArchiveDiffers(c *console, results string, frame *board.Frame, scores []benchmark.Score) {
	var published struct {
		Scores []benchmark.Score `json:"scores"`
	}
	folder := filepath.Dir(results)
	if _, err := os.Stat(filepath.Join(folder, "details.json")); err != nil {
		return
	}
	file := filepath.Join(folder, "scores.json")
	content, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(content, &published) != nil {
		return
	}
	sameFigure := func(a, b benchmark.Score) bool { return a.Value == b.Value }
	if !slices.EqualFunc(published.Scores, scores, sameFigure) {
		c.note("Warning: these figures differ from those in %s. This release scores %s by formula %d, and the archive's "+
			"README names the formula of its own figures. If that is another, use a release that has it, or download the "+
			"revision's archive again and follow its README.", file, frame.Benchmark.Method, frame.Formula)
	}
}
