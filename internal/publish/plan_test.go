package publish_test

import (
	"slices"
	"strings"
	"testing"
)

func TestSendingTheSameAgainChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		first := s.apply(s.entry("Made-up A", results)).Entries[0]
		s.apply(report("Made-up B", 0.5))
		before, lines := s.public().Generation, strings.Split(results, "\n")
		slices.Reverse(lines)
		again := s.apply(s.entry("made_up a", strings.Join(lines, "\r\n")))
		if !first.New || again.Changed() || again.Entries[0].ID != first.ID || s.apply(s.version("1")).Changed() || s.apply(report("Made-up B", 0.5)).Changed() || s.public().Generation != before {
			t.Errorf("first %+v, again %+v, generation %d → %d", first, again, before, s.public().Generation)
		}
		s.refuses(`prompt "fr-dinner"`, s.version("1", `"bread"`, `"baguette"`))
	})
}
