package client

import (
	"archive/zip"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"cultureboard/internal/intake"
	"cultureboard/internal/tempfile"
)

// WithMedia gives send the file as it is or, where it names media that lies beside it, a zip of both.
// Whatever is wrong with the file or missing beside it is left for the site to say.
func WithMedia(file intake.File, send func(intake.File) error) error {
	files, paths := intake.MediaBeside(file)
	if len(paths) == 0 {
		return send(file)
	}
	packed, packing := io.Pipe()
	go func() {
		packing.CloseWithError(pack(packing, file, files, slices.Compact(slices.Sorted(slices.Values(paths)))))
	}()
	defer func() { _ = packed.Close() }() // this only ends the packing, should the copy have failed
	spooled, err := tempfile.Spool("", packed)
	if err != nil {
		return err
	}
	defer spooled.Close()
	return send(intake.Spooled(file.Name, spooled))
}

func pack(w io.Writer, results intake.File, files fs.FS, paths []string) error {
	archive := zip.NewWriter(w)
	add := func(name string, method uint16, content io.Reader) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err == nil {
			_, err = io.Copy(entry, content)
		}
		return err
	}
	if err := add(filepath.Base(results.Name), zip.Deflate, results.Reader()); err != nil {
		return err
	}
	for _, path := range paths {
		file, err := files.Open(path)
		if err != nil {
			return err
		}
		err = add(path, zip.Store, file)
		_ = file.Close() // it was only read
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
