package web

import (
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
)

// stallLimit is how long a client may send or take nothing. There is no limit on the whole, since a large upload
// or archive on a slow line takes as long as it takes.
const stallLimit = time.Minute

func withDeadlines(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		response := c.Response()
		connection := http.NewResponseController(response.Writer)
		response.Writer = deadlineWriter{response.Writer, connection}
		if r := c.Request(); r.ContentLength != 0 {
			// A copy, because the server looks at the original's body to decide whether the connection can be used again.
			watched := *r
			watched.Body = deadlineBody{r.Body, connection}
			c.SetRequest(&watched)
		}
		return next(c)
	}
}

// A writer that knows no deadlines, as in a test, simply has none; hence the ignored errors.

type deadlineWriter struct {
	http.ResponseWriter
	connection *http.ResponseController
}

func (w deadlineWriter) Write(content []byte) (int, error) {
	_ = w.connection.SetWriteDeadline(time.Now().Add(stallLimit + time.Duration(len(content))*time.Second/(16<<10)))
	return w.ResponseWriter.Write(content)
}

func (w deadlineWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

type deadlineBody struct {
	io.ReadCloser
	connection *http.ResponseController
}

var errUploadCutShort = benchmark.Errorf(benchmark.Invalid,
	"the upload broke off before its end, and nothing was stored; please send it again")

func (b deadlineBody) Read(into []byte) (int, error) {
	_ = b.connection.SetReadDeadline(time.Now().Add(stallLimit))
	n, err := b.ReadCloser.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, errUploadCutShort
	}
	_ = b.connection.SetReadDeadline(time.Time{})
	return n, err
}
