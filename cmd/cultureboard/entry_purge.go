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
	ID     string     `arg:"" help:"The id of an entry, a submission or a study, as in the address of its page."`
	Reason string     `required:"" env:"-" placeholder:"TEXT" help:"Why. It is public if the entry ever was, so do not repeat its words."`
	Yes    bool       `env:"-" help:"Remove it, which cannot be undone. Without this, only say what would be removed."`
	Store  storeFlags `embed:"" group:"Storage"`
}

func (cmd *entryPurgeCommand) Run(c *console) error {
	return publishFlags{Store: cmd.Store}.withPublisher(c, func(publisher *publish.Publisher) error {
		earlier, wasPurged, err := publisher.Store.PurgeOf(c.ctx, cmd.ID)
		if err != nil {
			return err
		}
		if wasPurged {
			c.print("%s was purged already, on %s. Its reason stays: %s", cmd.ID, earlier.CreatedAt.Format("2 January 2006"), earlier.Reason)
			return cmd.finish(c, publisher)
		}
		target, err := publisher.FindPurgeable(c.ctx, cmd.ID)
		if err != nil {
			return err
		}
		for _, replaced := range target.Replaced {
			c.note("It replaced entry %s, which a purge leaves off today's board. To bring that back, send its results again.", replaced.ID)
		}
		if study := target.Study; study != nil && !cmd.Yes {
			return fmt.Errorf("nothing was removed: %s is the study %s, whose benchmark has %s and %s. Add --yes to purge all of it for good",
				cmd.ID, text.Quote(target.Name()), text.Count(len(study.Entries), "entry"),
				text.Count(len(target.Stood), "public revision"))
		}
		if !cmd.Yes {
			return fmt.Errorf("nothing was removed: %s is %s on %s, and stands on %s. Add --yes to purge it for good",
				cmd.ID, text.Quote(target.Name()), target.BenchmarkID(), text.Count(len(target.Stood), "revision"))
		}
		purge, err := publisher.Purge(c.ctx, cmd.ID, benchmark.ActorOperator, cmd.Reason)
		if err != nil {
			return err
		}
		if err := cmd.finish(c, publisher); err != nil {
			return err
		}
		c.print("Purged %s from %s and from storage.", cmd.ID, text.Count(len(purge.Revisions), "revision"))
		c.note("Backups that were made before now still hold it.")
		return nil
	})
}

// finish deletes the files that a purge has left. A server would do that too, but there may be none.
func (cmd *entryPurgeCommand) finish(c *console, publisher *publish.Publisher) error {
	err := publisher.FinishPurge(c.ctx, "", 0)
	if err == nil {
		err = preview.Sweeper(filepath.Join(cmd.Store.DataDir, "previews"), publisher.Store)(c.ctx)
	}
	if err != nil {
		return fmt.Errorf("%s is off the site, but not yet out of storage; run this again, or leave it to the server: %w", cmd.ID, err)
	}
	return nil
}
