package web_test

import (
	"net/http"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestChangingOnesOwnPassword(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		const page, next = "/review/password", "another made-up password"
		d := signedInAt(t, webtest.StartFull(t, database))
		d.AddMaintainer(t, "warden")
		elsewhere, colleague := d.SignIn(t, "keeper", nil), d.SignIn(t, "warden", nil)
		fields := []string{"current_password", webtest.Password, "new_password", next, "repeated_password", next}
		for field, complaint := range map[string]string{
			"current_password": "“Current password” is wrong.", "new_password": "“New password” needs at least 8",
			"repeated_password": "“New password once more” is not the same",
		} {
			expectFault(t, d.send(page, append(fields, field, "short")...).Expect(http.StatusBadRequest), field, "", complaint)
		}
		d.Do(t, http.MethodGet, "/review", elsewhere.Header).Expect(http.StatusOK)

		d.clickOften("changed the password", page, fields...)
		d.read(page).Expect(http.StatusOK, "Your password was changed on")
		d.Do(t, http.MethodGet, "/review", elsewhere.Header).Expect(http.StatusSeeOther)
		d.Do(t, http.MethodGet, "/review", colleague.Header).Expect(http.StatusOK)
		d.Post(t, "/review/sign-in", nil, "name", "keeper", "password", webtest.Password).Expect(http.StatusUnauthorized)
		d.Post(t, "/review/sign-in", nil, "name", "keeper", "password", next).Expect(http.StatusSeeOther)

		const attemptsLeft = 5
		for range attemptsLeft {
			d.send(page, "current_password", "a guess", "new_password", "a stranger's", "repeated_password", "a stranger's")
		}
		d.send(page, fields...).Expect(http.StatusTooManyRequests, "10 attempts to change a password")
	})
}
