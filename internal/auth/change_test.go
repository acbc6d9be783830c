package auth_test

import (
	"testing"

	"cultureboard/internal/auth"
)

// Signing in and changing a password each check the old one first, which takes a while, and write only afterwards.
func TestAPasswordThatWasReadBeforeAChangeIsOfNoUse(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		ctx := t.Context()
		read, err := m.Store.Maintainers(ctx)
		check(t, err)
		if held, err := m.Store.HoldPassword(ctx, read[0]); !held {
			t.Fatalf("the password is not held before the change: %v", err)
		}
		check(t, m.SetPassword(ctx, "ada", "another password"))
		if held, err := m.Store.HoldPassword(ctx, read[0]); held || err != nil {
			t.Errorf("the old password is held: %v", err)
		}
		_, err = m.SignIn(ctx, "ada", "another password", "here")
		check(t, err)
	})
}
