package store

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
)

// Audit records an act. In the transaction of the act itself, neither can exist without the other.
func (s *Store) Audit(ctx context.Context, actor, action, subject, note string) error {
	return s.with(ctx).Table("acts").Create(&benchmark.AuditEvent{Actor: actor, Action: action, Subject: subject, Note: note}).Error
}

// AuditLogOf lists what was done to one thing, oldest first.
func (s *Store) AuditLogOf(ctx context.Context, subject string) ([]benchmark.AuditEvent, error) {
	events, err := readAuditEvents(s.with(ctx).Where("subject = ?", subject))
	slices.Reverse(events)
	return events, err
}

// AuditLog lists one page of the log, newest first, and counts all of it.
func (s *Store) AuditLog(ctx context.Context, skip, most int) (events []benchmark.AuditEvent, total int, err error) {
	var count int64
	if err := s.with(ctx).Table("acts").Count(&count).Error; err != nil {
		return nil, 0, err
	}
	events, err = readAuditEvents(s.with(ctx).Offset(skip).Limit(most))
	return events, int(count), err
}

func readAuditEvents(query *gorm.DB) (events []benchmark.AuditEvent, err error) {
	err = query.Table("acts").Order("id DESC").Find(&events).Error
	for i := range events {
		events[i].CreatedAt = events[i].CreatedAt.UTC()
	}
	return events, err
}
