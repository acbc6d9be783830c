package compressed_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/compressed"
)

func TestAnythingSurvivesPackingAndNothingGrows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := bytes.Repeat(rapid.SliceOf(rapid.Byte()).Draw(t, "piece"), rapid.IntRange(1, 300).Draw(t, "times"))
		once := compressed.Pack(content)
		if got, err := compressed.Unpack(once); err != nil || !bytes.Equal(got, content) || len(once) > len(content) {
			t.Fatalf("%d bytes became %d, and came back as %d: %v", len(content), len(once), len(got), err)
		}
		if got, err := compressed.Unpack(compressed.Pack(once)); err != nil || !bytes.Equal(got, once) {
			t.Fatalf("content that looks packed came back changed: %v", err)
		}
	})
}

func TestRepetitionShrinksAndDamageIsSeen(t *testing.T) {
	packed := compressed.Pack(bytes.Repeat([]byte("a made-up text "), 10_000))
	if len(packed) > 200 {
		t.Errorf("150,000 bytes became %d", len(packed))
	}
	if _, err := compressed.Unpack(packed[:len(packed)-1]); err == nil {
		t.Error("a cut frame was read")
	}
}
