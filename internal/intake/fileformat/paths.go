package fileformat

import (
	"io/fs"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var hasDrive = regexp.MustCompile(`^[a-zA-Z]:`)

// CleanPath gives the one spelling of a path, with slashes and composed accents, and whether it stays within its folder.
func CleanPath(given string) (clean string, inside bool) {
	clean = path.Clean(norm.NFC.String(strings.ReplaceAll(given, `\`, "/")))
	return clean, fs.ValidPath(clean) && !hasDrive.MatchString(clean)
}

// EitherForm finds a file whether its name's accents are composed or, as macOS saves them, decomposed.
type EitherForm struct{ Files fs.FS }

// Open opens the file under whichever form it is stored in.
func (e EitherForm) Open(name string) (fs.File, error) { return e.Files.Open(e.stored(name)) }

// Stat does not open the file, which would wait for ever on a pipe.
func (e EitherForm) Stat(name string) (fs.FileInfo, error) { return fs.Stat(e.Files, e.stored(name)) }

func (e EitherForm) stored(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if decomposed := norm.NFD.String(part); decomposed != part {
			if _, err := fs.Stat(e.Files, strings.Join(parts[:i+1], "/")); err != nil {
				parts[i] = decomposed
			}
		}
	}
	return strings.Join(parts, "/")
}
