package auth

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/crypto/argon2"
)

// The cost of a new hash: Argon2id at OWASP's setting for little memory. Each hash carries its own, so it can rise.
const (
	memoryKiB = 19 * 1024
	passes    = 2
	keyLength = 32
)

// hashing allows one hash at a time, so that a flood of sign-ins costs one processor and 19 MiB.
var hashing sync.Mutex

func derive(password, salt string, memory, rounds uint32) string {
	hashing.Lock()
	defer hashing.Unlock()
	return base64.RawStdEncoding.EncodeToString(argon2.IDKey([]byte(password), []byte(salt), rounds, memory, 1, keyLength))
}

func hashPassword(password string) string {
	salt := rand.Text()
	return fmt.Sprintf("$argon2id$v=19$m=%d,t=%d,p=1$%s$%s", memoryKiB, passes,
		base64.RawStdEncoding.EncodeToString([]byte(salt)), derive(password, salt, memoryKiB, passes))
}

// matchesPassword takes as long for no hash as for one, so that the time tells nothing of who is a maintainer.
func matchesPassword(hash, password string) bool {
	var memory, rounds uint32
	var rest string
	if _, err := fmt.Sscanf(hash, "$argon2id$v=19$m=%d,t=%d,p=1$%s", &memory, &rounds, &rest); err != nil {
		memory, rounds = memoryKiB, passes
	}
	encodedSalt, key, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	return subtle.ConstantTimeCompare([]byte(derive(password, string(salt), memory, rounds)), []byte(key)) == 1 && err == nil
}
