package benchmark

import (
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// Purge is all that is kept of an entry or a submission that was removed for good. It holds none of its words.
type Purge struct {
	// ID rises from one purge to the next.
	ID          int64
	BenchmarkID string
	// EntryID is "" for a submission that was never scored, and SubmissionID for an entry that came from none.
	EntryID, SubmissionID string
	// WholeBenchmark is the id of the benchmark that went with a published study. BenchmarkID is then the study's
	// holder's.
	WholeBenchmark string
	// Revisions lists the numbers of those that the entry stood on. It is empty where it was never public.
	Revisions []int
	// Reason is the maintainer's, and is public where the entry was.
	Reason    string
	CreatedAt time.Time
}

// WasPublic reports whether the entry stood on any revision.
func (p Purge) WasPublic() bool { return len(p.Revisions) > 0 }

// Note tells the readers of a revision that it once had another entry.
func (p Purge) Note() string {
	return "An entry was removed from this revision on " + p.CreatedAt.Format("2 January 2006") +
		", so ranks and pooled figures may differ from those that were cited. Reason: " + p.Reason
}

// PreviewKey names the preview of a picture on another host without repeating its address.
func PreviewKey(address string) string {
	digest := sha256.Sum256([]byte(address))
	return hex.EncodeToString(digest[:])
}
