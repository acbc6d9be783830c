package examples

import "embed"

//go:embed studies/*.csv
var studies embed.FS

// Study is a made-up study as its author might have it, in CSV. References is nil for a method that needs none.
type Study struct {
	Table, References []byte
}

// StudyFor finds a method's study. It is the zero Study for a method that has none.
func StudyFor(method string) Study {
	read := func(name string) []byte {
		content, _ := studies.ReadFile("studies/" + name + ".csv") // an embedded file can only be absent
		return content
	}
	return Study{Table: read(method), References: read(method + "-references")}
}
