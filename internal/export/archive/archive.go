// Package archive packs a board's whole public record into one zip, from which its figures can be worked out again.
package archive

import (
	"archive/zip"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"text/template"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/export"
	"cultureboard/internal/store/blob"
)

// Name is the archive's folder, and with ".zip" its file.
func Name(b *board.Board) string {
	name := fmt.Sprintf("%s-revision-%d", b.Benchmark.ID, b.Revision.Number)
	if b.Demo() {
		return "made-up-" + name
	}
	return name
}

// Permit refuses the archive of a restricted benchmark.
func Permit(b *board.Board) error { return export.Permit(b.Benchmark, "its archive") }

// Output is where an archive goes.
type Output interface {
	io.Writer
	// Rest is called whenever no entry's samples are in memory. It may wait for a slow reader.
	Rest() error
}

// Write streams a board's archive; address is the board's permanent link. A refusal comes before the first byte.
func Write(ctx context.Context, w Output, blobs blob.Store, snapshot *catalog.Snapshot, b *board.Board, address string) error {
	if err := Permit(b); err != nil {
		return err
	}
	a := &packing{
		Board: b, output: w, snapshot: snapshot, blobs: blobs,
		Citation: export.Citation{Board: b, Address: address}, Notice: export.Notice(b),
		zip: export.Zip{Writer: zip.NewWriter(w), Prefix: Name(b) + "/", Date: b.Revision.CreatedAt},
	}
	if err := a.writeBoard(); err != nil {
		return err
	}
	if err := a.prepareDetour(); err != nil {
		return err
	}
	for _, entry := range b.Entries() {
		if err := a.writeEntry(ctx, entry); err != nil {
			return fmt.Errorf("entry %s: %w", entry.ID, err)
		}
	}
	// It comes last, since it says which entries could be reproduced.
	if err := a.zip.Add("README.md", a.document("readme.md.tmpl")); err != nil {
		return err
	}
	if err := a.zip.SetComment(a.Notice); err != nil {
		return err
	}
	return a.zip.Close()
}

// packing is one archive that is being written. The document templates read its exported fields.
type packing struct {
	*board.Board
	output   Output
	zip      export.Zip
	snapshot *catalog.Snapshot
	blobs    blob.Store
	Citation export.Citation
	Notice   string
	// Detour is nil where the results, scored by this release, are sure to give the figures.
	Detour *detour
}

// HasHidden reports whether the words of some samples are left out.
func (a *packing) HasHidden() bool { return a.snapshot.HasHidden(a.Scored...) }

// Removals lists the entries that the revision has lost since it was made.
func (a *packing) Removals() []benchmark.Purge { return a.snapshot.Removals(a.Revision) }

// HasSimilarities reports whether each entry's evidence is also given with the similarities that scoring it found.
func (a *packing) HasSimilarities() bool {
	return a.NeedsEmbedder || a.Detour != nil && a.Detour.Restated
}

func (a *packing) writeBoard() error {
	file, err := export.BenchmarkFile(a.Board)
	if err != nil {
		return err
	}
	for _, part := range []struct {
		name  string
		write func(io.Writer) error
	}{
		{"LICENCES.md", a.document("licences.md.tmpl")},
		{"CITATION.bib", asText(a.Citation.BibTeX())},
		{"benchmark.json", asText(string(file))},
		{"reported.csv", a.writeReported},
	} {
		if err := a.zip.Add(part.name, part.write); err != nil {
			return err
		}
	}
	return nil
}

//go:embed *.tmpl
var documentFiles embed.FS

var documents = template.Must(template.New("").
	Funcs(template.FuncMap{"plain": export.EscapeMarkdown, "folder": folderOf}).ParseFS(documentFiles, "*.tmpl"))

func (a *packing) document(name string) func(io.Writer) error {
	return func(w io.Writer) error { return documents.ExecuteTemplate(w, name, a) }
}

func asText(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func asJSON(document any) func(io.Writer) error {
	return func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", " ")
		return out.Encode(document)
	}
}

// reportedRow is a line of the table that `entry add --reported` takes.
type reportedRow struct {
	Benchmark string  `json:"benchmark"`
	Model     string  `json:"model"`
	Variant   string  `json:"variant"`
	Metric    string  `json:"metric"`
	Dimension string  `json:"dimension"`
	Scope     string  `json:"scope"`
	Value     float64 `json:"value"`
	Source    string  `json:"source"`
}

func (a *packing) writeReported(w io.Writer) error {
	var rows []reportedRow
	for _, entry := range a.Entries() {
		for _, s := range entry.Scores {
			rows = append(rows, reportedRow{a.Benchmark.ID, entry.Model, entry.Variant, s.Metric, s.Dimension, s.Scope, s.Value, s.Source})
		}
	}
	return export.WriteCSV(w, rows, a.Notice)
}
