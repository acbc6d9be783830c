package web

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/submission"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

// uploadForm says what a multipart form may hold.
type uploadForm struct {
	// files names the fields that take a file. The first is the main one.
	files []string
	// fields says where each other field goes. It has idempotency_key.
	fields map[string]*string
	// usage is the answer to a request that is no multipart form.
	usage string
	// isClosed refuses any other field, which may be a misspelt one. The form for results has always passed over those.
	isClosed bool
}

// withUpload reads a form, and hands over its files by field. They last until take returns.
func (s *Server) withUpload(c echo.Context, form uploadForm, take func(map[string]intake.File) error) error {
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return benchmark.Errorf(benchmark.Invalid, "%s", form.usage)
	}
	upload := &upload{
		Server: s, c: c, form: form, arrival: s.Submissions.Arrive(clientOf(c)), files: map[string]intake.File{},
	}
	defer upload.end()
	const maxParts = 50
	for count := 0; ; count++ {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a form that was cut short
			return take(upload.files)
		}
		switch {
		case err != nil || count > maxParts:
			return errUploadCutShort
		case slices.Contains(form.files, part.FormName()):
			err = upload.receive(part)
		default:
			err = form.readField(part)
		}
		if err != nil {
			return err
		}
	}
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

func (f uploadForm) readField(part *multipart.Part) error {
	const maxLength = 64 << 10
	content, err := io.ReadAll(io.LimitReader(wholePart{part}, maxLength+1))
	if err != nil {
		return err
	}
	if len(content) > maxLength {
		return benchmark.Errorf(benchmark.TooLarge,
			"the field %s is over 64 KiB; the file belongs in the field %s", text.Quote(part.FormName()), f.files[0])
	}
	into := f.fields[strings.ToLower(part.FormName())]
	if into == nil && f.isClosed {
		valid := slices.Concat(f.files, slices.Sorted(maps.Keys(f.fields)))
		return benchmark.Errorf(benchmark.Invalid,
			"unknown field %s (valid: %s)", text.Quote(part.FormName()), text.Join(valid))
	}
	if into != nil && *into == "" {
		*into = string(content)
	}
	return nil
}

// upload is a form's files as they arrive. Together they are held to the limit of one.
type upload struct {
	*Server
	c       echo.Context
	form    uploadForm
	arrival *submission.Arrival
	files   map[string]intake.File
	spooled []*tempfile.File
	size    int64
}

// receive streams a file to disk, once it is clear that it could be accepted.
func (u *upload) receive(part *multipart.Part) error {
	const roomForFields = 1 << 20
	tooLarge := benchmark.Errorf(benchmark.TooLarge,
		"the upload is over the limit of %s; gzip a file without media; save pictures as JPEG, or link to them by https URLs", text.Bytes(u.UploadBytes))
	if _, isRepeated := u.files[part.FormName()]; isRepeated {
		return benchmark.Errorf(benchmark.Invalid, "send one %s file; put it in a zip if it has media", part.FormName())
	}
	if u.c.Request().ContentLength > u.UploadBytes+roomForFields {
		return tooLarge
	}
	if len(u.spooled) == 0 {
		if err := u.Submissions.MayUpload(u.c.Request().Context(), clientOf(u.c), *u.form.fields["idempotency_key"]); err != nil {
			return err
		}
	}
	spooled, err := tempfile.Spool(u.SpoolDir,
		io.TeeReader(io.LimitReader(wholePart{part}, u.UploadBytes-u.size+1), u.arrival))
	if err != nil {
		return err
	}
	u.spooled = append(u.spooled, spooled)
	file := intake.Spooled(fileName(part), spooled)
	u.size += file.Size
	if u.size > u.UploadBytes {
		return tooLarge
	}
	// A form in which no file was chosen still sends the field, with no name and no content.
	if file.Size > 0 || part.FileName() != "" {
		u.files[part.FormName()] = file
	}
	return nil
}

func (u *upload) end() {
	for _, file := range u.spooled {
		file.Close()
	}
	u.arrival.End()
}

func fileName(part *multipart.Part) string {
	const maxLength = 200
	letters := []rune(text.CollapseSpace(strings.ReplaceAll(strings.ToValidUTF8(part.FileName(), ""), "\x00", "")))
	return cmp.Or(string(letters[:min(len(letters), maxLength)]), part.FormName())
}
