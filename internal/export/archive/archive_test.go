package archive_test

import (
	"bytes"
	"io"
	"testing"

	"cultureboard/internal/catalog"
	"cultureboard/internal/export/archive"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// restless is a reader that is never waited for.
type restless struct{ io.Writer }

func (restless) Rest() error { return nil }

func TestArchivesRepeatToTheByte(t *testing.T) {
	served := webtest.Start(t, storetest.SQLite(t))
	snapshot, err := catalog.New(served.Store).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	b, err := snapshot.Board(t.Context(), "dishes-images", catalog.Pin{})
	if err != nil {
		t.Fatal(err)
	}
	write := func(w io.Writer) error {
		return archive.Write(t.Context(), restless{w}, served.Publisher.Blobs, snapshot, b, "https://example.org/")
	}
	var first, second bytes.Buffer
	if err := write(&first); err != nil {
		t.Fatal(err)
	}
	gone, toGone := io.Pipe()
	if err := gone.Close(); err != nil || write(toGone) == nil {
		t.Error("writing to a reader who has gone did not fail")
	}
	if err := write(&second); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Errorf("other bytes come: %v", err)
	}
}
