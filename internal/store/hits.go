package store

import (
	"context"
	"time"
)

// Wait is how long until a bucket has fewer than maxHits live hits; 0 means that it has now. A bucket's name may hold an
// address, so only its pseudonym is stored.
func (s *Store) Wait(ctx context.Context, bucket string, maxHits int) (time.Duration, error) {
	expiresAt, err := scan[int64](s.table(ctx, "hits").Select("expires_at").
		Where("bucket = ? AND expires_at > ?", s.Pseudonym(bucket), inMillis(0)).Order("expires_at DESC").Offset(maxHits - 1).Limit(1))
	if expiresAt == 0 {
		return 0, err
	}
	return max(time.Until(time.UnixMilli(expiresAt)), time.Second), err
}

// Hit is Wait, and adds a hit where there is room. Replicas take turns, so together they let no more through.
func (s *Store) Hit(ctx context.Context, bucket string, maxHits int, window time.Duration) (wait time.Duration, err error) {
	err = s.Transaction(ctx, func(tx *Store) error {
		if tx.postgres {
			if err := tx.exec(ctx, "SELECT pg_advisory_xact_lock(hashtext(?))", tx.Pseudonym(bucket)); err != nil {
				return err
			}
		}
		if wait, err = tx.Wait(ctx, bucket, maxHits); err != nil || wait > 0 {
			return err
		}
		return tx.exec(ctx, "INSERT INTO hits (bucket, expires_at) VALUES (?, ?)", tx.Pseudonym(bucket), inMillis(window))
	})
	return wait, err
}

// ClearHits empties a bucket.
func (s *Store) ClearHits(ctx context.Context, bucket string) error {
	return s.exec(ctx, "DELETE FROM hits WHERE bucket = ?", s.Pseudonym(bucket))
}

// ForgetExpired deletes hits and sessions whose time is up.
func (s *Store) ForgetExpired(ctx context.Context, at time.Time) error {
	if err := s.exec(ctx, "DELETE FROM hits WHERE expires_at <= ?", at.UnixMilli()); err != nil {
		return err
	}
	return s.exec(ctx, "DELETE FROM credentials WHERE expires_at <> 0 AND expires_at <= ?", at.UnixMilli())
}
