package web

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
)

// Program is how a site tells submitters to get the cultureboard command. The zero Program offers no way.
type Program struct {
	// address is the operator's page of downloads. Without one, the site offers file.
	address string
	version string
	file    *os.File
	// measure reads the whole file, so it waits until someone asks.
	measure func() (measuredFile, error)
	// running holds a token for each download under way.
	running chan struct{}
}

type measuredFile struct {
	size   int64
	digest string
}

// NewProgram points to address or, if that is "", offers the running executable where it can be read.
// The file is opened now and stays open, so that what is sent is this version even after an upgrade replaces it on disk.
func NewProgram(address, version string) Program {
	if address != "" {
		return Program{address: address}
	}
	path, err := os.Executable()
	if err != nil {
		return Program{}
	}
	file, err := os.Open(path)
	if err != nil {
		return Program{}
	}
	const downloadsAtOnce = 4
	return Program{
		version: version, file: file, running: make(chan struct{}, downloadsAtOnce),
		measure: sync.OnceValues(func() (measuredFile, error) {
			digest := sha256.New()
			size, err := io.Copy(digest, file)
			return measuredFile{size, hex.EncodeToString(digest.Sum(nil))}, err
		}),
	}
}

func (p Program) facts() (components.ProgramFacts, error) {
	if p.file == nil {
		return components.ProgramFacts{Address: p.address}, nil
	}
	measured, err := p.measure()
	return components.ProgramFacts{
		Version: p.version, System: runtime.GOOS, Processor: runtime.GOARCH, Size: measured.size, SHA256: measured.digest,
	}, err
}

func (p Program) serve(c echo.Context) error {
	if p.file == nil {
		return benchmark.Errorf(benchmark.NotFound, "this site does not offer the program itself; its Submit page says where to get it")
	}
	select {
	case p.running <- struct{}{}:
		defer func() { <-p.running }()
	default:
		return &benchmark.Error{
			Code: benchmark.Unavailable, RetryAfter: 30 * time.Second,
			Message: "several others are downloading the program; please try again in half a minute",
		}
	}
	measured, err := p.measure()
	if err != nil {
		return err
	}
	name := "cultureboard"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, echo.MIMEOctetStream)
	header.Set(echo.HeaderContentDisposition, attachment(name))
	header.Set(echo.HeaderCacheControl, "no-cache")
	header.Set("Etag", `"`+measured.digest+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, io.NewSectionReader(p.file, 0, measured.size))
	return nil
}
