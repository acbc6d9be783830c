package fileformat

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// Archive is a zip's files by their clean paths. Nothing in it is ever written out under its own name.
type Archive map[string]*zip.File

// IsZip reports whether a file is a zip, as a workbook is too.
func IsZip(file Content) bool { return startsAsZip(firstBytes(file, 4)) }

func startsAsZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// OpenArchive judges a zip by its directory alone, which is safe since no file can be read past the size given there.
func (r Reader) OpenArchive(file Content) (Archive, error) {
	names, err := FindEncoding(r.Encoding, r.Problems)
	if err != nil {
		return nil, err
	}
	if names == nil {
		names = charmap.CodePage437 // zip's own code page, in which any byte is valid
	}
	tooMany := func() error {
		return Stop(r.Problems, 0, "holds more than %s files, which is the limit", text.Number(r.Limits.Files))
	}
	guard := &directoryGuard{content: file, limit: directorySlack + int64(r.Limits.Files)*directoryPerFile, grown: r.Unpacking}
	reader, err := zip.NewReader(guard, file.Size())
	if guard.stopped != nil {
		return nil, guard.stopped
	} else if guard.cost > guard.limit {
		return nil, tooMany()
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, r.failDamaged(err)
	}
	guard.lifted = true
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader) // quicker than the standard one

	files, before, room := Archive{}, r.Problems.Count, uint64(r.Limits.UnpackedBytes)
	for _, entry := range reader.File {
		name, wanted := files.admit(entry, names, r.Problems)
		switch {
		case !wanted:
			continue
		case len(files) == r.Limits.Files:
			return nil, tooMany()
		case entry.UncompressedSize64 > room:
			return nil, r.failUnpacked()
		}
		files[name] = entry
		room -= entry.UncompressedSize64
	}
	if r.Problems.Count > before {
		return nil, ErrStop
	}
	return files, r.checkUnpacked(r.Limits.UnpackedBytes - int64(room))
}

// admit gives an entry's clean path, and reports what may not be in an archive.
func (a Archive) admit(
	entry *zip.File, names encoding.Encoding, problems *benchmark.Problems,
) (name string, wanted bool) {
	const encrypted = 1
	given := entry.Name
	if !utf8.ValidString(given) {
		given, _ = names.NewDecoder().String(given) // a byte that does not fit is replaced
	}
	name, inside := CleanPath(given)
	var cause string
	switch {
	case given == "/":
		return "", false
	case !inside:
		cause = "leads outside the archive's folder"
	case entry.Mode()&fs.ModeSymlink != 0:
		cause = "is a link; put the file itself in the archive"
	case entry.Mode().IsDir(), strings.HasSuffix(given, `\`), isClutter(name):
		return "", false
	case entry.Flags&encrypted != 0:
		cause = "needs a password; make the archive without one"
	case entry.Method != zip.Store && entry.Method != zip.Deflate:
		cause = "is compressed by an unusual method; use Deflate or none"
	case a[name] != nil:
		cause = "is in the archive twice"
	default:
		return name, true
	}
	problems.Addf(0, "", "%s %s", text.Quote(given), cause)
	return "", false
}

// NameNotUTF8 gives the first path, as it was read, that the zip does not store as UTF-8, or "".
func (a Archive) NameNotUTF8() (first string) {
	for name, entry := range a {
		if !utf8.ValidString(entry.Name) && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

// isClutter knows what macOS, Windows, Office and Jupyter leave in a folder.
func isClutter(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "._") || strings.HasPrefix(base, "~$") ||
		slices.Contains([]string{".ds_store", "thumbs.db", "desktop.ini"}, base) ||
		strings.Contains("/"+name, "/__MACOSX/") || strings.Contains("/"+name, "/.ipynb_checkpoints/")
}

// What reading a zip's directory may cost, in bytes of memory: enough for each file and the twin that macOS gives it.
const (
	directoryPerFile = 1 << 10
	directorySlack   = 4 << 20
	entryOverhead    = 256
)

// directoryGuard stops the zip reader, which holds the whole directory in memory whatever number of files it claims.
type directoryGuard struct {
	content     io.ReaderAt
	cost, limit int64
	// grown, if it is set, is told the cost so far, and stopped keeps its error.
	grown   func(int64) error
	stopped error
	lifted  bool
}

func (g *directoryGuard) ReadAt(into []byte, offset int64) (int, error) {
	n, err := g.content.ReadAt(into, offset)
	if g.stopped != nil {
		return 0, g.stopped
	} else if g.lifted {
		return n, err
	}
	g.cost += int64(n + entryOverhead*bytes.Count(into[:n], []byte("PK\x01\x02")))
	if g.cost > g.limit {
		return 0, errors.New("the directory is too large")
	}
	if g.grown != nil {
		if g.stopped = g.grown(g.cost); g.stopped != nil {
			return 0, g.stopped
		}
	}
	return n, err
}

// archiveFolders is an archive as files, each looked for in some folders in turn.
type archiveFolders struct {
	files   Archive
	folders []string
}

// Around looks beside a file of the archive, then in each folder above it.
func (a Archive) Around(name string) fs.FS {
	folders := []string{path.Dir(name)}
	for last := folders[0]; last != "."; {
		last = path.Dir(last)
		folders = append(folders, last)
	}
	return archiveFolders{a, folders}
}

func (a archiveFolders) Open(name string) (fs.File, error) {
	for _, folder := range a.folders {
		if entry := a.files[path.Join(folder, name)]; entry != nil && fs.ValidPath(name) {
			content, err := entry.Open()
			if err != nil {
				return nil, err
			}
			return archivedFile{content, entry}, nil
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

type archivedFile struct {
	io.ReadCloser
	entry *zip.File
}

func (f archivedFile) Stat() (fs.FileInfo, error) { return f.entry.FileInfo(), nil }
