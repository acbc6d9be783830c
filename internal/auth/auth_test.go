package auth_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
)

func TestAddingAMaintainer(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		for _, c := range []struct {
			what, name, password string
			want                 benchmark.Code
		}{
			{"an address as the name", "Bọ́la@example.org", "12345678", ""},
			{"a taken name in another case", "ADA", "another password", benchmark.Conflict},
			{"no name", "", password, benchmark.Invalid},
			{"the log's name for the operator", benchmark.ActorOperator, password, benchmark.Invalid},
			{"a name that is too long", strings.Repeat("a", 65), password, benchmark.Invalid},
			{"seven characters in more bytes", "chidi", "ééééééé", benchmark.Invalid},
		} {
			wantCode(t, c.what, m.Add(t.Context(), c.name, c.password), c.want)
		}
		all, err := m.Store.Maintainers(t.Context())
		check(t, err)
		_, logged, err := m.Store.AuditLog(t.Context(), 0, 10)
		check(t, err)
		if len(all) != 2 || logged != 2 {
			t.Errorf("%d maintainers and %d lines in the log", len(all), logged)
		}
		_, err = m.SignIn(t.Context(), "ada", password, "here")
		wantCode(t, "the first password, after the name was tried again", err, "")
	})
}

func TestSigningIn(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		for _, c := range []struct {
			what, name, password string
			works                bool
		}{
			{"the right password", "ada", password, true},
			{"the name in another case", "ADA", password, true},
			{"a wrong password", "ada", password + "!", false},
			{"an unknown name", "bola", password, false},
			{"nothing", "", "", false},
		} {
			secret, err := m.SignIn(t.Context(), c.name, c.password, "here")
			if c.works {
				check(t, err)
				wantOwners(t, m, c.what, secret, "ada", "")
				continue
			}
			// One answer for all, so that it does not tell who is a maintainer.
			if secret != "" || benchmark.CodeOf(err) != benchmark.Unauthorised || err.Error() != "the name or the password is wrong" {
				t.Errorf("%s: got %q, %v", c.what, secret, err)
			}
		}
	})
}

func wantOwners(t *testing.T, m auth.Maintainers, what, secret, asSession, asToken string) {
	t.Helper()
	session, err := m.OfSession(t.Context(), secret)
	check(t, err)
	token, err := m.OfToken(t.Context(), secret)
	check(t, err)
	if session != asSession || token != asToken {
		t.Errorf("%s is a session of %q and a token of %q, want %q and %q", what, session, token, asSession, asToken)
	}
}

func TestWhomASecretBelongsTo(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		ctx := t.Context()
		must := func(secret string, err error) string {
			t.Helper()
			check(t, err)
			return secret
		}
		session := must(m.SignIn(ctx, "ada", password, "here"))
		token := must(m.NewToken(ctx, "ADA"))
		ended := must(m.SignIn(ctx, "ada", password, "here"))
		check(t, m.SignOut(ctx, ended))
		check(t, m.Store.AddCredential(ctx, auth.Hash("expired"), "ada", "session", time.Now().Add(-time.Second)))

		check(t, m.Add(ctx, "bola", password))
		removedSession := must(m.SignIn(ctx, "bola", password, "here"))
		removedToken := must(m.NewToken(ctx, "bola"))
		check(t, m.Remove(ctx, "Bola"))
		_, err := m.SignIn(ctx, "bola", password, "here")
		wantCode(t, "signing in once removed", err, benchmark.Unauthorised)
		_, err = m.NewToken(ctx, "bola")
		wantCode(t, "a token once removed", err, benchmark.NotFound)
		wantCode(t, "removing again", m.Remove(ctx, "bola"), benchmark.NotFound)
		check(t, m.Add(ctx, "bola", password))

		for _, c := range []struct{ what, secret, asSession, asToken string }{
			{"a session", session, "ada", ""},
			{"a token", token, "", "ada"},
			{"a session after signing out", ended, "", ""},
			{"an expired session", "expired", "", ""},
			{"a session from before a removal", removedSession, "", ""},
			{"a token from before a removal", removedToken, "", ""},
			{"a stored hash", auth.Hash(token), "", ""},
			{"nothing", "", "", ""},
		} {
			wantOwners(t, m, c.what, c.secret, c.asSession, c.asToken)
		}

		var stored bytes.Buffer
		check(t, m.Store.Dump(ctx, func(string) (io.Writer, error) { return &stored, nil }))
		for secret, want := range map[string]bool{auth.Hash(token): true, token: false, session: false, password: false} {
			if strings.Contains(stored.String(), secret) != want {
				t.Errorf("%q is in the database: want %v", secret, want)
			}
		}

		check(t, m.Store.ForgetExpired(ctx, time.Now().Add(auth.SessionLength-time.Minute)))
		wantOwners(t, m, "a session just before its end", session, "ada", "")
		check(t, m.Store.ForgetExpired(ctx, time.Now().Add(auth.SessionLength)))
		wantOwners(t, m, "a session at its end", session, "", "")
		wantOwners(t, m, "a token, which has no end", token, "", "ada")
	})
}

func TestSignInAttemptsAreLimited(t *testing.T) {
	onBoth(t, func(t *testing.T, m auth.Maintainers) {
		// Hashing a password is slow, so most attempts are only counted.
		count := func(name, client string, attempts int) {
			for range attempts {
				check(t, auth.Limit{Name: name, Max: attempts, Window: time.Minute}.Take(t.Context(), m.Store, client))
			}
		}
		count("sign-in attempts", "guesser", 9)
		count("sign-in attempts", "forgetful", 9)
		count("sign-in attempts for one name", "bola", 99)
		for _, step := range []struct {
			what, name, password, address string
			want                          benchmark.Code
		}{
			{"the tenth attempt", "ada", "wrong", "guesser", benchmark.Unauthorised},
			{"the eleventh, though right", "ada", password, "guesser", benchmark.TooMany},
			{"a right tenth from elsewhere", "ada", password, "forgetful", ""},
			{"the next, since success clears the count", "ada", password, "forgetful", ""},
			{"the hundredth for one name", "bola", "wrong", "first", benchmark.Unauthorised},
			{"the next, in another case and from elsewhere", "BOLA", "wrong", "second", benchmark.TooMany},
			{"another name from there", "ada", password, "second", ""},
		} {
			_, err := m.SignIn(t.Context(), step.name, step.password, step.address)
			wantCode(t, step.what, err, step.want)
		}
	})
}
