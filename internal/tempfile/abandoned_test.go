package tempfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/tempfile"
)

func TestOnlyOldFilesWithThePrefixAreRemoved(t *testing.T) {
	folder := t.TempDir()
	const day = 24 * time.Hour
	for name, age := range map[string]time.Duration{"draft-old": day, "draft-new": 0, "cultureboard-old": day, "other": day} {
		path := filepath.Join(folder, name)
		check(t, os.WriteFile(path, nil, 0o600))
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	}
	tempfile.RemoveAbandoned(folder, "draft-")
	wantFiles(t, folder, "cultureboard-old", "draft-new", "other")

	file, err := tempfile.Spool(folder, strings.NewReader(""))
	check(t, err)
	file.Close()
	wantFiles(t, folder, "draft-new", "other")
}
