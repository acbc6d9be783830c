package embedding

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"cultureboard/internal/store"

	_ "github.com/glebarez/go-sqlite" // the driver
)

// cacheBytes holds about 160,000 vectors of all-MiniLM-L6-v2.
var cacheBytes = 256 << 20

// vectorCache is one model's part of a SQLite file that all models and processes share. Texts are kept only as hashes,
// so that no word of a purged entry stays here.
type vectorCache struct {
	path   string
	source []byte
	db     *sql.DB
}

// newCache is nil without a folder. Source tells the model from all others. Nothing is opened before read.
func newCache(folder, source string) *vectorCache {
	if folder == "" {
		return nil
	}
	return &vectorCache{path: filepath.Join(folder, "vectors.db"), source: hashOf(source)}
}

func hashOf(text string) []byte {
	sum := sha256.Sum256([]byte(text))
	return sum[:16]
}

func (c *vectorCache) open(ctx context.Context) error {
	path, err := filepath.Abs(c.path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	// SQLite would give no true cause for a file that cannot be made.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o640); err == nil {
		_ = file.Close() // nothing was written
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	// Small pages would be a quarter empty, with two vectors in each.
	location := store.SQLiteAddress(path, "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=page_size(16384)")
	if c.db, err = sql.Open("sqlite", location); err != nil {
		return err
	}
	_, err = c.db.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS vectors
		(id INTEGER PRIMARY KEY, source BLOB NOT NULL, text BLOB NOT NULL, vector BLOB NOT NULL, UNIQUE (source, text))`)
	return err
}

func (c *vectorCache) close() {
	if c.db != nil {
		_ = c.db.Close() // all that was written is committed
	}
}

// read gives the vectors that are cached of some texts, and the length of the model's vectors, or 0 if it has none at all.
func (c *vectorCache) read(ctx context.Context, texts []string) (found map[string][]float32, length int, err error) {
	if err := c.open(ctx); err != nil {
		return nil, 0, err
	}
	found = map[string][]float32{}
	first, err := vectorIn(c.db.QueryRowContext(ctx, "SELECT vector FROM vectors WHERE source = ? LIMIT 1", c.source))
	if first == nil {
		return found, 0, err
	}
	for _, text := range texts {
		vector, err := vectorIn(c.db.QueryRowContext(ctx, "SELECT vector FROM vectors WHERE source = ? AND text = ?", c.source, hashOf(text)))
		if err != nil {
			return nil, 0, err
		}
		if len(vector) == len(first) {
			found[text] = vector
		}
	}
	return found, len(first), nil
}

// vectorIn is nil where there is no row.
func vectorIn(row *sql.Row) ([]float32, error) {
	var packed []byte
	if err := row.Scan(&packed); errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	vector := make([]float32, len(packed)/4)
	_, err := binary.Decode(packed, binary.LittleEndian, vector)
	return vector, err
}

// write drops the oldest tenth of all vectors where the file is full, and SQLite uses their room again.
func (c *vectorCache) write(ctx context.Context, texts []string, vectors [][]float32) error {
	tx, err := c.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	_, err = tx.ExecContext(ctx, `DELETE FROM vectors WHERE id <= (
		SELECT oldest + (newest - oldest) / 10 + ? FROM pragma_page_count, pragma_freelist_count, pragma_page_size,
			(SELECT min(id) AS oldest FROM vectors), (SELECT max(id) AS newest FROM vectors)
		WHERE (page_count - freelist_count) * page_size > ?)`, len(texts), cacheBytes)
	if err != nil {
		return err
	}
	for i, text := range texts {
		packed, _ := binary.Append(nil, binary.LittleEndian, vectors[i]) // It fails only for a type of no fixed size.
		_, err := tx.ExecContext(ctx, "REPLACE INTO vectors (source, text, vector) VALUES (?, ?, ?)", c.source, hashOf(text), packed)
		if err != nil {
			return err
		}
	}
	return tx.Commit()
}
