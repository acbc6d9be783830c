package main

import (
	"os"
	"path/filepath"
	"testing"

	"cultureboard/internal/store/storetest"
)

func TestABackupThatFailsReplacesNothing(t *testing.T) {
	home := siteHome{Config: storetest.SQLite(t)}
	furnish(t, home)
	file := home.backUp(t)
	home.run(t, "backup", file).ok(t)
	good := contentOf(t, file)
	home.run(t, "backup", filepath.Join(home.DataDir, "cultureboard.db")).fails(t, "is not a backup")
	siteHome{Config: storetest.SQLite(t)}.run(t, "backup", file).fails(t, "no site here")
	noErrors(t, os.RemoveAll(filepath.Join(home.DataDir, "files")))
	home.run(t, "backup", file).fails(t, "no longer stored")
	if left, err := os.ReadDir(filepath.Dir(file)); len(left) != 1 || contentOf(t, file) != good {
		t.Error("the earlier backup is not alone and whole:", left, err)
	}
}
