package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// Backup is an open backup that has been found whole.
type Backup struct {
	Manifest
	archive *zip.ReadCloser
}

// Open checks every byte of a backup.
func Open(name string) (*Backup, error) {
	archive, err := zip.OpenReader(name)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("it is cut off, or is not a backup: %w", err)
	}
	manifest, err := readManifest(archive)
	switch {
	case err != nil:
		err = fmt.Errorf("it is damaged, or is not a backup: %w", err)
	case manifest.Format > format:
		err = fmt.Errorf("it was written by a newer release (format %d; this one knows %d); upgrade cultureboard",
			manifest.Format, format)
	default:
		if err = checkArchive(&archive.Reader); err != nil {
			err = fmt.Errorf("it is damaged: %w", err)
		}
	}
	if err != nil {
		return nil, errors.Join(err, archive.Close())
	}
	return &Backup{Manifest: manifest, archive: archive}, nil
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

// Close closes the file.
func (b *Backup) Close() error { return b.archive.Close() }

// Restore fills a database that has nothing but the seeded benchmarks, which every new one gets.
// The rows are committed once every file is stored.
func (b *Backup) Restore(ctx context.Context, into *store.Store, blobs blob.Store, seeded []string) error {
	tables, err := fs.Sub(b.archive, tablesFolder)
	if err != nil {
		return err
	}
	return into.Restore(ctx, store.Restoration{Dump: tables, Schema: b.Schema, Seeded: seeded, Finish: func(tx *store.Store) error {
		return b.storeFiles(ctx, tx, blobs)
	}})
}

// storeFiles stores none unless the backup has every file that the restored rows name.
func (b *Backup) storeFiles(ctx context.Context, restored *store.Store, blobs blob.Store) error {
	hashes, err := restored.FilesInUse(ctx)
	if err != nil {
		return err
	}
	for _, hash := range hashes {
		if _, err := fs.Stat(b.archive, path.Join(filesFolder, hash)); err != nil {
			return fmt.Errorf("it is damaged: %w", err)
		}
	}
	for _, hash := range hashes {
		file, err := b.archive.Open(path.Join(filesFolder, hash))
		if err != nil {
			return err
		}
		_, err = blobs.Put(ctx, file)
		if err := errors.Join(err, file.Close(), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
