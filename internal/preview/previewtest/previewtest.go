// Package previewtest is a host of made-up pictures, on loopback.
package previewtest

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"cultureboard/internal/preview"
)

// Host is an https server that remembers what it was asked for. Its Client trusts every Host.
type Host struct {
	*httptest.Server
	mu       sync.Mutex
	requests []string
}

// Start serves until the test ends.
func Start(tb testing.TB, serve http.HandlerFunc) *Host {
	host := &Host{}
	host.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host.mu.Lock()
		host.requests = append(host.requests, r.URL.Path)
		host.mu.Unlock()
		serve(w, r)
	}))
	host.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelWarn)
	host.StartTLS()
	tb.Cleanup(host.Close)
	return host
}

// Listed allows this host alone.
func (h *Host) Listed() preview.Hosts { return preview.Hosts{h.Listener.Addr().String()} }

// Requests lists the paths that were asked for, in order.
func (h *Host) Requests() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.requests)
}

// ServePicture answers any path with a picture.
func ServePicture(w http.ResponseWriter, r *http.Request) {
	_, _ = w.Write(Picture(r.URL.Path, 800, 600)) // a client that has left needs no answer
}

// Picture is a PNG file in a colour that depends on its name.
func Picture(name string, width, height int) []byte {
	digest := sha256.Sum256([]byte(name))
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.RGBA{digest[0], digest[1], digest[2], 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes everything
	return file.Bytes()
}
