package worldcuisines

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// Wikimedia has served thumbnails from a host of their own since 2026, under the same paths.
const (
	originalsHost  = "upload.wikimedia.org"
	thumbnailsHost = "thumb.wikimedia.org"
)

// standardWidths are those of https://www.mediawiki.org/wiki/Common_thumbnail_sizes that suit a page, widest first.
// Wikimedia refuses any width that is not on that list, as most of the authors' are not.
var standardWidths = []int{1280, 960, 500, 330, 250, 120}

// A path gives the wiki and the file's name. A thumbnail's goes on with a prefix, the width and the rest.
var (
	originalPath  = regexp.MustCompile(`^/wikipedia/(commons|en)/\w/\w\w/([^/]+)$`)
	thumbnailPath = regexp.MustCompile(`^/wikipedia/(commons|en)/thumb/\w/\w\w/([^/]+)/[^/]*?(\d+)px-[^/]+$`)
)

var wikiHosts = map[string]string{"commons": "commons.wikimedia.org", "en": "en.wikipedia.org"}

// readInput credits one of a dish's photographs, which the row lists beside their licences.
func readInput(row *record.Value, photograph string) *benchmark.Input {
	addresses, licences := readList(row.Field("ImageUrls")), readList(row.Field("ImageLicenses"))
	at := slices.Index(addresses, photograph)
	picture, page, ok := locate(photograph)
	switch {
	case addresses == nil || licences == nil:
	case len(licences) != len(addresses):
		row.Field("ImageLicenses").Fail("has %s for %s", text.Count(len(licences), "licence"), text.Count(len(addresses), "photograph"))
	case at < 0:
		row.Field("ImageUrls").Fail("lacks %s, the photograph of the dish's question with no hint", text.Quote(photograph))
	case !ok:
		row.Field("ImageUrls").Fail("%s is not the address of a picture on https://%s", text.Quote(photograph), originalsHost)
	default:
		return &benchmark.Input{URL: picture, Credit: fmt.Sprintf("Licence: %s. Photographer and source: %s", licences[at], page)}
	}
	return nil
}

// locate turns the authors' address of a photograph into one that Wikimedia serves today, and that of its description page.
// It drops their ?download, which makes a browser save the picture instead of showing it.
func locate(written string) (picture, page string, ok bool) {
	given, err := url.Parse(written)
	if err != nil || given.Scheme != "https" || given.Host != originalsHost {
		return "", "", false
	}
	address := url.URL{Scheme: "https", Host: originalsHost, Path: given.Path}
	match := originalPath.FindStringSubmatch(given.Path)
	if match == nil {
		match = thumbnailPath.FindStringSubmatch(given.Path)
		address.Host, address.Path = thumbnailsHost, atStandardWidth(given.Path)
	}
	if match == nil || address.Path == "" {
		return "", "", false
	}
	description := url.URL{Scheme: "https", Host: wikiHosts[match[1]], Path: "/wiki/File:" + match[2]}
	return address.String(), description.String(), true
}

// atStandardWidth narrows a thumbnail's path, since the original may be no wider. It gives "" for any other path.
func atStandardWidth(path string) string {
	groups := thumbnailPath.FindStringSubmatchIndex(path)
	if groups == nil {
		return ""
	}
	start, end := groups[6], groups[7]
	width, _ := strconv.Atoi(path[start:end]) // digits alone; too many give the largest int
	for _, standard := range standardWidths {
		if standard <= width {
			return path[:start] + strconv.Itoa(standard) + path[end:]
		}
	}
	return ""
}
