package submission

import (
	"context"
	"fmt"
	"sync"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Quota bounds the bytes of submissions that have never been public: their files, and their rows in the database.
type Quota struct{ PerAddress, Site int64 }

// DefaultQuota has room for three of the largest uploads from one address, with their media.
func DefaultQuota() Quota { return Quota{PerAddress: 4 << 30, Site: 20 << 30} }

// refusal says why there is no room for so many more bytes, or is nil.
func (q Quota) refusal(used store.Unpublished, more int64) error {
	switch {
	case more > min(q.PerAddress, q.Site):
		return benchmark.Errorf(benchmark.TooLarge,
			"this submission would take %s here, and the quota for unpublished data is %s; send fewer or smaller media files",
			text.Bytes(more), text.Bytes(min(q.PerAddress, q.Site)))
	case used.Address+more > q.PerAddress:
		return benchmark.Errorf(benchmark.TooMany,
			"unpublished submissions from your address take %s, so this one would pass the quota of %s. "+
				"Room is freed when one is published, or deleted after its 30 days",
			text.Bytes(used.Address), text.Bytes(q.PerAddress))
	case used.Site+more > q.Site:
		return &benchmark.Error{Code: benchmark.Unavailable, RetryAfter: time.Hour, Message: fmt.Sprintf(
			"this site's quota of %s for unpublished data has no room for this submission, and nothing was stored; "+
				"try again later, or tell the maintainers", text.Bytes(q.Site))}
	}
	return nil
}

// checkRoom refuses so many more bytes from an address, if they would pass a quota.
func (s *Service) checkRoom(ctx context.Context, db *store.Store, address string, more int64) error {
	return s.checkRoomOf(ctx, db, db.Pseudonym(address), more)
}

// checkRoomOf is checkRoom for the address with a pseudonym. What takes no more room than before is never refused.
func (s *Service) checkRoomOf(ctx context.Context, db *store.Store, addressHash string, more int64) error {
	if more <= 0 {
		return nil
	}
	used, err := db.Unpublished(ctx, addressHash)
	if err != nil {
		return err
	}
	err = s.Quota.refusal(used, more)
	if benchmark.CodeOf(err) == benchmark.Unavailable {
		s.Log.WarnContext(ctx, "a submission was refused, since the site's quota for unpublished data has no room for it",
			"used", text.Bytes(used.Site), "quota", text.Bytes(s.Quota.Site))
	}
	return err
}

// fileBytes is what an upload, its media and their thumbnails take in the file store, which keeps equal files once.
func fileBytes(uploadSize, thumbnailsSize int64, results *intake.Results) int64 {
	total, counted := uploadSize+thumbnailsSize, map[string]bool{}
	for _, item := range results.Media {
		if !counted[item.Hash] {
			counted[item.Hash] = true
			total += item.Size
		}
	}
	return total
}

// arrivals adds up the uploads that this process is receiving or checking. They lie on its disk before they count as stored.
type arrivals struct {
	mu        sync.Mutex
	byAddress map[string]int64
	all       int64
}

// Arrival counts an upload's bytes as they are written to it.
type Arrival struct {
	arrivals *arrivals
	quota    Quota
	address  string
	size     int64
}

// Arrive starts to count an upload. Its Write fails once all that are arriving would fill a quota by themselves.
func (s *Service) Arrive(address string) *Arrival {
	return &Arrival{arrivals: &s.arrivals, quota: s.Quota, address: address}
}

// Write counts content, and keeps none of it.
func (a *Arrival) Write(content []byte) (int, error) {
	all, more := a.arrivals, int64(len(content))
	all.mu.Lock()
	defer all.mu.Unlock()
	others := store.Unpublished{Site: all.all - a.size, Address: all.byAddress[a.address] - a.size}
	if err := a.quota.refusal(others, a.size+more); benchmark.CodeOf(err) == benchmark.TooLarge {
		return 0, benchmark.Errorf(benchmark.TooLarge, "the upload is over the quota of %s for unpublished data",
			text.Bytes(min(a.quota.PerAddress, a.quota.Site)))
	} else if err != nil {
		return 0, errLineFull
	}
	a.size += more
	all.all += more
	all.byAddress[a.address] += more
	return len(content), nil
}

// End is called once the upload is stored or thrown away.
func (a *Arrival) End() {
	all := a.arrivals
	all.mu.Lock()
	defer all.mu.Unlock()
	all.all -= a.size
	all.byAddress[a.address] -= a.size
	if all.byAddress[a.address] == 0 {
		delete(all.byAddress, a.address)
	}
	a.size = 0
}
