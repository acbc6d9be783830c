// Package auth knows who maintainers are, and how often anyone may do something. Secrets are stored only as hashes.
package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Hash is how a random secret is stored. Unlike a password it cannot be guessed, so a quick hash will do.
func Hash(parts ...string) string {
	digest := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(digest[:])
}

// Maintainers manages those who may review.
type Maintainers struct{ Store *store.Store }

const (
	session = "session"
	token   = "token"
	// SessionLength is how long a sign-in lasts.
	SessionLength = 12 * time.Hour
	// MinPasswordLength counts characters.
	MinPasswordLength = 8
)

var validName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]{0,63}$`)

// Add makes a maintainer. Names are the same whatever their case.
func (m Maintainers) Add(ctx context.Context, name, password string) error {
	name = text.Fold(name)
	if !validName.MatchString(name) {
		return benchmark.Errorf(benchmark.Invalid, "%s cannot be a maintainer's name: use up to 64 letters, digits and . _ @ + -", text.Quote(name))
	}
	if err := checkPassword(password); err != nil {
		return err
	}
	hash := hashPassword(password)
	return m.Store.Transaction(ctx, func(tx *store.Store) error {
		if added, err := tx.AddMaintainer(ctx, store.Maintainer{Name: name, PasswordHash: hash}); err != nil {
			return err
		} else if !added {
			return benchmark.Errorf(benchmark.Conflict,
				"%s is a maintainer already; `cultureboard maintainer password` changes a password", name)
		}
		return tx.Audit(ctx, benchmark.ActorOperator, "added a maintainer", name, "")
	})
}

func checkPassword(password string) error {
	if utf8.RuneCountInString(password) < MinPasswordLength {
		return benchmark.Errorf(benchmark.Invalid, "the password needs at least %d characters", MinPasswordLength)
	}
	return nil
}

func (m Maintainers) find(ctx context.Context, name string) (store.Maintainer, error) {
	all, err := m.Store.Maintainers(ctx)
	if err != nil {
		return store.Maintainer{}, err
	}
	for _, known := range all {
		if known.Name == text.Fold(name) {
			return known, nil
		}
	}
	return store.Maintainer{}, benchmark.Errorf(benchmark.NotFound,
		"there is no maintainer %s; `cultureboard maintainer list` shows who there is", text.Quote(name))
}

// Remove ends a maintainer's sessions and tokens too.
func (m Maintainers) Remove(ctx context.Context, name string) error {
	known, err := m.find(ctx, name)
	if err != nil {
		return err
	}
	return m.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.RemoveMaintainer(ctx, known.Name); err != nil {
			return err
		}
		return tx.Audit(ctx, benchmark.ActorOperator, "removed a maintainer", known.Name, "")
	})
}

// NewToken makes an API token for a maintainer. It cannot be shown again.
func (m Maintainers) NewToken(ctx context.Context, name string) (secret string, err error) {
	known, err := m.find(ctx, name)
	if err != nil {
		return "", err
	}
	err = m.Store.Transaction(ctx, func(tx *store.Store) error {
		secret, err = grantToken(ctx, tx, known.Name)
		return err
	})
	return secret, err
}

func newSecret() string { return rand.Text() + rand.Text() }

func grantToken(ctx context.Context, tx *store.Store, name string) (string, error) {
	secret := newSecret()
	if err := tx.AddCredential(ctx, Hash(secret), name, token, time.Time{}); err != nil {
		return "", err
	}
	return secret, tx.Audit(ctx, benchmark.ActorOperator, "made an API token", name, "")
}

var errWrongPassword = benchmark.Errorf(benchmark.Unauthorised, "the name or the password is wrong")

// SignIn starts a new session, and gives its secret. Tries are limited per address, and more loosely per name,
// so that a stranger cannot easily lock a maintainer out.
func (m Maintainers) SignIn(ctx context.Context, name, password, address string) (string, error) {
	const window = 15 * time.Minute
	byAddress := Limit{Name: "sign-in attempts", Max: 10, Window: window}
	byName := Limit{Name: "sign-in attempts for one name", Max: 100, Window: window}
	if err := byAddress.Take(ctx, m.Store, address); err != nil {
		return "", err
	}
	if err := byName.Take(ctx, m.Store, text.Fold(name)); err != nil {
		return "", err
	}
	known, err := m.find(ctx, name)
	if err != nil && benchmark.CodeOf(err) != benchmark.NotFound {
		return "", err
	}
	if !matchesPassword(known.PasswordHash, password) {
		return "", errWrongPassword
	}
	if err := m.Store.ClearHits(ctx, byAddress.bucket(address)); err != nil {
		return "", err
	}
	return m.startSession(ctx, known)
}

// startSession fails if the password has changed since it was checked, since the session would outlive the change.
func (m Maintainers) startSession(ctx context.Context, known store.Maintainer) (string, error) {
	secret := newSecret()
	return secret, m.Store.Transaction(ctx, func(tx *store.Store) error {
		if held, err := tx.HoldPassword(ctx, known); err != nil {
			return err
		} else if !held {
			return errWrongPassword
		}
		if err := tx.AddCredential(ctx, Hash(secret), known.Name, session, time.Now().Add(SessionLength)); err != nil {
			return err
		}
		return tx.Audit(ctx, known.Name, "signed in", known.Name, "")
	})
}

// SignOut ends a session.
func (m Maintainers) SignOut(ctx context.Context, secret string) error {
	return m.Store.RemoveCredential(ctx, Hash(secret))
}

// OfSession is the maintainer whom a session belongs to, or "".
func (m Maintainers) OfSession(ctx context.Context, secret string) (string, error) {
	return m.Store.Credential(ctx, Hash(secret), session)
}

// OfToken is the maintainer whom an API token belongs to, or "".
func (m Maintainers) OfToken(ctx context.Context, secret string) (string, error) {
	return m.Store.Credential(ctx, Hash(secret), token)
}
