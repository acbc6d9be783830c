package auth

import (
	"encoding/base64"
	"strings"
	"testing"

	"golang.org/x/crypto/argon2"
)

func TestOnlyTheSamePasswordMatchesAHash(t *testing.T) {
	const password = "made-up pässword"
	hash := hashPassword(password)
	if hash == hashPassword(password) || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("want a salted Argon2id hash at the full cost, got %s", hash)
	}
	encode := base64.RawStdEncoding.EncodeToString
	salt := []byte("made-up salt")
	cheaper := "$argon2id$v=19$m=64,t=1,p=1$" + encode(salt) + "$" + encode(argon2.IDKey([]byte(password), salt, 1, 64, 1, 32))
	for _, c := range []struct {
		name, hash, password string
		want                 bool
	}{
		{"the same password", hash, password, true},
		{"a hash of another cost", cheaper, password, true},
		{"another case", hash, strings.ToUpper(password), false},
		{"no password", hash, "", false},
		{"the hash as the password", hash, hash, false},
		{"no hash and no password", "", "", false},
		{"a password stored as it is", password, password, false},
		{"a hash without its key", cheaper[:strings.LastIndex(cheaper, "$")+1], password, false},
	} {
		if got := matchesPassword(c.hash, c.password); got != c.want {
			t.Errorf("%s: matches is %v", c.name, got)
		}
	}
}
