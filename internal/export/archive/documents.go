package archive

import (
	"embed"
	"io"
	"text/template"

	"cultureboard/internal/export"
)

//go:embed *.tmpl
var documentFiles embed.FS

var documents = template.Must(template.New("").
	Funcs(template.FuncMap{"plain": export.EscapeMarkdown, "folder": folderOf}).ParseFS(documentFiles, "*.tmpl"))

func (a *packing) document(name string) func(io.Writer) error {
	return func(w io.Writer) error { return documents.ExecuteTemplate(w, name, a) }
}
