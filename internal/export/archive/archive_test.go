package archive_test

import (
	"bytes"
	"io"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/export/archive"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestArchivesTakeTurnsAndRepeatToTheByte(t *testing.T) {
	served := webtest.Start(t, storetest.SQLite(t))
	snapshot, err := catalog.New(served.Store).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	b, err := snapshot.Board(t.Context(), "dishes-images", catalog.Pin{})
	if err != nil {
		t.Fatal(err)
	}
	packer := archive.NewPacker(served.Publisher.Blobs, 1)
	write := func(w io.Writer) error { return packer.Write(t.Context(), w, snapshot, b, "https://example.org/") }

	slow, toSlow := io.Pipe()
	go func() { _ = toSlow.CloseWithError(write(toSlow)) }()
	var first, second bytes.Buffer
	if _, err := io.CopyN(&first, slow, 1); err != nil {
		t.Fatal(err)
	}
	if err := write(&second); benchmark.CodeOf(err) != benchmark.Unavailable || second.Len() > 0 {
		t.Errorf("beside a running download, another wrote %d bytes: %v", second.Len(), err)
	}
	if _, err := io.Copy(&first, slow); err != nil {
		t.Fatal(err)
	}

	gone, toGone := io.Pipe()
	if err := gone.Close(); err != nil || write(toGone) == nil {
		t.Error("writing to a reader who has gone did not fail")
	}
	if err := write(&second); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Errorf("afterwards it is refused, or other bytes come: %v", err)
	}
}
