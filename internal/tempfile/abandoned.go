package tempfile

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// abandonedAfter is long, because another program may be writing in the same folder.
const abandonedAfter = time.Hour

// RemoveAbandoned removes the files with a prefix that a killed program left. What it cannot remove waits for the next time.
func RemoveAbandoned(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
