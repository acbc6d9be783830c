package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
)

type secretRow struct{ Name, Value string }

// storedSecret is the secret of a site whose operator gives none. The first program to ask makes it.
func (s *Store) storedSecret(ctx context.Context) (string, error) {
	const name = "addresses"
	read := func() (string, error) {
		return scan[string](s.table(ctx, "secrets").Select("value").Where("name = ?", name))
	}
	if secret, err := read(); secret != "" || err != nil {
		return secret, err
	}
	if _, err := s.addIfNew(ctx, "secrets", &secretRow{name, rand.Text() + rand.Text()}); err != nil {
		return "", err
	}
	return read()
}

// Pseudonym is what is stored in place of a client's address. There are so few addresses that a plain hash could be
// undone by trying them all, so this one needs the site's secret.
func (s *Store) Pseudonym(address string) string {
	digest := hmac.New(sha256.New, []byte(s.secret))
	digest.Write([]byte(address))
	return hex.EncodeToString(digest.Sum(nil))
}
