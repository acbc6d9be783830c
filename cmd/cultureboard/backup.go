package main

import (
	"errors"
	"fmt"

	"cultureboard/internal/store"
	"cultureboard/internal/store/backup"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/text"
)

type backupCommand struct {
	File  string     `arg:"" help:"The zip file to write. An earlier backup there is replaced."`
	Store storeFlags `embed:"" group:"Storage"`
}

func (cmd *backupCommand) Run(c *console) error {
	return cmd.Store.withStores(c, func(opened *store.Store, blobs blob.Store) error {
		// A mistyped folder must not replace a good backup with an empty one.
		if generation, err := opened.Generation(c.ctx); err != nil {
			return err
		} else if generation == 0 {
			return errors.New("there is no site here to back up; check --data-dir and --database-url")
		}
		manifest, err := backup.Write(c.ctx, cmd.File, opened, blobs)
		if err != nil {
			return fmt.Errorf("cannot back up to %s: %w", cmd.File, err)
		}
		c.print("Wrote %s: the database and %s.", cmd.File, text.Count(manifest.Files, "file"))
		return nil
	})
}
