package web_test

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/board/summary"
	"cultureboard/web/webtest"
)

// saveChart presses a chart's button, and catches the download and every text that is painted on a canvas meanwhile.
const saveChart = `(async () => {
	const button = document.querySelector("[data-saves$='%s']");
	while (!button.closest("figure").querySelector("[data-drawn]")) await new Promise(requestAnimationFrame);
	const painted = [], paint = CanvasRenderingContext2D.prototype.fillText;
	CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) { painted.push(text); paint.call(this, text, ...rest); };
	return new Promise((done) => {
		HTMLAnchorElement.prototype.click = function () { done({ address: this.href, words: painted.join("") }); };
		button.click();
	});
})()`

type savedChart struct {
	Address string `json:"address"`
	Words   string `json:"words"`
}

func TestAChartIsSavedLightAndWithAllThatExplainsIt(t *testing.T) {
	t.Parallel()
	browser, site := webtest.OpenBrowser(t), webtest.Demo(t)
	site.Add(t, hostile(t))
	for _, want := range []struct {
		path, file string
		words      list
	}{
		{"/benchmarks/demo-activities/gap", "demo-activities-groups", list{"North against South", "NorthSouth", "Tindlewick 3", summary.MadeUp}},
		{"/benchmarks/demo-activities/countries", "demo-activities-map", list{"Higher is better:", "Tindlewick 3", summary.MadeUp}},
		{"/benchmarks/hostile/gap", "hostile-groups", list{"Made up " + markup, "</script>", `"double"`}},
	} {
		browser.Emulate(t, webtest.Screen{Width: phone.Width, Scheme: "dark"})
		browser.Load(t, site.URL+want.path)
		save := func(format string) savedChart {
			return webtest.Evaluate[savedChart](t, browser, fmt.Sprintf(saveChart, want.file+format))
		}
		asPNG, asSVG := save(".png"), save(".svg")
		svgWords, paths := readSVG(t, asSVG.Address)
		for _, words := range append(want.words, "Cultureboard", "revision 1", site.URL+want.path+"?at=1") {
			if !strings.Contains(asPNG.Words, words) || !strings.Contains(svgWords, words) {
				t.Errorf("%s lacks %q:\n%s\n%s", want.file, words, asPNG.Words, svgWords)
			}
		}
		content, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(asPNG.Address, "data:image/png;base64,")) // a fault shows in decoding the image
		picture, err := png.Decode(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		if width, coloured := picture.Bounds().Dx(), colouredPixels(picture); width < 1600 || coloured < 1000 || paths < 20 {
			t.Errorf("%s is %d pixels wide, with %d of data, and has %d paths as SVG", want.file, width, coloured, paths)
		}
		if corner := color.GrayModel.Convert(picture.At(0, 0)); corner != (color.Gray{Y: 255}) {
			t.Errorf("%s is on %v", want.file, corner)
		}
		browser.Emulate(t, phone)
		if save(".png").Address != asPNG.Address || drawingIDs.ReplaceAllString(save(".svg").Address, "") != drawingIDs.ReplaceAllString(asSVG.Address, "") {
			t.Errorf("%s is another picture in dark mode", want.file)
		}
	}
	if errors := browser.ConsoleErrors(); len(errors) > 0 {
		t.Error(errors)
	}
}

// drawingIDs finds the numbers that ECharts gives to each drawing in turn.
var drawingIDs = regexp.MustCompile(`zr\d+`)

// readSVG gives the words that a file shows and counts its paths. It fails unless the file is XML with only drawing in it.
func readSVG(t *testing.T, address string) (words string, paths int) {
	t.Helper()
	file, err := url.PathUnescape(strings.TrimPrefix(address, "data:image/svg+xml;charset=utf-8,"))
	if err != nil {
		t.Fatal(err)
	}
	in, element := xml.NewDecoder(strings.NewReader(file)), ""
	for {
		token, err := in.Token()
		if errors.Is(err, io.EOF) {
			return words, paths
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			if element == "path" {
				paths++
			} else if !slices.Contains(strings.Fields("svg title desc rect g text defs clipPath"), element) {
				t.Errorf("the SVG has the element %s", element)
			}
		case xml.EndElement:
			element = ""
		case xml.CharData:
			if element == "text" {
				words += string(token)
			}
		}
	}
}

// colouredPixels counts in a band that lies below the notice and the key, where only data has colour.
func colouredPixels(picture image.Image) (count int) {
	size := picture.Bounds().Size()
	for y := size.Y / 2; y < size.Y*4/5; y++ {
		for x := range size.X {
			if r, g, b, _ := picture.At(x, y).RGBA(); max(r, g, b)-min(r, g, b) > 0x3000 {
				count++
			}
		}
	}
	return count
}
