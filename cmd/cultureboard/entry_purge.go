package main

import (
	"fmt"
	"path/filepath"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/preview"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

type entryPurgeCommand struct {
	ID     string     `arg:"" help:"The id of an entry or of a submission, as in the address of its page."`
	Reason string     `required:"" env:"-" placeholder:"TEXT" help:"Why. It is public if the entry ever was, so do not repeat its words."`
	Yes    bool       `env:"-" help:"Remove it, which cannot be undone. Without this, only say what would be removed."`
	Store  storeFlags `embed:"" group:"Storage"`
}

func (cmd *entryPurgeCommand) Run(c *console) error {
	return publishFlags{Store: cmd.Store}.withPublisher(c, func(publisher *publish.Publisher) error {
		if !cmd.Yes {
			return cmd.askToConfirm(c, publisher)
		}
		purge, err := publisher.Purge(c.ctx, cmd.ID, benchmark.ActorOperator, cmd.Reason)
		if err != nil {
			return err
		}
		// A server would finish it too, but there may be none.
		err = publisher.FinishPurge(c.ctx, "", 0)
		if err == nil {
			err = preview.Sweeper(filepath.Join(cmd.Store.DataDir, "previews"), publisher.Store)(c.ctx)
		}
		if err != nil {
			return fmt.Errorf("%s is off the site, but not yet out of storage; run this again, or leave it to the server: %w", cmd.ID, err)
		}
		c.print("Purged %s from %s and from storage.", cmd.ID, text.Count(len(purge.Revisions), "revision"))
		c.note("Backups that were made before now still hold it.")
		return nil
	})
}

func (cmd *entryPurgeCommand) askToConfirm(c *console, publisher *publish.Publisher) error {
	target, err := publisher.FindPurgeable(c.ctx, cmd.ID)
	if err != nil {
		return err
	}
	return fmt.Errorf("nothing was removed: %s is %s on %s, and stands on %s. Add --yes to purge it for good",
		cmd.ID, text.Quote(target.Name()), target.BenchmarkID(), text.Count(len(target.Stood), "revision"))
}
