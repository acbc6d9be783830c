package blob

import (
	"errors"
	"io"
)

// object reads a remote file. Reads that follow one another share a request, and a seek alone costs none.
type object struct {
	io.ReadSeeker
	fetch func(offset int64) (io.ReadCloser, error)
	body  io.ReadCloser
	next  int64
}

// readerAtFunc keeps the object's own ReadAt, which is for one reader at a time, out of its method set.
type readerAtFunc func(into []byte, offset int64) (int, error)

func (f readerAtFunc) ReadAt(into []byte, offset int64) (int, error) { return f(into, offset) }

func newObject(size int64, fetch func(offset int64) (io.ReadCloser, error)) *object {
	o := &object{fetch: fetch}
	o.ReadSeeker = io.NewSectionReader(readerAtFunc(o.readAt), 0, size)
	return o
}

func (o *object) readAt(into []byte, offset int64) (int, error) {
	if o.body == nil || offset != o.next {
		_ = o.Close() // the rest of that response is not wanted
		body, err := o.fetch(offset)
		if err != nil {
			return 0, unavailable(err)
		}
		o.body = body
	}
	read, err := io.ReadFull(o.body, into)
	o.next = offset + int64(read)
	// Nothing past the file's size is ever asked for.
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return read, unavailable(err)
}

func (o *object) Close() error {
	body := o.body
	o.body = nil
	if body == nil {
		return nil
	}
	return body.Close()
}
