package route

import (
	"strconv"

	"cultureboard/internal/benchmark"
)

// The pages about the whole site's record.
const (
	Changes     = "/changes"
	ChangesFeed = "/changes.atom"
	APIPage     = "/api"
	OpenAPI     = API + "/openapi.json"
)

// The routes below a board or an entry. All but Cite are the API's.
const (
	Cite          = "/cite"
	Scores        = "/scores"
	EntrySamples  = "/samples"
	BenchmarkFile = "/benchmark.json"
	Archive       = "/archive.zip"
)

// Pinned names a revision, so that the link's figures never move.
func (l Link) Pinned(revision benchmark.Revision) Link {
	return l.Without(Version).With(At, strconv.Itoa(revision.Number))
}

// ToRevision leads to a revision's leaderboard.
func ToRevision(revision benchmark.Revision) Link {
	return Link{Path: BoardPath(revision.BenchmarkID, Leaderboard)}.Pinned(revision)
}
