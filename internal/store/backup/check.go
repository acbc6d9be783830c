package backup

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
)

func readManifest(archive fs.FS) (manifest Manifest, err error) {
	content, err := fs.ReadFile(archive, manifestName)
	if err != nil {
		return manifest, err
	}
	err = json.Unmarshal(content, &manifest)
	return manifest, err
}

// checkArchive reads everything once, which checks the zip's own sums, and checks each stored file against the hash in its name.
func checkArchive(archive *zip.Reader) error {
	for _, entry := range archive.File {
		file, err := entry.Open()
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
		if path.Dir(entry.Name) == filesFolder && !entry.FileInfo().IsDir() {
			err = copyChecked(io.Discard, file, path.Base(entry.Name))
		} else {
			_, err = io.Copy(io.Discard, file)
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
	}
	return nil
}

func copyChecked(out io.Writer, content io.Reader, hash string) error {
	digest := sha256.New()
	if _, err := io.Copy(io.MultiWriter(out, digest), content); err != nil {
		return err
	}
	if hex.EncodeToString(digest.Sum(nil)) != hash {
		return errors.New("its content no longer matches its hash")
	}
	return nil
}
