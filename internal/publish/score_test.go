package publish_test

import (
	"testing"

	"cultureboard/internal/catalog"
)

func TestStoredEvidenceIsNotHeldToLaterLimits(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.Limits.Descriptors = 1
		s.apply(s.version("2"))
		if unfit := s.board(catalog.Pin{}).Scored[0].Unfit; unfit != "" {
			t.Error(unfit)
		}
	})
}
