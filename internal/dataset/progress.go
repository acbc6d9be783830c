package dataset

import (
	"fmt"
	"io"
	"strings"

	"cultureboard/internal/text"
)

const bytesPerDot = 250_000

// progress writes plain text, which reads as well in a log as on a terminal.
type progress struct{ out io.Writer }

func (p progress) say(text string) {
	if p.out != nil {
		_, _ = io.WriteString(p.out, text) // A download is worth finishing even if nobody can be told.
	}
}

// dots shows that bytes are arriving.
type dots struct {
	progress
	received int
}

func (d *dots) Write(chunk []byte) (int, error) {
	shown := d.received / bytesPerDot
	d.received += len(chunk)
	d.say(strings.Repeat(".", d.received/bytesPerDot-shown))
	return len(chunk), nil
}

func sizeInWords(bytes int) string {
	if bytes < 100_000 {
		return text.Count(bytes, "byte")
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
