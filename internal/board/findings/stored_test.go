package findings_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"cultureboard/internal/board/findings"
)

func encoded(t failer, contents *findings.Contents) []byte {
	var stored bytes.Buffer
	if err := contents.Encode(t.Context(), &stored); err != nil {
		t.Fatalf("cannot encode: %v", err)
	}
	return stored.Bytes()
}

func decoded(t failer, stored []byte) *findings.Contents {
	contents, err := findings.DecodeContents(t.Context(), bytes.NewReader(stored))
	if err != nil {
		t.Fatalf("cannot decode: %v", err)
	}
	return contents
}

func TestNoDamageToStoredContentsGoesUnseen(t *testing.T) {
	t.Parallel()
	_, index := kitchen(t, func(country string, n int) []string { return []string{country + strconv.Itoa(n%7)} })
	stored := encoded(t, &index.Contents)
	whole := decoded(t, stored)
	for at := range stored {
		changed := slices.Clone(stored)
		changed[at] ^= 1 << (at % 8)
		for _, damaged := range [][]byte{stored[:at], changed} {
			// A few bits of the header make no difference.
			got, err := findings.DecodeContents(t.Context(), bytes.NewReader(damaged))
			if !errors.Is(err, findings.ErrDamaged) && !reflect.DeepEqual(got, whole) {
				t.Fatalf("damage at byte %d of %d gave %v", at, len(stored), err)
			}
		}
	}
}
