package benchmark

import "time"

// Status is where a submission stands.
type Status string

// A submission goes from Scoring to Scored to InReview, and then to Published or Rejected. A study is a Draft until its
// author has said what its columns are, and again when its table is replaced.
const (
	Draft      Status = "draft"
	Scoring    Status = "scoring"
	Scored     Status = "scored"
	InReview   Status = "in_review"
	Published  Status = "published"
	Rejected   Status = "rejected"
	Failed     Status = "failed"
	Withdrawn  Status = "withdrawn"
	Superseded Status = "superseded"
)

// Submission is results that someone has sent. Nothing of it is public until it is approved.
type Submission struct {
	ID          string
	BenchmarkID string
	// VersionID is the version that it was checked against and is scored on.
	VersionID int64
	Details
	// Title and Plan are a study's. The plan is JSON: what its author has said of its table.
	Title, Plan string
	FileName    string
	// Encoding is what its sender said that of the file is, or "".
	Encoding string
	// Upload is the hash of the file as it was sent.
	Upload string
	// Checked is the hash of a file of its checked results, which it has until it is scored.
	Checked string
	// StoredBytes is what it counts as in the quotas: its files and its rows, which are estimated until it is scored.
	StoredBytes int64
	// AddressHash is a pseudonym of its sender's address. It is forgotten on publication.
	AddressHash string
	Warnings    []Problem
	Status      Status
	// Reason says why it failed, or was rejected or retracted.
	Reason string
	// EntryID is set once it is scored.
	EntryID   string
	TokenHash string
	// ExpiresAt is when it will be deleted, or the zero time for never.
	ExpiresAt time.Time
	CreatedAt time.Time
}

// AuditEvent is one line of the log of who did what.
type AuditEvent struct {
	// Actor is a maintainer's name, or one of the Actor constants.
	Actor     string
	Action    string
	Subject   string
	Note      string
	CreatedAt time.Time
}

// The actors who are not maintainers. The space keeps any maintainer from having their name.
const (
	ActorSubmitter = "the submitter"
	ActorReader    = "a reader"
	ActorSite      = "the site"
	ActorOperator  = "the operator"
)
