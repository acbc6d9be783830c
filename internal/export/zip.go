package export

import (
	"archive/zip"
	"errors"
	"io"
	"time"
)

// Zip gives all of its files one date, so that the same content makes the same bytes.
type Zip struct {
	*zip.Writer
	// Prefix goes before every name.
	Prefix string
	Date   time.Time
}

// Add compresses what write writes.
func (z Zip) Add(name string, write func(io.Writer) error) error {
	w, err := z.CreateHeader(&zip.FileHeader{Name: z.Prefix + name, Method: zip.Deflate, Modified: z.Date})
	if err != nil {
		return err
	}
	return write(w)
}

// AddMedia copies a picture or a video, which is compressed already, and closes it.
func (z Zip) AddMedia(name string, content io.ReadCloser) error {
	w, err := z.CreateHeader(&zip.FileHeader{Name: z.Prefix + name, Method: zip.Store, Modified: z.Date})
	if err == nil {
		_, err = io.Copy(w, content)
	}
	return errors.Join(err, content.Close())
}
