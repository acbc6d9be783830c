// Package backup writes a whole site to one zip file, and restores it on either database and either file store.
package backup

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/tempfile"
)

const (
	format       = 1
	manifestName = "cultureboard-backup.json"
	tablesFolder = "tables"
	filesFolder  = "files"
)

// Manifest is what a backup says of itself.
type Manifest struct {
	Format  int       `json:"format"`
	Schema  int64     `json:"schema"`
	TakenAt time.Time `json:"taken_at"`
	Files   int       `json:"files"`
}

func readManifest(archive fs.FS) (manifest Manifest, err error) {
	content, err := fs.ReadFile(archive, manifestName)
	if err != nil {
		return manifest, err
	}
	err = json.Unmarshal(content, &manifest)
	return manifest, err
}

// Write saves one moment of a site, which may be serving. The file appears only when it is whole, and only its owner can read it.
func Write(ctx context.Context, name string, from *store.Store, blobs blob.Store) (manifest Manifest, err error) {
	if _, err := os.Lstat(name); err == nil && !isBackup(name) {
		return manifest, errors.New("it exists and is not a backup; name another file")
	}
	err = tempfile.Write(name, 0o600, func(w io.Writer) (err error) {
		archive := zip.NewWriter(w)
		manifest, err = fill(ctx, archive, from, blobs)
		return errors.Join(err, archive.Close())
	})
	return manifest, err
}

func isBackup(name string) bool {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	_, err = readManifest(archive)
	return errors.Join(err, archive.Close()) == nil
}

func fill(ctx context.Context, archive *zip.Writer, from *store.Store, blobs blob.Store) (Manifest, error) {
	manifest := Manifest{Format: format, TakenAt: time.Now().UTC().Truncate(time.Second)}
	create := func(name string, method uint16) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: manifest.TakenAt})
	}
	var hashes []string
	err := from.ReadOnly(ctx, func(snapshot *store.Store) (err error) {
		if manifest.Schema, err = snapshot.Schema(ctx); err != nil {
			return err
		}
		if hashes, err = snapshot.FilesInUse(ctx); err != nil {
			return err
		}
		return snapshot.Dump(ctx, func(name string) (io.Writer, error) { return create(path.Join(tablesFolder, name), zip.Deflate) })
	})
	if err != nil {
		return manifest, err
	}
	for _, hash := range hashes {
		// Media and most large uploads are compressed already.
		out, err := create(path.Join(filesFolder, hash), zip.Store)
		if err == nil {
			err = copyStored(ctx, out, blobs, hash)
		}
		if err != nil {
			return manifest, fmt.Errorf("file %s: %w", hash, err)
		}
	}
	manifest.Files = len(hashes)
	out, err := create(manifestName, zip.Deflate)
	if err != nil {
		return manifest, err
	}
	return manifest, json.NewEncoder(out).Encode(manifest)
}

func copyStored(ctx context.Context, out io.Writer, blobs blob.Store, hash string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	file, err := blobs.Open(ctx, hash)
	if err != nil {
		return err
	}
	return errors.Join(copyChecked(out, file, hash), file.Close())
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
