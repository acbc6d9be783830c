package opendata

import (
	"context"
	"fmt"
)

// Progress is how far the open data has got, for readers. It names sets by their titles. The zero value has nothing to say.
type Progress struct {
	Done, Total int
	// Coming lists the sets that are still to come. The first is under way.
	Coming []string
	// Unreachable lists those whose servers could not be reached, and Failed those that failed in any other way.
	Unreachable []string
	Failed      []Failed
}

// Failed is a set that waits for the next start.
type Failed struct{ Title, Cause string }

// IsComplete reports whether nothing is lacking.
func (p Progress) IsComplete() bool { return p.Done == p.Total }

// Key differs whenever what there is to say does.
func (p Progress) Key() string {
	if p.IsComplete() {
		return ""
	}
	return fmt.Sprintf("%q %q %q", p.Coming, p.Unreachable, p.Failed)
}

// Progress is read from the database, so it is the same on every replica.
func (im *Importer) Progress(ctx context.Context) (Progress, error) {
	if im.finished.Load() {
		return Progress{}, nil
	}
	failures, err := im.store.Imports(ctx)
	if err != nil {
		return Progress{}, err
	}
	left := im.unfinished(failures)
	im.finished.Store(len(left) == 0)
	progress := Progress{Done: len(im.Sets) - len(left), Total: len(im.Sets)}
	for _, set := range left {
		switch cause := failure(failures[set.Name]); cause {
		case "":
			progress.Coming = append(progress.Coming, set.Title)
		case unreachable:
			progress.Unreachable = append(progress.Unreachable, set.Title)
		default:
			progress.Failed = append(progress.Failed, Failed{set.Title, string(cause)})
		}
	}
	return progress, nil
}
