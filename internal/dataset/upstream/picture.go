package upstream

import (
	"net/url"

	"golang.org/x/text/unicode/norm"

	"cultureboard/internal/record"
)

// PictureURL reads the https address of a picture on the given host. Its String is percent-encoded and its Path is not.
// An address that it has reported as wrong comes back empty.
func PictureURL(given *record.Value, host string) *url.URL {
	// The hosts' names have composed accents. A copy whose accents were decomposed would link to nothing.
	written := norm.NFC.String(given.RequiredLabel(MaxTextLength))
	address, err := url.Parse(written)
	if err == nil && address.Scheme == "https" && address.Host == host && address.User == nil {
		return address
	}
	if written != "" {
		given.Fail("must be an address that starts https://%s/, not %s", host, given)
	}
	return &url.URL{}
}
