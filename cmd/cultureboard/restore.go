package main

import (
	"errors"
	"fmt"
	"time"

	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/store"
	"cultureboard/internal/store/backup"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/text"
)

type restoreCommand struct {
	File  string     `arg:"" help:"A file that backup wrote."`
	Store storeFlags `embed:"" group:"Storage"`
}

func (cmd *restoreCommand) Run(c *console) error {
	saved, err := backup.Open(cmd.File)
	if err == nil {
		err = errors.Join(cmd.Store.withStores(c, func(opened *store.Store, blobs blob.Store) error {
			return saved.Restore(c.ctx, opened, blobs, papers.IDs())
		}), saved.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot restore %s: %w", cmd.File, err)
	}
	c.print("Restored the site as it was at %s, with %s.", saved.TakenAt.Format(time.RFC3339), text.Count(saved.Files, "file"))
	c.note("Restart any server that is already running on this database.")
	return nil
}
