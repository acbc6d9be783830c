// Package blobtest gives tests an empty prefix on S3-compatible storage.
package blobtest

import (
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"
)

// S3Variable names the environment variable that holds a blob URL for tests. They leave their files there.
const S3Variable = "CULTUREBOARD_TEST_S3"

// S3URL is a blob URL with a prefix of its own.
func S3URL(tb testing.TB) string {
	tb.Helper()
	address, err := url.Parse(os.Getenv(S3Variable))
	if err != nil || address.String() == "" {
		tb.Skipf("needs S3-compatible storage: set %s to a blob URL", S3Variable)
	}
	return address.JoinPath("test-" + strings.ToLower(rand.Text())).String()
}
