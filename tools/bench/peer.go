//go:build linux

package main

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	_ "github.com/glebarez/go-sqlite"

	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/route"
)

// peerRates is Datasette's pages a second.
type peerRates struct{ leaderboard, failures float64 }

// measurePeer serves our own rows, aggregated per entry and country and indexed for the page that is asked for.
// Datasette gets its best settings: an immutable file, no suggested facets, and as many rows as our page has.
func (b *bench) measurePeer(ours *server, entries []listedRow, country string) (*peerRates, error) {
	path := filepath.Join(b.scratch, "peer.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return nil, err
	}
	err = copyTable(db, ours, "leaderboard", leaderboard+"/leaderboard.csv", nil, nil)
	filterColumns := []string{"of_entry", "in_country"}
	for _, entry := range entries {
		for _, code := range synthetic.Benchmark().CountryCodes() {
			filtered := failures + ".csv?" + filteredFailures(entry.Entry, code).Encode()
			err = errors.Join(err, copyTable(db, ours, "failures", filtered, filterColumns, []string{entry.Entry, code}))
		}
	}
	_, indexErr := db.Exec("CREATE INDEX by_filter ON failures (of_entry, in_country, samples DESC); ANALYZE")
	if err := errors.Join(err, indexErr, db.Close()); err != nil {
		return nil, err
	}
	peer, err := b.start("/peer/leaderboard", func(port string) *exec.Cmd {
		return exec.Command("datasette", "serve", "-i", path, "-h", "127.0.0.1", "-p", port,
			"--setting", "suggest_facets", "off", "--setting", "default_page_size", "50")
	})
	if err != nil {
		return nil, err
	}
	defer peer.stop()
	var rates peerRates
	if rates.leaderboard, err = peer.rate("/peer/leaderboard"); err != nil {
		return nil, err
	}
	rates.failures, err = peer.rate("/peer/failures?_sort_desc=samples&of_entry=" + entries[0].Entry + "&in_country=" + country)
	return &rates, err
}

// copyTable adds the rows of one of our CSV files, each with the same values in some more columns.
func copyTable(db *sql.DB, from *server, name, path string, moreColumns, moreValues []string) error {
	body, err := from.get(route.API + path)
	if err != nil {
		return err
	}
	records, err := csv.NewReader(bytes.NewReader(body)).ReadAll()
	if err != nil {
		return err
	}
	columns := slices.Concat(moreColumns, records[0])
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after the commit
	if _, err := tx.Exec("CREATE TABLE IF NOT EXISTS " + name + ` ("` + strings.Join(columns, `" NUMERIC, "`) + `" NUMERIC)`); err != nil {
		return err
	}
	insert := "INSERT INTO " + name + " VALUES (?" + strings.Repeat(", ?", len(columns)-1) + ")"
	for _, record := range records[1:] {
		var values []any
		for _, value := range slices.Concat(moreValues, record) {
			values = append(values, value)
		}
		if _, err := tx.Exec(insert, values...); err != nil {
			return err
		}
	}
	return tx.Commit()
}
