package auth

import (
	"cmp"
	"context"
	"time"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// ChangedPassword is the log's action for a new password.
const ChangedPassword = "changed the password"

var errChanged = benchmark.Errorf(benchmark.Conflict, "the password was changed a moment ago; try again")

// SetPassword is for the operator. It ends all of a maintainer's sessions, and leaves their tokens.
func (m Maintainers) SetPassword(ctx context.Context, name, password string) error {
	known, err := m.find(ctx, name)
	if err != nil {
		return err
	}
	if err := checkPassword(password); err != nil {
		return err
	}
	return m.replacePassword(ctx, known, password, benchmark.ActorOperator, "")
}

// PasswordChange is what a maintainer types to change their own password.
type PasswordChange struct{ Current, New, Repeated string }

// ChangePassword ends all of a maintainer's sessions but the one from which they ask. Asking again changes nothing.
func (m Maintainers) ChangePassword(ctx context.Context, name, ownSession string, typed PasswordChange) error {
	if utf8.RuneCountInString(typed.New) < MinPasswordLength {
		return benchmark.FieldErrorf(benchmark.Invalid, "new_password", "needs at least %d characters", MinPasswordLength)
	}
	if typed.Repeated != typed.New {
		return benchmark.FieldErrorf(benchmark.Invalid, "repeated_password", "is not the same as the new password")
	}
	// A session that was left open must not let anyone guess the password at leisure.
	limit := Limit{Name: "attempts to change a password", Max: 10, Window: 15 * time.Minute}
	if err := limit.Take(ctx, m.Store, name); err != nil {
		return err
	}
	known, err := m.find(ctx, name)
	if err != nil {
		return err
	}
	refusal := benchmark.FieldErrorf(benchmark.Invalid, "current_password", "is wrong")
	if matchesPassword(known.PasswordHash, typed.Current) {
		refusal = m.replacePassword(ctx, known, typed.New, known.Name, Hash(ownSession))
	}
	if benchmark.CodeOf(refusal) == "" {
		return refusal
	}
	// The first click of two may have changed it already.
	if known, err = m.find(ctx, name); err != nil || !matchesPassword(known.PasswordHash, typed.New) {
		return cmp.Or(err, refusal)
	}
	_, err = m.Store.RemoveCredentials(ctx, known.Name, session, Hash(ownSession))
	return err
}

func (m Maintainers) replacePassword(ctx context.Context, known store.Maintainer, password, actor, sparedHash string) error {
	hash := hashPassword(password)
	return m.Store.Transaction(ctx, func(tx *store.Store) error {
		if replaced, err := tx.ReplacePassword(ctx, known, hash); err != nil {
			return err
		} else if !replaced {
			return errChanged
		}
		if _, err := tx.RemoveCredentials(ctx, known.Name, session, sparedHash); err != nil {
			return err
		}
		return tx.Audit(ctx, actor, ChangedPassword, known.Name, "")
	})
}

// ReplaceTokens is NewToken, and ends the maintainer's earlier tokens in the same step.
func (m Maintainers) ReplaceTokens(ctx context.Context, name string) (secret string, ended int, err error) {
	known, err := m.find(ctx, name)
	if err != nil {
		return "", 0, err
	}
	err = m.Store.Transaction(ctx, func(tx *store.Store) error {
		if ended, err = endTokens(ctx, tx, known.Name); err != nil {
			return err
		}
		secret, err = grantToken(ctx, tx, known.Name)
		return err
	})
	return secret, ended, err
}

// EndTokens ends all of a maintainer's API tokens, and counts them.
func (m Maintainers) EndTokens(ctx context.Context, name string) (ended int, err error) {
	known, err := m.find(ctx, name)
	if err != nil {
		return 0, err
	}
	err = m.Store.Transaction(ctx, func(tx *store.Store) error {
		ended, err = endTokens(ctx, tx, known.Name)
		return err
	})
	return ended, err
}

func endTokens(ctx context.Context, tx *store.Store, name string) (int, error) {
	ended, err := tx.RemoveCredentials(ctx, name, token, "")
	if err != nil || ended == 0 {
		return 0, err
	}
	return ended, tx.Audit(ctx, benchmark.ActorOperator, "ended "+text.Count(ended, "API token"), name, "")
}
