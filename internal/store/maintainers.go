package store

import (
	"context"
	"time"
)

// Maintainer is someone who may review.
type Maintainer struct {
	Name         string
	PasswordHash string
	CreatedAt    time.Time
}

// AddMaintainer stores a maintainer, unless the name is taken.
func (s *Store) AddMaintainer(ctx context.Context, maintainer Maintainer) (added bool, err error) {
	return s.addIfNew(ctx, "maintainers", &maintainer)
}

// Maintainers lists them by name.
func (s *Store) Maintainers(ctx context.Context) (maintainers []Maintainer, err error) {
	return find[Maintainer](s.table(ctx, "maintainers").Order("name"))
}

// RemoveMaintainer deletes a maintainer, and with that every session and token of theirs.
func (s *Store) RemoveMaintainer(ctx context.Context, name string) error {
	return s.exec(ctx, "DELETE FROM maintainers WHERE name = ?", name)
}

// AddCredential stores the hash of a session's or token's secret. The zero time is no expiry.
func (s *Store) AddCredential(ctx context.Context, hash, maintainer, kind string, expires time.Time) error {
	const statement = "INSERT INTO credentials (hash, maintainer, kind, expires_at) VALUES (?, ?, ?, ?)"
	return s.exec(ctx, statement, hash, maintainer, kind, toMillis(expires))
}

// Credential is the name of the maintainer whose live credential has a hash, or "".
func (s *Store) Credential(ctx context.Context, hash, kind string) (maintainer string, err error) {
	return scan[string](s.table(ctx, "credentials").Select("maintainer").
		Where("hash = ? AND kind = ? AND (expires_at = 0 OR expires_at > ?)", hash, kind, inMillis(0)))
}

// RemoveCredential ends a session.
func (s *Store) RemoveCredential(ctx context.Context, hash string) error {
	return s.exec(ctx, "DELETE FROM credentials WHERE hash = ?", hash)
}
