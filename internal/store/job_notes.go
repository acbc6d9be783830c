package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"
)

const notesKey = "notes"

// JobNotes is what River's own columns do not say of a job's last attempt. It is kept in the job's metadata.
type JobNotes struct {
	// Begun tells a job that is being worked on from one that River has only handed out. Both count as running.
	Begun bool `json:"begun"`
	// Outage is why the job has been put off, which River does not record as an error.
	Outage   string    `json:"outage"`
	OutageAt time.Time `json:"outage_at"`
}

// recentOutage is "" once the outage is likely to be over: while it lasts, attempts keep meeting it. One that
// waits for hung storage takes about a minute.
func (n JobNotes) recentOutage() string {
	if time.Since(n.OutageAt) > 3*time.Minute {
		return ""
	}
	return n.Outage
}

// NotesOf is empty for a job that has none.
func NotesOf(job *rivertype.JobRow) JobNotes {
	var metadata struct{ Notes JobNotes }
	_ = json.Unmarshal(job.Metadata, &metadata) // River's column always holds an object
	return metadata.Notes
}

// SetAtEnd has River store the notes when the attempt ends. It takes the context of a job's work.
func (n JobNotes) SetAtEnd(ctx context.Context) error { return river.MetadataSet(ctx, notesKey, n) }

// NoteBegun stores at once that the work on a job has begun.
func (s *Store) NoteBegun(ctx context.Context, jobID int64) error {
	metadata, err := json.Marshal(map[string]JobNotes{notesKey: {Begun: true}})
	if err != nil {
		return err
	}
	_, err = s.riverExecutor().JobUpdate(ctx, &riverdriver.JobUpdateParams{ID: jobID, MetadataDoMerge: true, Metadata: metadata})
	return err
}
