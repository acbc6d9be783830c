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

// ReplacePassword writes a password's hash, if the maintainer still has the one that they were read with.
func (s *Store) ReplacePassword(ctx context.Context, read Maintainer, hash string) (replaced bool, err error) {
	const statement = "UPDATE maintainers SET password_hash = ? WHERE name = ? AND password_hash = ?"
	return affected(s.with(ctx).Exec(statement, hash, read.Name, read.PasswordHash))
}

// HoldPassword reports whether a maintainer still has the password that they were read with, and keeps it so until the transaction ends.
func (s *Store) HoldPassword(ctx context.Context, read Maintainer) (held bool, err error) {
	return s.ReplacePassword(ctx, read, read.PasswordHash)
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

// RemoveCredentials ends a maintainer's sessions or tokens, but for the one with the spared hash, and counts them.
func (s *Store) RemoveCredentials(ctx context.Context, maintainer, kind, sparedHash string) (int, error) {
	result := s.with(ctx).Exec("DELETE FROM credentials WHERE maintainer = ? AND kind = ? AND hash <> ?", maintainer, kind, sparedHash)
	return int(result.RowsAffected), result.Error
}
