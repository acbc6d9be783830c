package web_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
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

func TestAChartIsSavedWithAllThatExplainsIt(t *testing.T) {
	t.Parallel()
	browser, site := webtest.OpenBrowser(t), webtest.Demo(t)
	browser.Emulate(t, phone)
	for _, want := range []struct {
		path, file string
		words      list
	}{
		{"/benchmarks/demo-activities/gap", "demo-activities-groups.png", list{"North against South", "NorthSouth", "Tindlewick 3"}},
		{"/benchmarks/demo-activities/countries", "demo-activities-map.png", list{"Higher is better:"}},
	} {
		browser.Load(t, site.URL+want.path)
		saved := webtest.Evaluate[struct {
			Address string `json:"address"`
			Words   string `json:"words"`
		}](t, browser, fmt.Sprintf(saveChart, want.file))
		for _, words := range append(want.words, summary.MadeUp, "Cultureboard", site.URL+want.path+"?at=1") {
			if !strings.Contains(saved.Words, words) {
				t.Errorf("%s lacks %q: %s", want.file, words, saved.Words)
			}
		}
		content, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(saved.Address, "data:image/png;base64,")) // a fault shows in decoding the image
		picture, err := png.Decode(bytes.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		if width, coloured := picture.Bounds().Dx(), colouredPixels(picture); width < 1600 || coloured < 5000 {
			t.Errorf("%s is %d pixels wide, with %d of data", want.file, width, coloured)
		}
	}
	if errors := browser.ConsoleErrors(); len(errors) > 0 {
		t.Error(errors)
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
