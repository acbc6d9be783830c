package worldcuisines

import "testing"

func TestLocate(t *testing.T) {
	const (
		upload  = "https://upload.wikimedia.org/wikipedia/"
		thumb   = "https://thumb.wikimedia.org/wikipedia/"
		commons = "https://commons.wikimedia.org/wiki/File:"
	)
	for _, test := range []struct{ given, picture, page string }{
		{upload + "commons/a/ab/Bûn.jpg?2016?download", upload + "commons/a/ab/B%C3%BBn.jpg", commons + "B%C3%BBn.jpg"},
		{upload + "commons/a/ab/Bun_(hot%3F).jpg", upload + "commons/a/ab/Bun_%28hot%3F%29.jpg", commons + "Bun_%28hot%3F%29.jpg"},
		{upload + "en/a/ab/Bun.jpg", upload + "en/a/ab/Bun.jpg", "https://en.wikipedia.org/wiki/File:Bun.jpg"},
		{upload + "commons/thumb/a/ab/B.jpg/2560px-B.jpg?download", thumb + "commons/thumb/a/ab/B.jpg/1280px-B.jpg", commons + "B.jpg"},
		{upload + "commons/thumb/a/ab/B.jpg/960px-B.jpg", thumb + "commons/thumb/a/ab/B.jpg/960px-B.jpg", commons + "B.jpg"},
		{
			upload + "commons/thumb/a/ab/800px-B.jpg/959px-800px-B.jpg",
			thumb + "commons/thumb/a/ab/800px-B.jpg/500px-800px-B.jpg", commons + "800px-B.jpg",
		},
		{
			upload + "commons/thumb/a/ab/B.tif/lossy-page1-1100px-B.tif.jpg",
			thumb + "commons/thumb/a/ab/B.tif/lossy-page1-960px-B.tif.jpg", commons + "B.tif",
		},
		{given: upload + "commons/thumb/a/ab/B.jpg/9px-B.jpg"},
		{given: upload + "commons/B.jpg"},
		{given: "https://example.org/wikipedia/commons/a/ab/B.jpg"},
	} {
		if picture, page, ok := locate(test.given); picture != test.picture || page != test.page || ok != (test.picture != "") {
			t.Errorf("%s gave %q, %q, %v", test.given, picture, page, ok)
		}
	}
}
