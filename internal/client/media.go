package client

import (
	"archive/zip"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"cultureboard/internal/export"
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
	archive := intake.Spooled(file.Name, spooled)
	archive.Encoding = file.Encoding
	return send(archive)
}

func pack(w io.Writer, results intake.File, files fs.FS, paths []string) error {
	archive := export.Zip{Writer: zip.NewWriter(w)}
	err := archive.Add(filepath.Base(results.Name), func(w io.Writer) error {
		_, err := io.Copy(w, results.Reader())
		return err
	})
	if err != nil {
		return err
	}
	for _, path := range paths {
		file, err := files.Open(path)
		if err != nil {
			return err
		}
		if err := archive.AddMedia(path, file); err != nil {
			return err
		}
	}
	return archive.Close()
}
