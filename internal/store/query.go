package store

import (
	"context"
	"errors"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"cultureboard/internal/benchmark"
)

func (s *Store) with(ctx context.Context) *gorm.DB { return s.db.WithContext(ctx) }

func (s *Store) table(ctx context.Context, name string) *gorm.DB { return s.with(ctx).Table(name) }

func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	return s.with(ctx).Exec(statement, args...).Error
}

// execAll runs statements in turn. They share their named arguments.
func (s *Store) execAll(ctx context.Context, named map[string]any, statements ...string) error {
	for _, statement := range statements {
		if err := s.exec(ctx, statement, named); err != nil {
			return err
		}
	}
	return nil
}

// affected reports whether a statement changed any row.
func affected(result *gorm.DB) (bool, error) { return result.RowsAffected > 0, result.Error }

// addIfNew inserts a row, unless one with the same key is there.
func (s *Store) addIfNew(ctx context.Context, table string, row any) (added bool, err error) {
	return affected(s.table(ctx, table).Clauses(clause.OnConflict{DoNothing: true}).Create(row))
}

// scan reads what a query selects. It gives the zero value where there is no row.
func scan[T any](query *gorm.DB) (value T, err error) {
	err = query.Scan(&value).Error
	return value, err
}

// take reads one row, and turns its absence into an error that users can read.
func take[Row any](query *gorm.DB, what string) (row Row, err error) {
	err = query.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = benchmark.Errorf(benchmark.NotFound, "this %s no longer exists", what)
	}
	return row, err
}

func find[Row any](query *gorm.DB) (rows []Row, err error) {
	err = query.Find(&rows).Error
	return rows, err
}

func first[T any](all []T, err error) (one T, found bool, _ error) {
	if err != nil || len(all) == 0 {
		return one, false, err
	}
	return all[0], true, nil
}

// batchSize is how many rows go into one INSERT. SQLite is four times slower with 1,000 than with 50.
func (s *Store) batchSize() int {
	if s.postgres {
		return 500
	}
	return 50
}

// insert writes rows a batch at a time, making each batch only when it is due.
func insert[Item, Row any](ctx context.Context, s *Store, table string, items []Item, toRow func(Item) (Row, error)) error {
	for batch := range slices.Chunk(items, s.batchSize()) {
		rows := make([]Row, len(batch))
		for i := range rows {
			var err error
			if rows[i], err = toRow(batch[i]); err != nil {
				return err
			}
		}
		if err := s.table(ctx, table).Create(rows).Error; err != nil {
			return err
		}
	}
	return nil
}
