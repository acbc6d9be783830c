package web

import (
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/submission"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

// submit is the one path of the form and the API. The request holds what was typed even where there is an error.
func (s *Server) submit(c echo.Context) (request submission.Request, receipt submission.Receipt, err error) {
	request = submission.Request{Key: c.Request().Header.Get("Idempotency-Key"), Address: clientOf(c)}
	arrival := s.Submissions.Arrive(request.Address)
	defer arrival.End()
	var upload *tempfile.File
	defer func() {
		if upload != nil {
			upload.Close()
		}
	}()
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return request, receipt, benchmark.Errorf(benchmark.Invalid, "send a multipart form with the fields benchmark, model and results")
	}
	const maxParts = 50
	for count := 0; ; count++ {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a form that was cut short
			break
		}
		switch {
		case err != nil || count > maxParts:
			return request, receipt, errUploadCutShort
		case part.FormName() != "results":
			err = readField(part, &request)
		case upload != nil:
			err = benchmark.Errorf(benchmark.Invalid, "send one results file; put it in a zip if it has media")
		default:
			upload, err = s.receive(c, part, arrival, &request)
		}
		if err != nil {
			return request, receipt, err
		}
	}
	receipt, err = s.Submissions.Accept(c.Request().Context(), request)
	return request, receipt, err
}

// wholePart tells a form that ends too soon from a database connection that does, which gives the same error.
type wholePart struct{ io.Reader }

func (p wholePart) Read(into []byte) (int, error) {
	n, err := p.Reader.Read(into)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return n, errUploadCutShort
	}
	return n, err
}

func readField(part *multipart.Part, request *submission.Request) error {
	const maxLength = 64 << 10
	content, err := io.ReadAll(io.LimitReader(wholePart{part}, maxLength+1))
	if err != nil {
		return err
	}
	if len(content) > maxLength {
		return benchmark.Errorf(benchmark.TooLarge,
			"the field %s is over 64 KiB; the file belongs in the field results", text.Quote(part.FormName()))
	}
	d := &request.Details
	fields := map[string]*string{
		"benchmark": &request.BenchmarkID, "idempotency_key": &request.Key, "model": &d.Model, "variant": &d.Variant,
		"organisation": &d.Organisation, "url": &d.URL, "judge": &d.Judge, "notes": &d.Notes,
		"relationship": &d.Relationship, "contact": &d.Contact, "encoding": &request.Encoding,
	}
	if into := fields[strings.ToLower(part.FormName())]; into != nil && *into == "" {
		*into = string(content)
	}
	return nil
}

// receive streams the file to disk, once it is clear that it could be accepted.
func (s *Server) receive(c echo.Context, part *multipart.Part, arrival io.Writer, request *submission.Request) (*tempfile.File, error) {
	const roomForFields = 1 << 20
	tooLarge := benchmark.Errorf(benchmark.TooLarge,
		"the upload is over the limit of %s; gzip a file without media; save pictures as JPEG, or link to them by https URLs", text.Bytes(s.UploadBytes))
	if c.Request().ContentLength > s.UploadBytes+roomForFields {
		return nil, tooLarge
	}
	if err := s.Submissions.MayUpload(c.Request().Context(), request.Address, request.Key); err != nil {
		return nil, err
	}
	upload, err := tempfile.Spool(s.SpoolDir, io.TeeReader(io.LimitReader(wholePart{part}, s.UploadBytes+1), arrival))
	if err != nil {
		return nil, err
	}
	file := intake.Spooled(fileName(part), upload)
	if file.Size > s.UploadBytes {
		return upload, tooLarge
	}
	// A form in which no file was chosen still sends the field, with no name and no content.
	if file.Size > 0 || part.FileName() != "" {
		request.File, request.Digest = &file, upload.Digest
	}
	return upload, nil
}

func fileName(part *multipart.Part) string {
	const maxLength = 200
	letters := []rune(text.CollapseSpace(strings.ReplaceAll(strings.ToValidUTF8(part.FileName(), ""), "\x00", "")))
	return cmp.Or(string(letters[:min(len(letters), maxLength)]), "results")
}
