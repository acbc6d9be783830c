//go:build linux

package main

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	_ "github.com/glebarez/go-sqlite"

	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
)

// peerRates is Datasette's pages a second: for two pages under load, and for all lists of failures one after another.
type peerRates struct{ leaderboard, failures, eachFailures float64 }

// failureList is one entry's failures in one country, which both servers can show.
type failureList struct{ entry, country string }

func failureLists(entries []listedRow) (all []failureList) {
	for _, entry := range entries {
		for _, country := range synthetic.Benchmark().CountryCodes() {
			all = append(all, failureList{entry.Entry, country})
		}
	}
	return all
}

func (l failureList) ourPage() string {
	return failures + "?entry=" + l.entry + "&country=" + l.country
}

// ourFile spells out what the page does by default, so that both have the same rows.
func (l failureList) ourFile() string {
	return failures + ".csv?wordings=merged&staples=hide&entry=" + l.entry + "&country=" + l.country
}

func (l failureList) peerPage() string {
	return "/peer/failures?_sort_desc=samples&of_entry=" + l.entry + "&in_country=" + l.country
}

// rateOfEach is pages a second, going by the median, when each list's page is asked for once.
func (s *server) rateOfEach(all []failureList, page func(failureList) string) (float64, error) {
	timings, err := s.timeEach(lists.Map(all, page))
	if err != nil {
		return 0, err
	}
	return 1 / timings[len(timings)/2].took.Seconds(), nil
}

// measurePeer serves our own rows, aggregated per entry and country and indexed for the page that is asked for.
// Datasette gets its best settings: an immutable file, no suggested facets, and as many rows as our page has.
// The rows come from a server of their own, so that nothing is left ready for the one that is timed.
func (b *bench) measurePeer(s *site) (*peerRates, error) {
	ours, made, err := s.serveSettled()
	if err != nil {
		return nil, err
	}
	defer ours.stop()
	all := failureLists(made.entries)
	path := filepath.Join(b.scratch, "peer.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return nil, err
	}
	err = copyTable(db, ours, "leaderboard", leaderboard+"/leaderboard.csv", "least_served", nil, nil)
	filterColumns := []string{"of_entry", "in_country"}
	for _, list := range all {
		err = errors.Join(err, copyTable(db, ours, "failures", list.ourFile(), "entries", filterColumns, []string{list.entry, list.country}))
	}
	_, indexErr := db.Exec("CREATE INDEX by_filter ON failures (of_entry, in_country, samples DESC); ANALYZE")
	if err := errors.Join(err, indexErr, db.Close()); err != nil {
		return nil, err
	}
	peer, err := b.start("/peer/leaderboard", nil, func(port string) *exec.Cmd {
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
	if rates.failures, err = peer.rate(all[0].peerPage()); err != nil {
		return nil, err
	}
	rates.eachFailures, err = peer.rateOfEach(all, failureList.peerPage)
	return &rates, err
}

// copyTable adds the rows of one of our CSV files, each with the same values in some more columns. It leaves out those
// after lastColumn, which our page does not show and which would slow Datasette down.
func copyTable(db *sql.DB, from *server, name, path, lastColumn string, moreColumns, moreValues []string) error {
	body, err := from.get(route.API + path)
	if err != nil {
		return err
	}
	records, err := csv.NewReader(bytes.NewReader(body)).ReadAll()
	if err != nil {
		return err
	}
	width := slices.Index(records[0], lastColumn) + 1
	if width == 0 {
		return fmt.Errorf("%s has no column %s", path, lastColumn)
	}
	columns := slices.Concat(moreColumns, records[0][:width])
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
		for _, value := range slices.Concat(moreValues, record[:width]) {
			values = append(values, value)
		}
		if _, err := tx.Exec(insert, values...); err != nil {
			return err
		}
	}
	return tx.Commit()
}
