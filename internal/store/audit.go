package store

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
)

// Audit logs what someone did. In the transaction that does it, neither can exist without the other.
func (s *Store) Audit(ctx context.Context, actor, action, subject, note string) error {
	return s.table(ctx, "acts").Create(&benchmark.AuditEvent{Actor: actor, Action: action, Subject: subject, Note: note}).Error
}

// AuditLogOf lists what was done to one thing, oldest first.
func (s *Store) AuditLogOf(ctx context.Context, subject string) ([]benchmark.AuditEvent, error) {
	events, err := readAuditEvents(s.with(ctx).Where("subject = ?", subject))
	slices.Reverse(events)
	return events, err
}

// AuditLog lists one page of the log, newest first, and counts all of it.
func (s *Store) AuditLog(ctx context.Context, skip, limit int) (events []benchmark.AuditEvent, total int, err error) {
	if total, err = scan[int](s.table(ctx, "acts").Select("COUNT(*)")); err != nil {
		return nil, 0, err
	}
	events, err = readAuditEvents(s.with(ctx).Offset(skip).Limit(limit))
	return events, total, err
}

func readAuditEvents(query *gorm.DB) (events []benchmark.AuditEvent, err error) {
	err = query.Table("acts").Order("id DESC").Find(&events).Error
	for i := range events {
		events[i].CreatedAt = events[i].CreatedAt.UTC()
	}
	return events, err
}
