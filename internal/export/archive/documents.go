package archive

import (
	"embed"
	"io"
	"text/template"

	"cultureboard/internal/board"
	"cultureboard/internal/export"
)

//go:embed *.tmpl
var documentFiles embed.FS

var documents = template.Must(template.New("").Funcs(template.FuncMap{"plain": export.EscapeMarkdown, "folder": folderOf}).ParseFS(documentFiles, "*.tmpl"))

func (a *packing) document(name string) func(io.Writer) error {
	return func(w io.Writer) error {
		return documents.ExecuteTemplate(w, name, struct {
			*board.Board
			Citation export.Citation
			Notice   string
		}{a.Board, a.citation, export.Notice(a.Board)})
	}
}
